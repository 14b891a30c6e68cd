"""Ranged attacks with weapons, and the choice of a target for any attack from afar."""

from collections.abc import Sequence
from dataclasses import replace

from engine.asking import Rule, yes_no
from engine.games.temple_of_horrors.bestiary import read_cards, unalike
from engine.games.temple_of_horrors.killing import deal_damage
from engine.games.temple_of_horrors.map.sight import rooms_in_range
from engine.games.temple_of_horrors.menus import hero_option
from engine.games.temple_of_horrors.rolling.attempt import Attempt
from engine.games.temple_of_horrors.rolling.procedure import make_roll
from engine.games.temple_of_horrors.rolling.scoring import UNLIMITED, Aim
from engine.games.temple_of_horrors.state import NOWHERE, Creature, Hero, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.stock import MANA, lacking, main_action
from engine.kit.figures import pick
from engine.maps.grid import cell_of
from engine.prompts import Option

LONG_RANGE = 4


def _out_of_reach(state: Temple, hero: Hero, room: str, reach: int | None) -> str:
    if room == hero.room != NOWHERE:
        return ""
    if not state.dungeon:
        return "Own room only" if reach == 0 else ""
    distance = rooms_in_range(state.dungeon, hero.room).get(room)
    if distance is None:
        return "No line of sight"
    return f"Range {reach}; {distance} away" if reach is not None and distance > reach else ""


def target_option(state: Temple, hero: Hero, target: Creature | Hero, reach: int | None = None) -> Option:
    known = isinstance(target, Hero) or target.known
    return Option(
        id=target.id,
        label=target.name,
        hint=f"{target.hp} HP" if known else "",
        warning=_out_of_reach(state, hero, target.room, reach),
        cell=cell_of(target.room) if state.dungeon else None,
        weight=0.1 if isinstance(target, Hero) else 1,
    )


def targets(
    state: Temple, hero: Hero, reach: int | None = None, *, heroes: bool = True
) -> list[Creature | Hero]:
    """The likeliest first. In PvP every hero may aim at every other, so no menu betrays the Traitor."""
    found: list[Creature | Hero] = [*unalike(state, (one for one in state.creatures if one.hp))]
    if heroes and state.mode == "pvp":
        found += [other for other in state.living if other is not hero]

    def unlikeliness(one: Creature | Hero) -> tuple[int, ...]:
        barred = bool(_out_of_reach(state, hero, one.room, reach))
        if isinstance(one, Hero):
            return barred, True
        in_melee = bool(state.heroes_in(one.room))
        nearness = one.room != hero.room, not one.wounds, one.id != hero.last_target, not in_melee
        return barred, False, *nearness, not one.known, one.hp

    return sorted(found, key=unlikeliness)


def pick_target(
    state: Temple, hero: Hero, title: str, candidates: Sequence[Creature | Hero], reach: int | None = None
) -> Rule[Creature | Hero]:
    options = {one.id: target_option(state, hero, one, reach) for one in candidates}
    text = f"Within {reach} rooms" if reach and not state.dungeon else ""
    target = yield from pick(
        state, f"target/{hero.id}", title, candidates, lambda one: options[one.id], text=text
    )
    if len(candidates) == 1 and (warning := options[target.id].warning):
        state.tell(f"Against the rules: {warning}", tone="warning")
    hero.last_target = target.id
    if isinstance(target, Creature):
        yield from read_cards(state, [target])
    return target


def no_shot(state: Temple, hero: Hero) -> str:
    if hero.facing:
        return "Engaged heroes cannot shoot"
    in_sight = any(not _out_of_reach(state, hero, one.room, None) for one in targets(state, hero))
    return lacking(state, hero, MANA) if in_sight else "Nothing in sight"


def helpless(target: Creature | Hero) -> int:
    """The bonus to hit a paralysed creature."""
    return 1 if isinstance(target, Creature) and target.paralysed else 0


def _penalties(state: Temple, hero: Hero, target: Creature | Hero) -> Rule[list[str]]:
    if state.dungeon:
        far = rooms_in_range(state.dungeon, hero.room).get(target.room, 0) >= LONG_RANGE
    elif target.room == hero.room != NOWHERE:
        far = False
    else:
        far = yield from yes_no(
            f"far/{hero.id}/{target.id}", "4 or more rooms away?", text=target.name, likely=0.2
        )
    crowded = 2 * state.occupied(target.room) >= state.capacity
    return [penalty for penalty, applies in (("far", far), ("crowded", crowded)) if applies]


def fire(state: Temple, hero: Hero, target: Creature | Hero, *, borrowed: int = 0) -> Rule[None]:
    """A Power's bolt rolls `borrowed` cubes, and has no weapon's penalties."""
    penalties = [] if borrowed else (yield from _penalties(state, hero, target))
    attempt = Attempt(
        f"shoot/{hero.id}/{target.id}",
        f"{hero.name} shoots",
        lambda: Aim(damage=UNLIMITED if isinstance(target, Hero) else target.hp, spare_hp=hero.hp - 1),
        style="ranged",
        text=", ".join([f"{target.name}: {target.hp} HP", *penalties]),
        to_hit=helpless(target) - len(penalties),
        borrowed=borrowed,
    )
    result = yield from make_roll(state, hero, attempt)
    if isinstance(target, Creature):
        deal_damage(state, hero, target, result.damage, result.working)
        return
    state.tell(f"At {target.name}", verdict=f"{result.damage} DAMAGE", working=result.working)
    dodge = 0
    if result.damage and not target.paralysed:
        aim = Aim(dodge=result.damage, spare_hp=target.hp - 1)
        defence = replace(
            attempt, key=f"dodge/{target.id}/{hero.id}", title=f"{target.name} dodges", aim=lambda: aim
        )
        defence = replace(defence, style="dodge", text=f"{result.damage} damage coming", to_hit=0, borrowed=0)
        dodge = (yield from make_roll(state, target, defence)).dodge
    wound_rival(state, hero, target, max(0, result.damage - dodge), f"{result.damage} - {dodge} dodge")


def wound_rival(state: Temple, hero: Hero, rival: Hero, wounds: int, working: str) -> None:
    state.tell(
        str(rival.health.hurt(wounds)), verdict=f"-{wounds} HP" if wounds else "DODGED", working=[working]
    )
    if wounds and not rival.hp:
        rival.killer = hero.id


@step
def shoot(state: Temple, hero_id: str) -> Rule[None]:
    hero = state.hero(hero_id)
    if candidates := targets(state, hero):
        target = yield from pick_target(state, hero, "Shoot at?", candidates)
        main_action(state, hero)
        yield from fire(state, hero, target)


@step
def attack_hero(state: Temple, hero_id: str) -> Rule[None]:
    """Opens a melee between heroes, to be fought in the red segment."""
    hero = state.hero(hero_id)
    others = [
        one for one in (state.heroes_in(hero.room) if state.dungeon else state.living) if one is not hero
    ]
    if not others:
        return
    rival = yield from pick(
        state, f"feud/{hero.id}", "Attack whom?", others, hero_option, text="In the same room"
    )
    hero.room = rival.room = rival.room or state.new_room()
    hero.stance.feuding = rival.stance.feuding = True
    state.tell(f"{hero.name} turns on {rival.name}", verdict="MELEE", tone="warning")
