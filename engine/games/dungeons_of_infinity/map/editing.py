"""Building a Campaign's ready-made map, with its Walls, Closed Doorways and Mist."""

from typing import Literal, cast

from engine.asking import Rule, choose
from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.decks import CONTENTS
from engine.games.dungeons_of_infinity.map import layout
from engine.games.dungeons_of_infinity.map.laying import lay_tile
from engine.games.dungeons_of_infinity.state import Doorway, Dungeon
from engine.games.dungeons_of_infinity.steps import step
from engine.maps.grid import SQUARE, cell_of
from engine.prompts import Option

DOORWAY_TOKENS = {"none": "No token", "wall": "Wall", "closed": "Closed Doorway", "cave-in": "Cave-In"}


def _lay(state: Dungeon) -> Rule[None]:
    options = [
        Option(
            id=f"{place}/{side}",
            label=f"{tile.label}, {SQUARE.directions[side]}",
            cell=cell_of(layout.beyond(place, side)),
        )
        for place, tile in reversed(state.tiles.items())
        for side in layout.unexplored(state, place)
    ]
    if options:
        place, side = (yield from choose("edit/lay", "Through which door?", options)).split("/")
        yield from lay_tile(state, place, int(side))


def _mark_doorway(state: Dungeon) -> Rule[None]:
    place = yield from places.pick_place(state, "edit/doorway", "Which tile?", list(state.tiles))
    sides = [
        Option(id=str(side), label=SQUARE.directions[side].title(), cell=cell_of(place), side=side)
        for side in state.tiles[place].doors
    ]
    side = int((yield from choose("edit/doorway/side", "Which doorway?", sides)))
    kind = yield from choose("edit/doorway/token", "Which token?", DOORWAY_TOKENS)
    key = layout.edge(place, layout.beyond(place, side))
    if kind == "none":
        state.doorways.pop(key, None)
    else:
        state.doorways[key] = Doorway(kind=cast(Literal["wall", "closed", "cave-in"], kind))


def _mark_contents(state: Dungeon) -> Rule[None]:
    place = yield from places.pick_place(state, "edit/contents", "Which tile?", list(state.tiles))
    holds = yield from choose("edit/contents/token", "Which Risk token?", CONTENTS)
    state.tiles[place].risk = "" if holds == "none" else holds


def _melt(state: Dungeon) -> Rule[None]:
    state.ice_path = []
    yield from ()


@step
def edit_map(state: Dungeon) -> Rule[None]:
    edits = {"lay": _lay, "doorway": _mark_doorway, "contents": _mark_contents, "ice": _melt}

    def options() -> dict[str, str]:
        ice = {"ice": "Remove the Ice Path"} if state.ice_path else {}
        return {
            "lay": "Lay a tile",
            "doorway": "Doorway token",
            "contents": "Risk token",
            **ice,
            "done": "Done",
        }

    while state.mapped and (edit := (yield from choose("edit", "Edit the map", options))) != "done":
        yield from edits[edit](state)
