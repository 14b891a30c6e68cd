"""Where doors and blocks may go, and when a secret door exists."""

from collections.abc import Collection, Iterable

from engine.games.axianquest.map.board import CORRIDOR, Door
from engine.games.axianquest.map.terrain import Terrain
from engine.maps.grid import SQUARE
from engine.maps.search import Routes
from engine.prompts import Cell

Wall = tuple[Cell, Cell]
"""The squares on the near side and the far side."""


def reachable(terrain: Terrain, start: Cell, *, without: Door | None = None) -> dict[Cell, int]:
    """All that a hero could walk to by opening doors and fighting through, nearest first."""

    def exits(cell: Cell) -> Iterable[Cell]:
        for _, there in SQUARE.around(cell):
            door = terrain.doors.get((cell, there))
            if terrain.in_dungeon(there) and (
                terrain.no_wall(cell, there) if door is None else door is not without
            ):
                yield there

    return Routes(start, exits).distance


def _areas(terrain: Terrain, squares: Iterable[Cell]) -> set[int]:
    return {terrain.floor[square] for square in squares}


def all_rooms_reachable(terrain: Terrain, start: Cell) -> bool:
    return terrain.face_down <= _areas(terrain, reachable(terrain, start))


def corridor(terrain: Terrain, start: Cell) -> Routes[Cell]:
    """The stretch of corridor round `start`, as far as blocks allow."""
    return Routes(start, lambda cell: _along_corridor(terrain, cell))


def _along_corridor(terrain: Terrain, cell: Cell) -> list[Cell]:
    return [there for there in terrain.beside(cell) if terrain.floor[there] == CORRIDOR]


def bare_walls(terrain: Terrain, squares: Iterable[Cell]) -> list[Wall]:
    """The walls of these squares in which a door would lead somewhere."""
    return [
        (cell, there)
        for cell in squares
        if terrain.in_dungeon(cell)
        for _, there in SQUARE.around(cell)
        if terrain.in_dungeon(there)
        and terrain.floor[there] != terrain.floor[cell]
        and (cell, there) not in terrain.doors
    ]


def room_door_spots(terrain: Terrain, room: int) -> list[Wall]:
    onward = {CORRIDOR, *terrain.face_down}
    walls = bare_walls(terrain, terrain.board.layout.squares(room))
    return [wall for wall in walls if terrain.floor[wall[1]] in onward]


def corridor_door_spots(terrain: Terrain, start: Cell) -> list[Wall]:
    walls = bare_walls(terrain, corridor(terrain, start).distance)
    return [wall for wall in walls if terrain.floor[wall[1]] in terrain.face_down]


def block_spots(terrain: Terrain, start: Cell, fronts: Collection[Cell]) -> list[Cell]:
    """The corridor's free squares, less those that every way from `start` to a new door needs."""
    routes = corridor(terrain, start)
    on_a_way = {cell for front in fronts for cell in routes.path_to(front)}
    exits = {cell: _along_corridor(terrain, cell) for cell in routes.distance}

    def cuts_off_a_door(block: Cell) -> bool:
        reached = Routes(start, lambda cell: () if cell == block else exits[cell]).distance
        return block in fronts or not set(fronts) <= reached.keys()

    needed = {start, *filter(cuts_off_a_door, on_a_way)}
    return [cell for cell in routes.distance if cell not in needed and terrain.free(cell)]


def secret_door_exists(terrain: Terrain, hero: Cell) -> bool:
    areas = _areas(terrain, reachable(terrain, hero))
    if terrain.board.explored[0] not in areas:
        return True
    if not terrain.face_down or terrain.face_down & areas:
        return False
    return not any(_opens_up_a_corridor(terrain, hero, door) for door in terrain.board.doors)


def _opens_up_a_corridor(terrain: Terrain, hero: Cell, door: Door) -> bool:
    """Opening a door to a corridor places new doors, so that is a way on as well."""
    outside, inside = sorted(door.between, key=terrain.floor.__getitem__)
    return (
        not door.open
        and terrain.floor[outside] == CORRIDOR
        and terrain.walkable(outside)
        and inside in reachable(terrain, hero, without=door)
        and bool(corridor_door_spots(terrain, outside))
    )
