"""Mining for ore and digging out a Cave-In, with a Pickaxe or by hand."""

from collections.abc import Iterator

from engine.asking import Rule, choose_from, number, yes_no
from engine.game import task
from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.actions.offer import WHOLE_TURN, Offer
from engine.games.dungeons_of_infinity.decks import ORE
from engine.games.dungeons_of_infinity.hero import inventory
from engine.games.dungeons_of_infinity.lord.threat import assess_threat
from engine.games.dungeons_of_infinity.map import layout
from engine.games.dungeons_of_infinity.state import Doorway, Dungeon, Hero, Item
from engine.games.dungeons_of_infinity.steps import step
from engine.maps.grid import SQUARE, cell_of
from engine.prompts import Option

HAND_TURNS = 4
PICKAXE_NOISE, HAND_NOISE = 6, 4
FRESH = "fresh"


def _cave_ins(state: Dungeon, hero: Hero) -> list[Option]:
    if not state.mapped:
        begun = [
            Option(id=key, label=f"The one {doorway.dug}/{HAND_TURNS} dug")
            for key, doorway in state.doorways.items()
            if doorway.dug
        ]
        return [*begun, Option(id=FRESH, label="An untouched one")]
    return [
        Option(
            id=layout.edge(hero.place, layout.beyond(hero.place, side)),
            label=SQUARE.directions[side].title(),
            cell=cell_of(hero.place),
            side=side,
        )
        for side in state.tiles[hero.place].doors
        if (token := layout.token_on(state, hero.place, side)) and token.kind == "cave-in"
    ]


def offers(state: Dungeon, hero: Hero) -> Iterator[Offer]:
    tile = state.tiles[hero.place]
    barren = state.mapped and (tile.risk or not tile.number)
    objection = "Needs a numbered tile with no Risk token" if barren else ""
    yield Offer("mine", "Mine for ore", task(mine, hero.seat), WHOLE_TURN, objection, 0.6)
    if _cave_ins(state, hero):
        weight = 8 if state.mapped else 0.3
        yield Offer(
            "dig", "Dig out a Cave-In", task(dig, hero.seat), WHOLE_TURN, "", weight, common=state.mapped
        )


def _has_pickaxe(state: Dungeon, hero: Hero) -> Rule[bool]:
    if inventory.is_kept(state):
        return not inventory.lacks(state, hero, "Pickaxe")
    return (yield from yes_no(f"pickaxe/{hero.seat}", "With a Pickaxe?"))


@step
def mine(state: Dungeon, seat: int) -> Rule[None]:
    hero = state.heroes[seat]
    draw = (
        "Draw 2 Mining cards and keep one."
        if (yield from _has_pickaxe(state, hero))
        else "Draw 1 Mining card."
    )
    noise = yield from number(
        f"mine/{seat}/noise", "The card's Noise?", 0, 8, default=PICKAXE_NOISE, text=draw
    )
    places.make_noise(state, hero.place, noise)
    state.do_next(task(find_ore, seat, state.tiles[hero.place].number))
    assess_threat(state, hero, "mining")


@step
def find_ore(state: Dungeon, seat: int, tile_number: int) -> Rule[None]:
    text = f"Apply the card's text. Does it show {tile_number or 'this tile'}?"
    if not (yield from yes_no(f"mine/{seat}/ore", "Any ore?", text=text)):
        return
    state.tell(f"Keep the card: a {ORE}", tone="good")
    if inventory.is_kept(state):
        yield from inventory.gain(state, state.heroes[seat], Item(name=ORE))


@step
def dig(state: Dungeon, seat: int) -> Rule[None]:
    hero = state.heroes[seat]
    chosen = yield from choose_from(f"dig/{seat}", "Which Cave-In?", _cave_ins(state, hero), lambda one: one)
    pickaxe = yield from _has_pickaxe(state, hero)
    key = f"doorway {state.new_id()}" if chosen.id == FRESH else chosen.id
    doorway = state.doorways.setdefault(key, Doorway(kind="cave-in"))
    doorway.dug += 2 if pickaxe else 1
    noise = PICKAXE_NOISE if pickaxe else HAND_NOISE
    places.make_noise(state, hero.place, noise)
    if (left := HAND_TURNS - doorway.dug) > 0:
        state.tell(f"Noise {noise}. Turns left: {left} by hand, {(left + 1) // 2} by Pickaxe")
    else:
        del state.doorways[key]
        state.tell(f"Noise {noise}. Remove the Cave-In", verdict="THROUGH", tone="good")
    for _ in range(1 if pickaxe else 2):
        assess_threat(state, hero, "digging")
