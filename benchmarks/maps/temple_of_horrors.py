"""One pack's move in Temple of Horrors, at its slowest: it detects nobody and seeks a far Guard Post."""

from collections.abc import Callable
from math import isqrt

from engine.games.temple_of_horrors.capacity import place
from engine.games.temple_of_horrors.map.dungeon import Dungeon, Tile
from engine.games.temple_of_horrors.map.prowling import move_pack
from engine.games.temple_of_horrors.state import Temple
from engine.maps.grid import cell_key

TILES_IN_THE_BOX = 72


def prepare(scale: int) -> Callable[[], object]:
    count = TILES_IN_THE_BOX * scale
    width = isqrt(count)
    rooms = [cell_key((at % width, -(at // width))) for at in range(count)]
    tiles = {room: Tile(doors=[0, 1, 2, 3], colour="red") for room in rooms}
    # The post is due north, so that there is no tie to ask about.
    state = Temple(dungeon=Dungeon(tiles=tiles, posts=[rooms[(count - 1) // width * width]]))
    (goblin,) = place(state, rooms[0], "encounter", "goblin", ["minion"])

    def move() -> object:
        goblin.room, goblin.moved, state.agenda = rooms[0], False, []
        assert next(move_pack(state, rooms[0]), None) is None
        return state.take_notices()

    return move
