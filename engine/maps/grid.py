"""Square and hex grids. x grows to the east and y to the south; sides are numbered clockwise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from engine.prompts import Cell


@dataclass(frozen=True)
class Grid:
    directions: tuple[str, ...]
    offsets: tuple[Cell, ...]

    @property
    def sides(self) -> range:
        return range(len(self.offsets))

    def step(self, cell: Cell, side: int) -> Cell:
        return cell[0] + self.offsets[side][0], cell[1] + self.offsets[side][1]

    def opposite(self, side: int) -> int:
        return (side + len(self.offsets) // 2) % len(self.offsets)

    def around(self, cell: Cell) -> Iterator[tuple[int, Cell]]:
        return ((side, self.step(cell, side)) for side in self.sides)

    def side_towards(self, cell: Cell, neighbour: Cell) -> int | None:
        return next((side for side, other in self.around(cell) if other == neighbour), None)

    def in_words(self, path: Sequence[Cell]) -> str:
        """For the OLED: "2 east, 1 north". A step between cells that do not touch is a jump."""
        sides = [self.side_towards(here, there) for here, there in pairwise(path)]
        legs = (
            "jump" if side is None else f"{len(list(steps))} {self.directions[side]}"
            for side, steps in groupby(sides)
        )
        return ", ".join(legs) or "stays"


SQUARE = Grid(("north", "east", "south", "west"), ((0, -1), (1, 0), (0, 1), (-1, 0)))
# Flat-topped hexes in axial coordinates: each column to the east sits half a hex further south.
HEX = Grid(
    ("north", "north-east", "south-east", "south", "south-west", "north-west"),
    ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)),
)


def cell_key(cell: Cell) -> str:
    """A cell as a key of the state's dictionaries, or as an option's id."""
    return f"{cell[0]},{cell[1]}"


def cell_of(key: str) -> Cell:
    x, y = key.split(",")
    return int(x), int(y)
