"""A hero's move on the map. Heroes pass each other but not monsters, and stop on a free square."""

from engine.asking import Rule, choose
from engine.games.axianquest.figures import squares_left
from engine.games.axianquest.map.board import Board
from engine.games.axianquest.map.options import route_option
from engine.games.axianquest.map.terrain import Terrain, distances_from
from engine.games.axianquest.state import Quest
from engine.games.axianquest.steps import step
from engine.games.axianquest.watching import ROUTE, on_the_map
from engine.maps.grid import cell_of
from engine.maps.search import Routes
from engine.prompts import Cell


def _landmarks(state: Quest, board: Board, terrain: Terrain) -> dict[Cell, str]:
    marks = {cell: "At a closed door" for door in board.doors if not door.open for cell in door.between}
    for monster in state.monsters_standing:
        if monster.id in board.places:
            marks |= dict.fromkeys(terrain.beside(board.places[monster.id]), f"Beside {monster.name}")
    return {cell: mark for cell, mark in marks.items() if terrain.walkable(cell)}


@step
def walk(state: Quest, hero_id: str) -> Rule[None]:
    board, hero = state.board, state.hero(hero_id)
    if board is None or not hero.standing or not (left := squares_left(state, hero)):
        return
    terrain, here = Terrain(board), board.places[hero_id]
    monsters = {board.places[monster.id] for monster in state.monsters if monster.id in board.places}
    routes = Routes(here, terrain.exits(monsters), limit=left)
    marks = _landmarks(state, board, terrain)
    to_go = distances_from(marks, terrain.exits())
    # Squares at doors and monsters come first, then those on the way to one.
    stops = sorted(
        (cell for cell in routes.distance if terrain.free(cell)), key=lambda cell: to_go.get(cell, 0)
    )
    options = [
        route_option(board, routes.path_to(cell), marks.get(cell, ""), weight=0.2**rank)
        for rank, cell in enumerate(stops)
    ]
    options.append(route_option(board, [here], weight=0.05))
    question = choose(f"map/walk/{hero_id}", f"Move up to {left}", options, text="Tap a square.")
    there = cell_of((yield from on_the_map(state, question, ROUTE, hero_id)))
    state.turn.walked += routes.distance[there]
    state.turn.halted = True
    board.places[hero_id] = there
    board.path, board.reason = routes.path_to(there), f"{hero.name} moves"
