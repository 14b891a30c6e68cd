"""Placing doors and blocks on the map."""

from engine.asking import Rule, choose
from engine.games.axianquest.map import passages
from engine.games.axianquest.map.board import Board, Door
from engine.games.axianquest.map.options import square_option, wall_of, wall_option
from engine.games.axianquest.map.passages import Wall
from engine.games.axianquest.map.terrain import Terrain
from engine.maps.grid import SQUARE, cell_of
from engine.prompts import Cell, Option

NO_DOOR = "none"


def place_door(board: Board, key: str, title: str, spots: list[Wall], *, optional: bool) -> Rule[Wall | None]:
    if not spots:
        return None
    refusal = Option(
        id=NO_DOOR,
        label="No door",
        warning="" if optional else "A door must be placed",
        weight=len(spots) / 2,
    )
    options = [wall_option(board, spot) for spot in spots]
    chosen = yield from choose(
        key, title, [refusal, *options] if optional else [*options, refusal], text="Tap its wall on the map."
    )
    if chosen == NO_DOOR:
        return None
    board.doors.append(Door(between=wall_of(chosen)))
    return wall_of(chosen)


def door_from_room(board: Board, inside: Cell) -> Rule[None]:
    terrain = Terrain(board)
    room = terrain.floor[inside]
    spots, optional = passages.room_door_spots(terrain, room), passages.all_rooms_reachable(terrain, inside)
    yield from place_door(board, f"map/door/{room}", "Place a closed door", spots, optional=optional)


def doors_along_corridor(board: Board, start: Cell) -> Rule[list[Cell]]:
    """Places one or two doors and a block for each. Returns the corridor square at each door."""
    fronts: list[Cell] = []
    optional = passages.all_rooms_reachable(Terrain(board), start)
    for number in (1, 2):
        spots = passages.corridor_door_spots(Terrain(board), start)
        wall = yield from place_door(
            board,
            f"map/corridor/door/{number}",
            f"Corridor door {number}",
            spots,
            optional=optional or number > 1,
        )
        if wall is None:
            break
        fronts.append(wall[0])
    for number in range(1, len(fronts) + 1):
        if squares := passages.block_spots(Terrain(board), start, fronts):
            options = [square_option(board, square) for square in squares]
            chosen = yield from choose(
                f"map/corridor/block/{number}",
                f"Place block {number}",
                options,
                text="Tap a corridor square.",
            )
            board.blocks.append(cell_of(chosen))
    return fronts


def secret_door(board: Board, hero: Cell) -> Rule[bool]:
    """Places one if the searcher is stuck. It may also lead through a block, which is then taken away."""
    terrain = Terrain(board)
    if not passages.secret_door_exists(terrain, hero):
        return False
    within = passages.reachable(terrain, hero)
    walls = sorted(passages.bare_walls(terrain, within), key=lambda wall: wall[1] in within)
    options = [wall_option(board, wall, weight=0 if wall[1] in within else 1) for wall in walls]
    options += [
        square_option(board, block).model_copy(update={"hint": "Through the block"})
        for block in board.blocks
        if any(cell in within for _, cell in SQUARE.around(block))
    ]
    chosen = yield from choose(
        "map/secret",
        "Secret door found",
        [*options, Option(id=NO_DOOR, label="Leave it", weight=0)],
        text="There is no other way. Tap where it goes.",
    )
    if "/" in chosen:
        board.doors.append(Door(between=wall_of(chosen), secret=True))
    elif chosen != NO_DOOR:
        board.blocks.remove(cell_of(chosen))
    return True
