"""Putting figures and furniture on the map."""

from engine.asking import Rule, choose, several
from engine.games.axianquest.map.board import CORRIDOR, Board
from engine.games.axianquest.map.options import square_option
from engine.games.axianquest.map.terrain import Terrain
from engine.games.axianquest.state import Quest
from engine.games.axianquest.steps import step
from engine.games.axianquest.watching import on_the_map
from engine.maps.grid import cell_of
from engine.maps.search import Routes
from engine.prompts import Cell

MOST_FURNITURE_SQUARES = 6


def room_squares(terrain: Terrain, inside_door: Cell) -> list[Cell]:
    """Anywhere in the room but in front of the hero."""
    squares = terrain.board.layout.squares(terrain.floor[inside_door])
    return [cell for cell in squares if terrain.free(cell) and cell != inside_door]


def nearest_free(terrain: Terrain, near: Cell) -> list[Cell]:
    """In the same room or corridor."""
    routes = Routes(near, terrain.exits())
    area = terrain.floor[near]
    return routes.nearest(
        cell for cell in routes.distance if terrain.free(cell) and terrain.floor[cell] == area
    )


def _squares(terrain: Terrain, room_of: str | None, near: str | None) -> tuple[list[Cell], str]:
    board = terrain.board
    if near and (squares := nearest_free(terrain, cell_of(near))):
        return squares, "As close as it can get."
    if room_of:
        if squares := room_squares(terrain, cell_of(room_of)):
            return squares, "Tap a square of the room."
        if squares := [cell for cell in board.layout.squares(board.explored[0]) if terrain.free(cell)]:
            return squares, "The room is full: use the starting room."
    areas = [*reversed(board.explored), CORRIDOR]
    squares = [cell for area in areas for cell in board.layout.squares(area) if terrain.free(cell)]
    return squares or [cell for cell in terrain.floor if cell not in terrain.occupied], "Tap its square."


def put(board: Board, figure_id: str, name: str, squares: list[Cell], text: str) -> Rule[None]:
    options = [square_option(board, square) for square in squares]
    chosen = yield from choose(f"map/place/{figure_id}", f"Place {name}", options, text=text)
    board.places[figure_id] = cell_of(chosen)


@step
def place_figure(
    state: Quest, figure_id: str, room_of: str | None = None, near: str | None = None
) -> Rule[None]:
    """In the room that has the square `room_of`, or as close as possible to `near`, or anywhere."""
    board, figure = state.board, state.figure(figure_id)
    if board and figure:
        placing = put(board, figure_id, figure.name, *_squares(Terrain(board), room_of, near))
        yield from on_the_map(state, placing, figure_id)


@step
def place_furniture(state: Quest, inside_door: str | None) -> Rule[None]:
    board = state.board
    if board is None or inside_door is None:
        return
    terrain = Terrain(board)
    elsewhere = [
        cell for room in board.cards for cell in board.layout.squares(int(room)) if terrain.in_dungeon(cell)
    ]
    options = [square_option(board, cell) for cell in room_squares(terrain, cell_of(inside_door))]
    options += [
        square_option(board, cell).model_copy(
            update={"hint": "Only if this room is too small", "weight": 0.01}
        )
        for cell in elsewhere
        if not any(cell in door.between for door in board.doors)
    ]
    question = several(
        "map/furniture", "Furniture", options, most=MOST_FURNITURE_SQUARES, text="Tap its squares."
    )
    board.furniture += map(cell_of, (yield from on_the_map(state, question)))
