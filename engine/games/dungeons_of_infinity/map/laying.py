"""Entering a tile as it is laid."""

from engine.asking import Rule, choose
from engine.games.dungeons_of_infinity.decks import CHARTS, CONTENTS, TILES
from engine.games.dungeons_of_infinity.fields import SPECIAL_TILES
from engine.games.dungeons_of_infinity.map import layout
from engine.games.dungeons_of_infinity.state import Dungeon, Tile
from engine.maps.grid import SQUARE
from engine.prompts import Option

ARMORY_CARDS = 4
TURNS = {"left": -1, "ahead": 0, "right": 1}


def _stack(state: Dungeon) -> list[Option]:
    laid = {tile.label for tile in state.tiles.values()}
    options = [Option(id=name, label=name, weight=2 if name in SPECIAL_TILES else 1) for name in TILES.fixed]
    return [
        *(one for one in options if one.id not in laid),
        Option(id="none", label="No tiles left", weight=0),
    ]


def doorways(printed: str, heading: int) -> list[int]:
    """The arrow's doorway faces the way the hero came."""
    others = [(heading + TURNS[turn]) % len(SQUARE.sides) for turn in printed.split("+") if turn in TURNS]
    return sorted([SQUARE.opposite(heading), *others])


def lay_tile(state: Dungeon, origin: str, side: int) -> Rule[str | None]:
    """Returns the new place, or None if the stack has run out."""
    place = layout.beyond(origin, side)
    text = f"Lay it to the {SQUARE.directions[side]}, arrow in."
    while True:
        name = yield from choose(f"lay/{place}", "Which tile?", _stack(state), text=text)
        if name == "none":
            return None
        doors = doorways((yield from TILES.word(state, name, "doors")), side)
        if not layout.would_close(state, place, doors):
            break
        options = [
            Option(id="draw", label="Draw another"),
            Option(id="keep", label="Lay it anyway", warning="It closes the Dungeon"),
        ]
        advice = "Put it at the bottom of the stack."
        if (
            yield from choose(f"lay/{place}/closes", "It closes the Dungeon", options, text=advice)
        ) == "keep":
            break
    tile = Tile(label=name, doors=doors, kind=SPECIAL_TILES.get(name, "room"))
    if tile.kind == "armory":
        tile.stock = ARMORY_CARDS
        state.tell(f"Deal {ARMORY_CARDS} Reward cards face down for the Armory")
    elif tile.kind == "room":
        tile.number = int(name.split()[-1])
        holds = yield from CHARTS.word(state, state.chart, f"tile_{tile.number}")
        tile.risk = "" if holds == "none" else holds
        if holds not in ("none", "mist"):
            state.tell(f"{name}: place a {CONTENTS[holds]} token")
    state.tiles[place] = tile
    return place
