"""Where figures can walk and what they can see. These are the base game's rules, and are assumed."""

from collections.abc import Callable, Collection, Iterable

from engine.games.axianquest.map.board import CORRIDOR, Board
from engine.maps.grid import SQUARE
from engine.maps.search import Routes
from engine.prompts import Cell

Exits = Callable[[Cell], Iterable[Cell]]


def distances_from(sources: Iterable[Cell], exits: Exits) -> dict[Cell, int]:
    """Every square's distance from the nearest source."""
    routes: Routes[Cell | None] = Routes(None, lambda cell: sources if cell is None else exits(cell))
    return {cell: distance - 1 for cell, distance in routes.distance.items() if cell is not None}


class Terrain:
    """The board as it stands. Make a new one after changing it."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.floor = board.layout.floor
        self.occupied = set(board.places.values())
        self.face_down = {int(room) for room in board.cards}
        self.obstacles = {*board.blocks, *board.furniture}
        self.doors = {pair: door for door in board.doors for pair in (door.between, door.between[::-1])}
        self._blocks = set(board.blocks)
        self._in_play = {CORRIDOR, *board.explored}

    def walkable(self, cell: Cell) -> bool:
        return self.floor.get(cell) in self._in_play and cell not in self.obstacles

    def in_dungeon(self, cell: Cell) -> bool:
        """Walkable now, or once its room is explored."""
        return self.walkable(cell) or (self.floor.get(cell) in self.face_down and cell not in self.obstacles)

    def free(self, cell: Cell) -> bool:
        return self.walkable(cell) and cell not in self.occupied

    def no_wall(self, here: Cell, there: Cell) -> bool:
        if self.floor.get(here) == self.floor.get(there):
            return True
        door = self.doors.get((here, there))
        return door is not None and door.open

    def beside(self, cell: Cell) -> list[Cell]:
        """The squares that a melee attack reaches: never diagonal, nor through a wall."""
        return [
            there for _, there in SQUARE.around(cell) if self.walkable(there) and self.no_wall(cell, there)
        ]

    def exits(self, barred: Collection[Cell] = (), *, through_walls: bool = False) -> Exits:
        return lambda cell: [
            there
            for _, there in SQUARE.around(cell)
            if self.walkable(there) and there not in barred and (through_walls or self.no_wall(cell, there))
        ]

    def sees(self, viewer: Cell, target: Cell, *, vacated: Cell | None = None) -> bool:
        """Centre to centre. Walls, closed doors, blocks and figures stop it; a touched corner does not."""
        across, down = abs(target[0] - viewer[0]), abs(target[1] - viewer[1])
        east, south = (1 if target[0] > viewer[0] else -1), (1 if target[1] > viewer[1] else -1)
        here, columns, rows = viewer, 0, 0
        while here != target:
            # Negative where the line next crosses a column's edge, positive a row's, 0 a corner.
            crossing = (1 + 2 * columns) * down - (1 + 2 * rows) * across
            sideways, onwards = (here[0] + east, here[1]), (here[0], here[1] + south)
            if crossing:
                there = sideways if crossing < 0 else onwards
                clear = self._clear(here, there)
            else:
                there = (sideways[0], onwards[1])
                clear = any(self._clear(here, via) and self._clear(via, there) for via in (sideways, onwards))
            if not clear or (there in self.occupied and there not in (target, vacated)):
                return False
            here, columns, rows = there, columns + (crossing <= 0), rows + (crossing >= 0)
        return True

    def _clear(self, here: Cell, there: Cell) -> bool:
        return self.no_wall(here, there) and there not in self._blocks
