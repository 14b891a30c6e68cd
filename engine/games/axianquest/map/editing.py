"""Making the map match the table, after a card's effect or a slip."""

from engine.asking import Rule, choose, choose_from
from engine.games.axianquest.figures import figure_option
from engine.games.axianquest.map.board import CORRIDOR, Board
from engine.games.axianquest.map.doorways import place_door
from engine.games.axianquest.map.options import square_option, wall_of, wall_option
from engine.games.axianquest.map.passages import bare_walls
from engine.games.axianquest.map.placing import put
from engine.games.axianquest.map.terrain import Terrain
from engine.games.axianquest.state import Quest
from engine.games.axianquest.steps import step
from engine.games.axianquest.watching import on_the_map
from engine.maps.grid import cell_of
from engine.prompts import Cell

_CHANGES = {
    "figure": "Move a figure",
    "furniture": "Furniture on or off",
    "block": "Block on or off",
    "door": "Add a closed door",
    "shut": "Shut a door",
    "wall": "Remove a door",
}


@step
def edit_map(state: Quest) -> Rule[None]:
    if state.board:
        yield from on_the_map(state, _edit(state, state.board))


def _edit(state: Quest, board: Board) -> Rule[None]:
    change = yield from choose("map/edit", "Change the map", _CHANGES)
    terrain = Terrain(board)
    free = [cell for cell in terrain.floor if terrain.free(cell)]
    if change == "figure" and free and state.figures:
        figure = yield from choose_from("map/edit/figure", "Move whom?", state.figures, figure_option)
        yield from put(board, figure.id, figure.name, free, "Tap its square.")
    elif change == "furniture":
        yield from _toggle(board, board.furniture, [cell for cell in free if terrain.floor[cell] != CORRIDOR])
    elif change == "block":
        yield from _toggle(board, board.blocks, [cell for cell in free if terrain.floor[cell] == CORRIDOR])
    elif change == "door":
        walls = bare_walls(terrain, [cell for cell in terrain.floor if terrain.walkable(cell)])
        yield from place_door(board, "map/edit/door", "Add a closed door", walls, optional=True)
    elif change in ("shut", "wall") and board.doors:
        options = [wall_option(board, door.between) for door in board.doors]
        door = terrain.doors[wall_of((yield from choose(f"map/edit/{change}", "Which door?", options)))]
        door.open = False
        if change == "wall":
            board.doors.remove(door)


def _toggle(board: Board, covered: list[Cell], free: list[Cell]) -> Rule[None]:
    if options := [square_option(board, cell) for cell in (*covered, *free)]:
        cell = cell_of((yield from choose("map/edit/square", "Which square?", options)))
        if cell in covered:
            covered.remove(cell)
        else:
            covered.append(cell)
