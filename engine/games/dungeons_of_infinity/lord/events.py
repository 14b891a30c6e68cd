"""Lord Event cards, Rampage and Charge."""

from engine.asking import Rule, choose, number, roll, yes_no
from engine.dice import D20
from engine.game import task
from engine.games.dungeons_of_infinity import switches
from engine.games.dungeons_of_infinity.combat.attack import strike
from engine.games.dungeons_of_infinity.decks import HEROES
from engine.games.dungeons_of_infinity.fields import TILE_NUMBERS
from engine.games.dungeons_of_infinity.hero import stats
from engine.games.dungeons_of_infinity.lord import moves
from engine.games.dungeons_of_infinity.lord.targets import Quarry, audible, quarry_of
from engine.games.dungeons_of_infinity.map.layout import EAST, NORTH, SOUTH, WEST
from engine.games.dungeons_of_infinity.state import Dungeon, Enemy, Hero, step
from engine.prompts import Option, Roll

CARD_TEXTS = {
    "highest": "Highest Noise",
    "closest": "Closest Hero",
    "exact": "Hero with # Noise",
    "lowest": "Lowest Noise",
    "rampage": "RAMPAGE!",
}
RAMPAGE_SIDES = (NORTH, EAST, WEST, SOUTH)
CHARGE_TILES = 3
DEEDS = {"move": "moving", "run": "running", "combat": "combat"}


def cards_owed(state: Dungeon, hero: Hero) -> Rule[list[str]]:
    """The turn's deeds that each draw a card."""
    deeds = [deed for deed in DEEDS if deed in hero.did]
    if (
        state.threat is not None
        or state.casual
        or state.lord_defeated
        or stats.amounts(state, hero, "invisible")
    ):
        return []
    listed = (yield from HEROES.word(state, hero.name, "lord_actions")).split("+") if deeds else []
    owed = [DEEDS[deed] for deed in deeds if deed in listed]
    return [*owed, "the Ally"] if "ally" in hero.did and "combat" not in owed else owed


def _may_appear(state: Dungeon, why: str) -> Rule[None]:
    place: str | None = None
    if state.mapped:
        laid = {tile.number: at for at, tile in state.tiles.items() if tile.number}
        options = [Option(id="none", label="None of these", weight=2)]
        options += [Option(id=laid[n], label=f"Tile {n}") for n in TILE_NUMBERS if n in laid]
        place = yield from choose("lord/number", "Draw a Lord Event", options, text=f"For {why}. Its number?")
        place = place if place in state.tiles else None
    elif (yield from yes_no("lord/number", "Draw a Lord Event", text=f"For {why}. Is its tile laid?")):
        place, _ = yield from moves.ask_tile(
            state, "lord/appears", "The Lord appears", "Stand it on that tile.", moving=False
        )
    if place:
        yield from moves.attack_loudest(state, (yield from moves.appear(state, place)))


def _read_card(why: str) -> Rule[tuple[str, int]]:
    text = yield from choose("lord/card", "Draw a Lord Event", CARD_TEXTS, text=f"For {why}. Its text?")
    exact = (yield from number("lord/card/noise", "Which Noise?", 1, 8, default=3)) if text == "exact" else 0
    return text, exact


def _hunt(state: Dungeon, lord: Enemy, quarry: Quarry | None, tiles: int) -> Rule[None]:
    focus = state.formation_of(lord).focus
    opponent = None if focus is None else state.heroes[focus]
    if (
        quarry
        and quarry.place != moves.lair(state, lord)
        and (yield from moves.pursue(state, lord, quarry, tiles))
    ):
        if state.lord:
            yield from moves.attack_loudest(state, lord, quarry.hero, charging=tiles > 1)
        return
    prey = quarry.hero if quarry and quarry.hero and quarry.place == moves.lair(state, lord) else opponent
    if prey and not prey.exhausted:
        yield from moves.attack(state, lord, prey)
    else:
        state.note(f"{lord.name} stays where it is")


def _obey(state: Dungeon, lord: Enemy, why: str, tiles: int) -> Rule[None]:
    text, exact = yield from _read_card(why)
    focus = state.formation_of(lord).focus
    if text == "rampage":
        state.do_next(task(rampage))
    elif focus is None and (yield from moves.attack_loudest(state, lord)):
        return
    elif (
        focus is not None
        and (yield from choose("lord/colour", "Its colour?", {"blue": "Blue", "red": "Red"})) == "red"
    ):
        yield from moves.attack(state, lord, state.heroes[focus])
    else:
        yield from _hunt(
            state, lord, (yield from quarry_of(state, moves.lair(state, lord), text, exact)), tiles
        )


@step
def lord_event(state: Dungeon, seat: int, why: str) -> Rule[None]:
    lord = state.lord
    if state.lord_defeated:
        return
    if not lord:
        yield from _may_appear(state, why)
        return
    if all(hero.place == moves.lair(state, lord) for hero in state.heroes):
        state.note("No Lord Event card: every hero is in the Lord's tile")
        return
    others = [hero for hero in state.heroes if hero.seat != seat]
    listened_for = others if others and not state.switched_on(switches.RAMPAGE_ALL_SILENT) else state.heroes
    if (yield from audible(state, listened_for)):
        yield from _obey(state, lord, why, 1)
    else:
        state.tell("The Dungeon is silent: draw no card", verdict="RAMPAGE", tone="warning")
        state.do_next(task(rampage))


@step
def charge(state: Dungeon) -> Rule[None]:
    lord = state.lord
    if not lord or state.lord_stirred:
        return
    if (yield from audible(state, state.heroes)):
        yield from _obey(state, lord, "a Charge", CHARGE_TILES)
    else:
        state.tell("The idle Lord hears no one", verdict="RAMPAGE", tone="warning")
        state.do_next(task(rampage))


@step
def rampage(state: Dungeon) -> Rule[None]:
    if not (lord := state.lord):
        return
    text = "1-5 N, 6-10 E, 11-15 W, 16-20 S"
    (face,) = yield from roll(Roll(key="lord/rampage", title="Rampage!", text=text, die=D20))
    yield from moves.run_straight(state, lord, RAMPAGE_SIDES[(int(face) - 1) // 5])
    if state.lord:
        state.do_next(*(task(free_attack, hero.seat) for hero in moves.company(state, lord)))


@step
def free_attack(state: Dungeon, seat: int) -> Rule[None]:
    hero, lord = state.heroes[seat], state.lord
    if not lord or hero.exhausted or "stunned" in hero.statuses:
        return
    text = f"{hero.name} may strike the Lord, which will not Focus."
    if (yield from yes_no(f"free-attack/{seat}", "Free attack?", text=text, default=True, likely=0.8)):
        yield from strike(state, hero, lord, provokes=False)
