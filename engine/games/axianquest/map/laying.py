"""Setting the board on the map."""

from typing import cast

from engine.asking import Rule, choose, choose_from, several
from engine.game import task
from engine.games.axianquest.decks import MAT_ROOMS, MATS, MOST_HEROES
from engine.games.axianquest.map.board import STANDARD, Board, Layout, Role
from engine.games.axianquest.map.doorways import place_door
from engine.games.axianquest.map.options import room_option
from engine.games.axianquest.map.passages import room_door_spots
from engine.games.axianquest.map.placing import put
from engine.games.axianquest.map.terrain import Terrain
from engine.games.axianquest.state import Deal, Quest
from engine.games.axianquest.steps import step
from engine.prompts import Option

STARTING_DOORS = 2


@step
def choose_board(state: Quest) -> Rule[None]:
    kind = yield from choose(
        "map/board",
        "Which board?",
        [
            Option(id="standard", label="Standard (assumed)", hint="26 by 19 squares, 22 rooms"),
            Option(id="mat", label="Another mat", weight=0.1),
        ],
    )
    layout = STANDARD if kind == "standard" else (yield from _mat(state))
    plain = layout.numbers("plain")
    if len(plain) < 2 or not any(len(layout.squares(room)) >= MOST_HEROES for room in plain):
        state.tell(f"A mat needs 2 ordinary rooms, one of {MOST_HEROES} squares or more", tone="warning")
        state.do_next(task(choose_board))
    else:
        state.board = Board(layout=layout)


def _mat(state: Quest) -> Rule[Layout]:
    name = yield from MATS.pick(state, "map/mat", "Which mat?")
    width = yield from MATS.number(state, name, "width")
    height = yield from MATS.number(state, name, "height")
    rooms = []
    for number in range(1, (yield from MATS.number(state, name, "rooms")) + 1):
        card, sizes = f"{name} room {number}", []
        for field in ("column", "row", "width", "height"):
            sizes.append((yield from MAT_ROOMS.number(state, card, field)))
        role = cast(Role, (yield from MAT_ROOMS.word(state, card, "role")))
        rooms.append((sizes[0] - 1, sizes[1] - 1, sizes[2], sizes[3], role))
    return Layout(width=width, height=height, rooms=tuple(rooms))


def deal_rooms(board: Board, deal: Deal) -> Rule[None]:
    layout = board.layout
    if deal.centre:
        board.cards[str(layout.numbers("centre")[0])] = deal.centre
    for room, skull in zip(layout.numbers("small"), deal.small_rooms, strict=True):
        if skull:
            board.cards[str(room)] = 1
    plain = layout.numbers("plain")
    # One room must stay empty for the heroes to start in.
    count = min(deal.plain_rooms, len(plain) - 1)
    rooms = yield from several(
        "map/rooms",
        f"Choose {count} rooms",
        [room_option(board, room) for room in plain],
        fewest=count,
        most=count,
        text=f"Deal {deal.rest} cards face down, {deal.per_room} a room.",
    )
    board.cards |= dict.fromkeys(rooms, deal.per_room)
    if rooms and (last := deal.rest - deal.per_room * (count - 1)) != deal.per_room:
        odd = yield from choose_from(
            "map/rooms/last", f"Which gets {last}?", rooms, lambda room: room_option(board, int(room))
        )
        board.cards[odd] = last


def starting_room(state: Quest, board: Board) -> Rule[None]:
    empty = [room for room in board.layout.numbers() if str(room) not in board.cards]
    roomy = [room for room in empty if len(board.layout.squares(room)) >= len(state.party)]
    start = yield from choose_from(
        "map/start",
        "Starting room",
        roomy or empty,
        lambda room: room_option(board, room),
        text="Put the stairs in it. Other empty rooms are stone.",
    )
    board.explored.append(start)
    for hero in state.party:
        if squares := [cell for cell in board.layout.squares(start) if cell not in board.places.values()]:
            yield from put(board, hero.id, hero.name, squares, "Tap a square of the room.")
    for number in range(1, STARTING_DOORS + 1):
        spots = room_door_spots(Terrain(board), start)
        title = f"Closed door {number} of {STARTING_DOORS}"
        yield from place_door(board, f"map/start/door/{number}", title, spots, optional=False)
