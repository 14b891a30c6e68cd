"""Lines of sight: straight, and across one empty space at most."""

from collections.abc import Callable, Iterator

from engine.games.temple_of_horrors.map.dungeon import Dungeon, crow_distance
from engine.games.temple_of_horrors.state import Temple
from engine.maps.grid import SQUARE, cell_key, cell_of
from engine.prompts import Cell


def _line(dungeon: Dungeon, start: Cell, side: int, stops: Callable[[Cell], bool]) -> Iterator[Cell]:
    """`stops(cell)` says whether sight ends on leaving that cell."""
    here, gaps = start, 0
    while dungeon.joined(here, side) and not dungeon.edge(here, side).illusion and not stops(here):
        here = SQUARE.step(here, side)
        if dungeon.tile(here):
            yield here
        elif (gaps := gaps + 1) > 1:
            return


def rooms_in_range(dungeon: Dungeon, room: str) -> dict[str, int]:
    """What a hero can shoot at, with distances. Only a Barrier of the hero's own room can be shot through."""
    start = cell_of(room)
    seen = [start]
    for side in SQUARE.sides:

        def barred(cell: Cell, side: int = side) -> bool:
            return cell != start and dungeon.edge(cell, side).barred

        seen += _line(dungeon, start, side, barred)
    if hall := dungeon.tiles[room].hall:
        seen += hall_cells(cell_of(hall))
    return {cell_key(cell): crow_distance(start, cell) for cell in seen}


def hall_cells(corner: Cell) -> list[Cell]:
    return [(corner[0] + x, corner[1] + y) for y in (0, 1) for x in (0, 1)]


def heroes_seen_from(state: Temple, room: str) -> dict[str, int]:
    """Where creatures see heroes, nearest first. They see past Barriers, but not past a full room."""
    assert state.dungeon
    start = cell_of(room)
    manned = {hero.room for hero in state.living}
    crowded = {
        cell_of(other) for other in {*state.pack_rooms, *manned} if other != room and state.is_full(other)
    }
    seen = {
        cell_key(cell): crow_distance(start, cell)
        for side in SQUARE.sides
        for cell in _line(state.dungeon, start, side, crowded.__contains__)
        if cell_key(cell) in manned
    }
    return dict(sorted(seen.items(), key=lambda sighting: sighting[1]))
