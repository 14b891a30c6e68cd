"""The printed board, and what has been put on it."""

from functools import lru_cache
from itertools import product
from typing import Literal

from pydantic import Field

from engine.data import Fact, Part
from engine.maps.grid import SQUARE
from engine.prompts import Cell

CORRIDOR = 0
"""The area of every square that is in no room. Rooms are numbered from 1."""

Role = Literal["plain", "centre", "small"]


class Layout(Fact):
    width: int
    height: int
    rooms: tuple[tuple[int, int, int, int, Role], ...]
    """Left, top, width, height and role. Where two overlap, the later one has the square."""

    @property
    def floor(self) -> dict[Cell, int]:
        """Each square's area."""
        return _survey(self)[0]

    def squares(self, area: int) -> list[Cell]:
        return _survey(self)[1].get(area, [])

    def numbers(self, role: Role | None = None) -> list[int]:
        areas = _survey(self)[1]
        return [n for n, room in enumerate(self.rooms, 1) if n in areas and role in (None, room[4])]


@lru_cache(maxsize=4)
def _survey(layout: Layout) -> tuple[dict[Cell, int], dict[int, list[Cell]]]:
    floor = {(x, y): CORRIDOR for y in range(layout.height) for x in range(layout.width)}
    for number, (left, top, width, height, _) in enumerate(layout.rooms, 1):
        covered = product(range(left, left + width), range(top, top + height))
        floor.update({cell: number for cell in covered if cell in floor})
    areas: dict[int, list[Cell]] = {}
    for cell, area in floor.items():
        areas.setdefault(area, []).append(cell)
    return floor, areas


# The base game's board, which the supplement does not print.
STANDARD = Layout(
    width=26,
    height=19,
    rooms=(
        (1, 1, 4, 3, "plain"),
        (5, 1, 4, 3, "plain"),
        (9, 1, 3, 5, "plain"),
        (1, 4, 4, 5, "plain"),
        (5, 4, 4, 5, "plain"),
        (14, 1, 3, 5, "plain"),
        (17, 1, 4, 4, "plain"),
        (21, 1, 4, 4, "plain"),
        (17, 5, 4, 4, "plain"),
        (21, 5, 4, 4, "plain"),
        (10, 7, 6, 5, "centre"),
        (1, 10, 4, 4, "plain"),
        (5, 10, 2, 3, "small"),
        (7, 10, 2, 3, "small"),
        (1, 14, 4, 4, "plain"),
        (5, 13, 4, 5, "plain"),
        (9, 13, 3, 5, "plain"),
        (17, 10, 4, 4, "plain"),
        (14, 13, 4, 5, "plain"),
        (21, 10, 4, 4, "plain"),
        (18, 14, 3, 4, "plain"),
        (21, 14, 4, 4, "plain"),
    ),
)


class Door(Part):
    between: tuple[Cell, Cell]
    open: bool = False
    secret: bool = False


class Board(Part):
    layout: Layout
    cards: dict[str, int] = Field(default_factory=dict)
    """How many lie face down in each unexplored room, by its number."""
    explored: list[int] = Field(default_factory=list)
    """The starting room first. A room that is neither explored nor has cards is solid stone."""
    doors: list[Door] = Field(default_factory=list)
    blocks: list[Cell] = Field(default_factory=list)
    furniture: list[Cell] = Field(default_factory=list)
    places: dict[str, Cell] = Field(default_factory=dict)
    """Each figure's square, by its id."""
    path: list[Cell] = Field(default_factory=list)
    reason: str = ""

    def door_between(self, one: Cell, other: Cell) -> Door | None:
        return next((door for door in self.doors if door.between in ((one, other), (other, one))), None)

    def closed_doors_at(self, cell: Cell) -> list[int]:
        """The sides of this square that have one."""
        doors = ((side, self.door_between(cell, beyond)) for side, beyond in SQUARE.around(cell))
        return [side for side, door in doors if door and not door.open]

    def name_of(self, cell: Cell) -> str:
        """The board has no coordinates, so a room's squares are counted from its own top left."""
        area = self.layout.floor[cell]
        if area == CORRIDOR:
            return f"Corridor {cell[0] + 1},{cell[1] + 1}"
        left, top, *_ = self.layout.rooms[area - 1]
        return f"Room {area} at {cell[0] - left + 1},{cell[1] - top + 1}"
