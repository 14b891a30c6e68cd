"""Squares, walls and rooms as options that can be tapped on the map."""

from collections.abc import Sequence

from engine.games.axianquest.map.board import CORRIDOR, Board
from engine.games.axianquest.map.passages import Wall
from engine.kit.figures import LABEL_WIDTH
from engine.maps.grid import SQUARE, cell_key, cell_of
from engine.prompts import Cell, Option


def square_option(board: Board, cell: Cell) -> Option:
    return Option(id=cell_key(cell), label=board.name_of(cell), cell=cell)


def route_option(board: Board, path: Sequence[Cell], hint: str = "", weight: float = 1) -> Option:
    words = SQUARE.in_words(path)
    short = words
    for direction in SQUARE.directions:
        short = short.replace(f" {direction}", direction[0].upper())
    label = next(
        one for one in (words, short.replace(",", ""), board.name_of(path[-1])) if len(one) <= LABEL_WIDTH
    )
    return Option(
        id=cell_key(path[-1]), label=label, hint=hint or board.name_of(path[-1]), cell=path[-1], weight=weight
    )


def wall_option(board: Board, wall: Wall, weight: float = 1) -> Option:
    here, there = wall
    side = SQUARE.side_towards(here, there)
    assert side is not None
    area = board.layout.floor[there]
    return Option(
        id=f"{cell_key(here)}/{cell_key(there)}",
        label=f"{board.name_of(here)} {SQUARE.directions[side][0].upper()}",
        hint="To the corridor" if area == CORRIDOR else f"To room {area}",
        cell=here,
        side=side,
        weight=weight,
    )


def wall_of(option_id: str) -> Wall:
    here, there = option_id.split("/")
    return cell_of(here), cell_of(there)


def room_option(board: Board, room: int) -> Option:
    squares = board.layout.squares(room)
    return Option(
        id=str(room),
        label=f"Room {room}",
        hint=f"{len(squares)} squares",
        cell=squares[0],
        area=tuple(squares),
    )
