"""The map as the table page draws it."""

from engine.games.temple_of_horrors.bestiary import pack_name, strongest_first
from engine.games.temple_of_horrors.map.dungeon import Dungeon, Tile
from engine.games.temple_of_horrors.map.laying import ROOM_NAMES
from engine.games.temple_of_horrors.state import Temple
from engine.maps.grid import SQUARE, cell_of
from engine.prompts import Cell
from engine.view import MapCell, MapView, Side, Token

_LABELS = {
    "plain": "",
    "start": "Start",
    "laboratory": "Lab",
    "weapons": "Arms",
    "library": "Books",
    "danger": "Skull",
}


def _side(dungeon: Dungeon, cell: Cell, side: int) -> Side:
    edge, here, there = dungeon.edge(cell, side), dungeon.tile(cell), dungeon.tile(SQUARE.step(cell, side))
    if not dungeon.joined(cell, side):
        return "wall"
    if edge.illusion or edge.barrier:
        return "secret" if edge.illusion else "closed"
    return "open" if here and there and here.hall and here.hall == there.hall else "door"


def _tokens(state: Temple, room: str) -> tuple[Token, ...]:
    tokens = [
        Token(label=hero.name[:3], name=hero.name, colour=hero.colour) for hero in state.heroes_in(room)
    ]
    if pack := state.creatures_in(room):
        chief = strongest_first(pack)[0].title.removeprefix("Elite ")
        label = f"{len(pack)}{chief[:2]}"[:3] if len(pack) > 1 else chief[:3]
        tokens.append(Token(label=label, name=pack_name(pack), hostile=True))
    return tuple(tokens)


def _face_up(state: Temple, dungeon: Dungeon, room: str, tile: Tile) -> MapCell:
    cell = cell_of(room)
    notes = {
        ROOM_NAMES.get(tile.kind, "Starting Room"): tile.kind != "plain",
        "deactivated": tile.used,
        "Guard Post": room in dungeon.posts,
        "Treasure": room == dungeon.treasure,
        f"{tile.noise} noise": tile.noise > 0,
        "loot": any(loot.room == room for loot in state.loot),
    }
    label = "" if tile.used else _LABELS.get(tile.kind, tile.kind.capitalize())
    return MapCell(
        cell=cell,
        sides=tuple(_side(dungeon, cell, side) for side in SQUARE.sides),
        label=label or ("Gold" if room == dungeon.treasure else "Post" if room in dungeon.posts else ""),
        colour=tile.colour,
        note=", ".join(note for note, applies in notes.items() if applies),
        tokens=_tokens(state, room),
    )


def map_view(state: Temple, dungeon: Dungeon) -> MapView:
    cells = [_face_up(state, dungeon, room, tile) for room, tile in dungeon.tiles.items()]
    face_down = {dungeon.treasure: ("Gold", "Treasure Room")} if dungeon.treasure else {}
    face_down |= dict.fromkeys(dungeon.posts, ("Post", "Guard Post"))
    cells += [
        MapCell(
            cell=cell_of(room), sides=("open",) * 4, label=label, colour="grey", note=f"{name}, face down"
        )
        for room, (label, name) in face_down.items()
        if room not in dungeon.tiles
    ]
    return MapView(grid="square", cells=tuple(cells), path=tuple(dungeon.path), reason=dungeon.reason)
