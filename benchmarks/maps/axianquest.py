"""A melee monster's move across standard boards laid side by side, with every room explored."""

from collections.abc import Callable

from engine.games.axianquest.map.board import STANDARD, Board, Door, Layout
from engine.games.axianquest.map.tactics import Tactics
from engine.games.axianquest.map.terrain import Terrain


def prepare(scale: int) -> Callable[[], object]:
    rooms = tuple(
        (left + copy * STANDARD.width, top, width, height, role)
        for copy in range(scale)
        for left, top, width, height, role in STANDARD.rooms
    )
    layout = Layout(width=STANDARD.width * scale, height=STANDARD.height, rooms=rooms)
    heroes = {f"h{number}": (layout.width - 1 - 2 * number, layout.height - 1) for number in range(4)}
    board = Board(
        layout=layout,
        explored=layout.numbers(),
        doors=[Door(between=((left, top), (left, top - 1)), open=True) for left, top, *_ in rooms],
        places={**heroes, "m1": (0, 0)},
    )

    def move() -> object:
        tactics = Tactics(Terrain(board), board.places["m1"], heroes, 8, "nothing")
        return tactics.path_to(tactics.approaches(tactics.melee_targets()[0])[0])

    return move
