"""The board as a picture's plain data."""

from functools import lru_cache

from engine.games.axianquest.map.board import CORRIDOR, Board, Layout
from engine.games.axianquest.map.terrain import Terrain
from engine.games.axianquest.state import Monster, Quest
from engine.maps.grid import SQUARE
from engine.prompts import Cell
from engine.view import MapCell, MapView, Side, Token

_KEY = {"green": "Start", "purple": "Cards face down", "yellow": "Explored", "brown": "Furniture"}


def _initials(name: str) -> str:
    number = name.rpartition(" ")[2]
    return f"{name[: max(1, 3 - len(number))]}{number}"[:3] if number.isdigit() else name[:2]


def _side(terrain: Terrain, here: Cell, there: Cell) -> Side:
    if door := terrain.doors.get((here, there)):
        return "door" if door.open else "secret" if door.secret else "closed"
    return "open" if terrain.no_wall(here, there) else "wall"


def _sides(terrain: Terrain, cell: Cell) -> tuple[Side, ...]:
    return tuple(_side(terrain, cell, there) for _, there in SQUARE.around(cell))


@lru_cache(maxsize=4)
def _printed_sides(layout: Layout) -> dict[Cell, tuple[Side, ...]]:
    bare = Terrain(Board(layout=layout))
    return {cell: _sides(bare, cell) for cell in bare.floor}


# The picture is made after every move, and few of its hundreds of squares differ from the last.
_map_cell = lru_cache(maxsize=2048)(MapCell)


def _look(board: Board, area: int) -> tuple[str | None, str]:
    """An area's colour and note."""
    if area == CORRIDOR:
        return None, ""
    if str(area) in board.cards:
        return "purple", f"Room {area}, cards face down: {board.cards[str(area)]}"
    if area in board.explored:
        return ("green", "Starting room") if area == board.explored[0] else ("yellow", f"Room {area}")
    return "grey", "Solid stone" if board.explored else f"Room {area}"


def map_view(state: Quest, board: Board) -> MapView:
    terrain, layout = Terrain(board), board.layout
    tokens = {
        board.places[figure.id]: Token(
            label=_initials(figure.name), name=figure.name, hostile=isinstance(figure, Monster)
        )
        for figure in state.figures
        if figure.id in board.places
    }
    looks = {area: _look(board, area) for area in (CORRIDOR, *layout.numbers())}
    covered = dict.fromkeys(board.blocks, ("black", "Block")) | dict.fromkeys(
        board.furniture, ("brown", "Furniture")
    )
    labels = {layout.squares(room)[0]: str(room) for room in layout.numbers()}
    sides = _printed_sides(layout) | {cell: _sides(terrain, cell) for cell, _ in terrain.doors}
    cells = []
    for cell, area in terrain.floor.items():
        colour, note = covered.get(cell) or looks[area]
        cells.append(
            _map_cell(
                cell=cell,
                sides=sides[cell],
                label=labels.get(cell, ""),
                colour=colour,
                note=note,
                tokens=(tokens[cell],) if cell in tokens else (),
            )
        )
    return MapView(grid="square", cells=tuple(cells), path=tuple(board.path), reason=board.reason, key=_KEY)
