import threading
import time
from itertools import pairwise

import numpy as np
import pytest

from device.errors import TablesideError
from device.simulator import KINDS, SimulatedTable, faces_of
from drivers.camera import shrink
from vision.board import BoardReader, learn_board, read_initiative

SIZE = (820, 616)


@pytest.fixture
def table():
    return SimulatedTable(SIZE)


def last_picture(table):
    *_, frame = table.frames()
    return frame.full()


def test_frames_are_a_cameras(table):
    table.throw("d20", [17])
    frames = list(table.frames())
    assert [frame.number for frame in frames] == list(range(len(frames)))
    assert not table.busy
    for frame in frames[::6]:
        assert (frame.small.shape, frame.full().shape) == ((240, 320), (616, 820, 3))
        assert np.abs(frame.small.astype(int) - shrink(frame.full())).mean() < 3
    assert table.read().full() is table.picture()


def test_a_seed_gives_the_same_game():
    tables = [SimulatedTable(SIZE, seed=seed) for seed in (4, 4, 5)]
    first, second, third = (table.throw("d20", 6) for table in tables)
    assert first == second != third
    assert np.array_equal(last_picture(tables[0]), last_picture(tables[1]))


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_can_be_thrown(table, kind):
    empty = last_picture(table)
    faces = table.throw(kind, 3)
    assert set(faces) <= set(faces_of(kind))
    assert table.dice == tuple((kind, face) for face in faces)
    assert not np.array_equal(last_picture(table), empty)
    table.clear()
    assert np.array_equal(last_picture(table), empty)


def test_fifty_dice_fit(table):
    assert len(table.throw("d6", 50)) == len(table.dice) == 50


@pytest.mark.parametrize(
    "mistake",
    [
        lambda table: table.throw("d7"),
        lambda table: table.throw("d6", [7]),
        lambda table: table.throw("d6", 0),
        lambda table: table.throw("d6", 10**9),
        lambda table: table.throw("d6", 2, ["red"]),
        lambda table: table.throw("d6", 1, ["plaid"]),
        lambda table: table.wobble(3),
        lambda table: table.wobble(0, 9),
        lambda table: table.flick(["mauve"]),
        lambda table: table.scatter(["plaid"]),
        lambda table: table.scatter([]),
    ],
)
def test_a_mistake_is_refused_and_changes_nothing(table, mistake):
    table.throw("d6", [3])
    list(table.frames())
    with pytest.raises(TablesideError):
        mistake(table)
    assert (table.dice, table.busy) == ((("d6", 3),), False)


def test_actions_cannot_pile_up_without_end(table):
    with pytest.raises(TablesideError, match="busy"):
        for _ in range(1000):
            table.pass_hand()


def test_flicked_cubes_are_read_where_they_were_sent():
    table = SimulatedTable()
    board = learn_board(table.empty_board(), table.board_corners, table.board_size_mm, table.fov_deg)
    wanted = [("red",), ("orange", "yellow"), ("blue",)]
    for zones in wanted:
        table.flick(zones)
    assert list(table.cubes) == wanted
    assert [cube.zones for cube in BoardReader(board).read(last_picture(table))] == wanted


def test_random_flicks_knock_cubes_on(table):
    boards = [table.flick() for _ in range(12)]
    assert [len(board) for board in boards] == list(range(1, 13))
    assert any(after[:-1] != before for before, after in pairwise(boards))


def test_scattered_cubes_lie_in_the_given_order():
    table, colours = SimulatedTable(), ["blue", "red", "black", "green"]
    table.scatter(colours)
    assert [cube.guess for cube in read_initiative(last_picture(table), expected=colours).cubes] == colours


def test_in_real_time_it_waits_for_each_frame_and_takes_throws_from_other_threads(monkeypatch):
    table, waits = SimulatedTable(SIZE, realtime=True), []
    monkeypatch.setattr(time, "sleep", waits.append)
    players = [
        threading.Thread(target=table.throw, args=("d6", 2), kwargs={"pick_up": False}) for _ in range(3)
    ]
    for player in players:
        player.start()
    while any(player.is_alive() for player in players) or table.busy:
        table.read()
    assert len(table.dice) == 6
    assert 0 < max(waits) <= 1 / 30
