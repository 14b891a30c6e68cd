"""Leaving one tile and entering the next: tokens, Lava, Mist, Blocks and waiting enemies."""

from engine.asking import Rule, choose, number, yes_no
from engine.game import task
from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.combat import formation as ranks
from engine.games.dungeons_of_infinity.combat.volley import enemy_volley, parting_attack
from engine.games.dungeons_of_infinity.exploring.encounters import ask_bonus
from engine.games.dungeons_of_infinity.exploring.entering import draw_the_waiting, meet_tile
from engine.games.dungeons_of_infinity.exploring.risks import reveal_contents
from engine.games.dungeons_of_infinity.exploring.ways import Arrival, is_trapped, where_to
from engine.games.dungeons_of_infinity.hero import health, stats
from engine.games.dungeons_of_infinity.hero.rolls import hero_roll
from engine.games.dungeons_of_infinity.lord.threat import raise_threat
from engine.games.dungeons_of_infinity.state import Dungeon, Formation, Hero
from engine.games.dungeons_of_infinity.steps import step
from engine.prompts import Option
from engine.working import Sum

LAVA_DAMAGE = 7
TITLES = {
    "move": "Move where?",
    "run": "Run where?",
    "run-on": "Run on to?",
    "retreat": "Retreat where?",
    "escape": "Escape where?",
    "flee": "Flee where?",
    "onward": "On to which tile?",
}


def go(state: Dungeon, hero: Hero, arrival: Arrival, *, evading: bool = False) -> None:
    places.put(state, hero, arrival.place)
    state.do_next(task(enter_tile, hero.seat, arrival.discovered, evading))


@step
def travel(state: Dungeon, seat: int, how: str) -> Rule[None]:
    hero = state.heroes[seat]
    if hero.exhausted or (how in ("run-on", "onward") and (state.facing(hero) or hero.assailants)):
        return
    if how == "run-on" and hero.turn_over:
        return
    arrival = yield from where_to(state, hero, how, TITLES[how], may_stay=how == "run-on")
    if arrival:
        yield from ranks.release(state, hero)
        go(state, hero, arrival)
    elif how != "run-on":
        state.do_next(task(meet_enemies, seat))


@step
def enter_tile(state: Dungeon, seat: int, discovered: bool, evading: bool = False) -> Rule[None]:
    hero = state.heroes[seat]
    tile = state.tiles[hero.place]
    if tile.hazard == "lava":
        stats.spend(state, hero, 1)
        # The way out of the Lava is a Run's second tile.
        state.agenda = [pending for pending in state.agenda if pending != task(travel, seat, "run-on")]
        state.do_next(task(travel, seat, "onward"))
        state.tell(health.hurt(state, hero, LAVA_DAMAGE), verdict="LAVA", tone="bad")
    else:
        state.do_next(task(search_tile, seat, discovered), task(slip_past if evading else meet_enemies, seat))
    if discovered:
        hero.tally("tiles")
        raise_threat(state, 1, "a new tile")
    yield from meet_tile(state, seat, evading)


@step
def search_tile(state: Dungeon, seat: int, discovered: bool) -> Rule[None]:
    hero = state.heroes[seat]
    if not hero.exhausted:
        yield from reveal_contents(state, hero, hero.place, discovered=discovered)


def evade_roll(state: Dungeon, hero: Hero) -> Rule[bool]:
    yield from stats.learn(state, hero, "evade")
    check = yield from hero_roll(
        state, hero, f"evade/{hero.seat}", f"{hero.name} evades", lambda: stats.evade(state, hero)
    )
    if check.passed:
        state.tell("Pass through, +1 XP", verdict="EVADED", roll=[check.rolled], working=[check], tone="good")
        yield from health.gain_xp(state, hero, 1)
    else:
        hero.unguarded = True
        state.tell(
            "Stop here. No AP guard this turn",
            verdict="SEEN",
            roll=[check.rolled],
            working=[check],
            tone="bad",
        )
    return check.passed


@step
def slip_past(state: Dungeon, seat: int) -> Rule[None]:
    hero = state.heroes[seat]
    if hero.exhausted or state.facing(hero):
        return
    if (yield from evade_roll(state, hero)):
        yield from ranks.gather(state, hero.place)
        state.do_next(task(travel, seat, "onward"))
    else:
        yield from ranks.engage(state, hero)
        draw_the_waiting(state, hero)


def _intimidate(state: Dungeon, hero: Hero) -> Rule[bool]:
    yield from stats.learn(state, hero, "power")
    text = f"The card's highest success for Power {stats.power(state, hero).value}."
    needed = yield from number(
        f"intimidate/{hero.seat}/needs", "Intimidate on?", 0, 20, default=10, text=text
    )
    check = yield from hero_roll(state, hero, f"intimidate/{hero.seat}", "Intimidate", lambda: Sum.of(needed))
    text, verdict = ("Discard the enemies", "SCARED OFF") if check.passed else ("They attack", "FAILED")
    state.tell(
        text, verdict=verdict, roll=[check.rolled], working=[check], tone="good" if check.passed else "bad"
    )
    return check.passed


def _option_card(state: Dungeon, hero: Hero, formation: Formation) -> Rule[bool]:
    """Says whether it comes to a fight."""
    options = {"attack": "Attack", "intimidate": "Intimidate", "evade": "Evade", "retreat": "Retreat"}
    choice = yield from choose(f"option/{hero.seat}", "Option card", options)
    if choice == "attack":
        return True
    if choice == "intimidate" and (yield from _intimidate(state, hero)):
        lord = [enemy for enemy in formation.enemies if enemy.is_lord]
        state.formations = [one for one in state.formations if one is not formation]
        for enemy in lord:
            ranks.add(state, ranks.new_formation(state, hero.place), enemy)
        return bool(state.unfocused_at(hero.place))
    if choice == "retreat" or (choice == "evade" and (yield from evade_roll(state, hero))):
        formation.piled = True
        places.mark(state, hero.place)
        if choice == "retreat" and hero.came_from != hero.place:
            go(state, hero, Arrival(hero.came_from))
        else:
            state.do_next(task(travel, hero.seat, "onward"))
        return False
    yield from ask_bonus(state, hero, formation)
    return True


@step
def meet_enemies(state: Dungeon, seat: int) -> Rule[None]:
    hero = state.heroes[seat]
    waiting = state.unfocused_at(hero.place)
    surprised = any(formation.strikes_first for formation in waiting)
    for formation in waiting:
        formation.strikes_first = False
    if hero.exhausted:
        yield from ranks.gather(state, hero.place)
        return
    offer = next((formation for formation in waiting if formation.option_card), None)
    if offer and not state.facing(hero) and not (yield from _option_card(state, hero, offer)):
        return
    yield from ranks.engage(state, hero)
    if surprised:
        state.do_next(task(surprise_attack, seat))


def retreat_cost(hero: Hero) -> int:
    return 1 if stats.is_weakened(hero) else 2


@step
def surprise_attack(state: Dungeon, seat: int) -> Rule[None]:
    hero = state.heroes[seat]

    def options() -> list[Option]:
        cost = retreat_cost(hero)
        short = f"Needs {cost} AP" if stats.ap_left(state, hero) < cost else ""
        return [
            Option(id="stand", label="Stand"),
            Option(id="retreat", label="Retreat", hint=f"{cost} AP", warning=short),
        ]

    if (yield from choose(f"surprise/{seat}", "They strike first", options, default="stand")) == "retreat":
        stats.spend(state, hero, retreat_cost(hero))
        state.do_next(task(retreat, seat))
    else:
        state.do_next(task(enemy_volley, seat, surprise=True))


@step
def retreat(state: Dungeon, seat: int, attacked: bool = True) -> Rule[None]:
    hero = state.heroes[seat]
    if attacked and not hero.exhausted:
        yield from parting_attack(state, hero, task(retreat, seat))
    if hero.exhausted:
        return
    if not hero.confused_by_hero:
        # Retreating ends whatever the enemies' special rules have done to the hero.
        hero.statuses = {}
    yield from ranks.release(state, hero)
    if state.mode != "practice":
        state.do_next(task(travel, seat, "retreat"))


@step
def free_retreat(state: Dungeon, seat: int) -> Rule[None]:
    """An Ability's: no enemy strikes, and it serves as an Escape without the roll."""
    hero = state.heroes[seat]
    if hero.exhausted or not (state.facing(hero) or hero.assailants) or is_trapped(state, hero):
        return
    if (
        yield from yes_no(
            f"free-retreat/{seat}", "Free Retreat?", text=f"{hero.name} is not attacked.", default=True
        )
    ):
        state.do_next(task(retreat, seat, attacked=False))
