"""Hero against hero, by choice or in confusion."""

from collections.abc import Iterator, Sequence

from engine.asking import Rule, roll
from engine.dice import D20
from engine.game import task
from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.actions.handling import hand_over
from engine.games.dungeons_of_infinity.actions.offer import Offer
from engine.games.dungeons_of_infinity.combat import attack
from engine.games.dungeons_of_infinity.exploring.movement import travel
from engine.games.dungeons_of_infinity.hero import inventory, stats
from engine.games.dungeons_of_infinity.hero.rolls import hero_roll
from engine.games.dungeons_of_infinity.state import Dungeon, Hero
from engine.games.dungeons_of_infinity.steps import step
from engine.kit.figures import pick
from engine.prompts import Roll
from engine.working import Sum

ESCAPES_ON = 8
ESCAPE_AP = 2
LOOTED_COINS = 4


def _sleepers(state: Dungeon, hero: Hero) -> list[Hero]:
    return [
        other for other in state.heroes if other.exhausted and places.could_be_at(state, other, hero.place)
    ]


def offers(state: Dungeon, hero: Hero) -> Iterator[Offer]:
    seat = hero.seat
    if hero.assailants:
        short = f"Needs {ESCAPE_AP} AP" if stats.ap_left(state, hero) < ESCAPE_AP else ""
        yield Offer("escape", "Escape", task(escape, seat), 1, short, 3, common=True)
    if state.mode != "competitive":
        return
    pressing = any(seat in other.assailants for other in state.heroes)
    if places.heroes_near(state, hero):
        fighting = pressing or bool(hero.assailants)
        yield Offer("duel", "Attack a hero", task(attack_hero, seat), 1, weight=1, common=fighting)
    if pressing:
        yield Offer("break-off", "Break off the fight", task(break_off, seat), weight=2, common=True)
    if _sleepers(state, hero):
        yield Offer("loot", "Loot", task(loot, seat), 1, weight=3)
    yield Offer("block", "Block, and end turn", task(block, seat), 1)


@step
def attack_hero(state: Dungeon, seat: int) -> Rule[None]:
    hero = state.heroes[seat]
    if rivals := places.heroes_near(state, hero):
        target = yield from attack.pick_target(state, hero, rivals, 1, f"duel/{seat}")
        yield from attack.strike(state, hero, target)


@step
def break_off(state: Dungeon, seat: int) -> None:
    places.break_off(state, state.heroes[seat])


@step
def escape(state: Dungeon, seat: int) -> Rule[None]:
    """The menu took the point that a failure costs."""
    hero = state.heroes[seat]
    check = yield from hero_roll(
        state, hero, f"escape/{seat}", f"{hero.name} escapes", lambda: Sum.of(ESCAPES_ON)
    )
    if check.passed:
        stats.spend(state, hero, ESCAPE_AP - 1)
        state.tell(
            f"It costs {ESCAPE_AP} AP", verdict="ESCAPED", roll=[check.rolled], working=[check], tone="good"
        )
        state.do_next(task(travel, seat, "escape"))
    else:
        state.tell("It costs 1 AP", verdict="HELD", roll=[check.rolled], working=[check], tone="bad")


@step
def block(state: Dungeon, seat: int) -> None:
    hero = state.heroes[seat]
    hero.blocking = hero.turn_over = True
    state.tell(f"Put a cube by {hero.name}, who blocks this tile")


@step
def loot(state: Dungeon, seat: int) -> Rule[None]:
    hero = state.heroes[seat]
    if not (sleepers := _sleepers(state, hero)):
        return
    victim = yield from pick(state, f"loot/{seat}", "Loot whom?", sleepers, places.hero_option)
    if inventory.is_kept(state):
        yield from hand_over(state, victim, hero, f"loot/{seat}", items=1, coins=LOOTED_COINS)
    else:
        state.tell(f"Take one unequipped Item and up to {LOOTED_COINS} Coins from {victim.name}")


def at_random(state: Dungeon, key: str, targets: Sequence[attack.T]) -> Rule[attack.T]:
    """Each target gets an equal share of a d20, and the faces left over are rolled again."""
    share = max(1, 20 // len(targets))
    text = ", ".join(
        f"to {share * (at + 1)} {attack.target_label(state, one)}" for at, one in enumerate(targets)
    )
    while len(targets) > 1:
        (face,) = yield from roll(Roll(key=key, title="Confused: whom?", text=text, die=D20))
        if (at := (int(face) - 1) // share) < len(targets):
            return targets[at]
    return targets[0]


@step
def confused_turn(state: Dungeon, seat: int) -> Rule[None]:
    hero = state.heroes[seat]
    victim: attack.Target | None = None
    if not hero.confused_by_hero:
        others = yield from places.heroes_at(state, hero.place, f"confused/{seat}/with", besides=hero)
        if others := [other for other in others if not other.exhausted]:
            victim = yield from at_random(state, f"confused/{seat}", others)
    state.do_next(task(confused_attack, seat, attack.target_id(victim) if victim else None))


@step
def confused_attack(state: Dungeon, seat: int, target_id: str | None) -> Rule[None]:
    hero = state.heroes[seat]
    if hero.exhausted or not stats.ap_left(state, hero):
        return
    targets: list[attack.Target] = [other for other in state.heroes if not other.exhausted]
    if hero.confused_by_hero:
        targets = [enemy for formation in state.formations_at(hero.place) for enemy in formation.standing]
    target = next((one for one in targets if attack.target_id(one) == target_id), None)
    if not target and hero.confused_by_hero and targets:
        target = yield from at_random(state, f"confused/{seat}", targets)
    if not target:
        state.tell(f"{hero.name} stands in a daze", verdict="CONFUSED")
        stats.spend(state, hero, stats.ap_left(state, hero))
        return
    stats.spend(state, hero, 1)
    state.do_next(task(confused_attack, seat, attack.target_id(target)))
    yield from attack.strike(state, hero, target, provokes=not isinstance(target, Hero))
