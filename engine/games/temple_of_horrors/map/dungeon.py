"""The tiles on the table, and what stands between them. The Starting Room is 0,0 and north is up."""

from collections.abc import Iterator

from pydantic import Field

from engine.data import Part
from engine.maps.grid import SQUARE, cell_key, cell_of
from engine.prompts import Cell

START = (0, 0)
NORTH, EAST, SOUTH, WEST = range(4)


class Tile(Part):
    doors: list[int]
    colour: str | None = None
    kind: str = "plain"
    used: bool = False
    """It has a Deactivated token."""
    hall: str = ""
    """The north-west room of the Hall that covers it."""
    noise: int = 0
    """Action cubes that no creature has reached yet."""


class Edge(Part):
    barrier: int = 0
    illusion: bool = False
    seen_by: list[str] = Field(default_factory=list)
    """The heroes who saw the Illusory Wall placed."""
    breach: bool = False
    dug: int = 0

    @property
    def barred(self) -> bool:
        """An Illusory Wall suspends the Barrier beneath it."""
        return self.barrier > 0 and not self.illusion


_BARE = Edge()


def edge_key(cell: Cell, side: int) -> str:
    return "/".join(map(cell_key, sorted((cell, SQUARE.step(cell, side)))))


def on_table(cell: Cell) -> bool:
    """Nothing lies behind the Starting Room."""
    return cell[1] <= 0


def place_name(cell: Cell) -> str:
    x, y = cell
    legs = {"N": -y, "E": x, "W": -x}
    return " ".join(f"{way}{rooms}" for way, rooms in legs.items() if rooms > 0) or "Start"


def crow_distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


class Dungeon(Part):
    tiles: dict[str, Tile] = Field(default_factory=dict)
    """Face-up tiles only: a face-down one counts as an empty space."""
    edges: dict[str, Edge] = Field(default_factory=dict)
    posts: list[str] = Field(default_factory=list)
    asleep: list[str] = Field(default_factory=list)
    """The Guard Posts that can still be activated."""
    treasure: str | None = None
    """The Treasure Room, until it is looted."""
    sold: list[str] = Field(default_factory=list)
    """Item tiles that have left card 69 since it was last refilled."""
    path: list[Cell] = Field(default_factory=list)
    reason: str = ""

    def tile(self, cell: Cell) -> Tile | None:
        return self.tiles.get(cell_key(cell))

    def edge(self, cell: Cell, side: int) -> Edge:
        """For reading; `build_on` gives an edge to change."""
        return self.edges.get(edge_key(cell, side), _BARE) if self.edges else _BARE

    def build_on(self, cell: Cell, side: int) -> Edge:
        return self.edges.setdefault(edge_key(cell, side), Edge())

    def joined(self, cell: Cell, side: int) -> bool:
        """No real wall is in the way. An empty space is open on all sides."""
        beyond = SQUARE.step(cell, side)
        if not on_table(beyond):
            return False
        here, there = self.tile(cell), self.tile(beyond)
        if here and there and here.hall and here.hall == there.hall:
            return True
        doorway = (not here or side in here.doors) and (not there or SQUARE.opposite(side) in there.doors)
        return doorway or self.edge(cell, side).breach

    def connected(self, cell: Cell) -> Iterator[Cell]:
        """The face-up rooms that a doorway leads to."""
        return (there for side, there in SQUARE.around(cell) if self.tile(there) and self.joined(cell, side))

    def prowl(self, cell: Cell) -> Iterator[Cell]:
        """Where a creature thinks it can go: it is fooled by Illusory Walls, and waits at Barriers."""
        return (
            there
            for side, there in SQUARE.around(cell)
            if self.joined(cell, side) and not self.edge(cell, side).illusion
        )

    def bounds(self) -> tuple[int, int, int]:
        """West, east and north limits of all that lies on the table."""
        cells = [cell_of(key) for key in (*self.tiles, *self.posts, self.treasure or cell_key(START))]
        return min(x for x, _ in cells), max(x for x, _ in cells), min(y for _, y in cells)
