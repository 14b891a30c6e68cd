from dataclasses import replace

import pytest

from vision.board import TooDark, read_initiative
from vision.board.render import Cube, Light, Placement
from vision.dice import Mount

ORDER = ["blue", "red", "yellow", "black", "orange", "green"]
# The board lies with its black end to the left, so a greater x is nearer the picture's top.
LINE = [Cube(108 - 18 * i, (150, 30, 105, 170, 60, 80)[i], 25 * i, colour) for i, colour in enumerate(ORDER)]


def colours(initiative):
    return [cube.colour for cube in initiative.cubes]


@pytest.mark.parametrize("on_board", [True, False])
def test_cubes_come_north_first(table, reader, on_board):
    picture = table.picture(LINE, board=on_board)
    initiative = read_initiative(picture, expected=ORDER, reader=reader)
    assert (colours(initiative), initiative.sure) == (ORDER, True)
    assert colours(read_initiative(picture, 180, reader=reader)) == ORDER[::-1]
    east_first = ["black", "blue", "yellow", "green", "orange", "red"]
    assert colours(read_initiative(picture, 90, reader=reader)) == east_first


def test_north_does_not_turn_with_the_board(table, reader):
    picture = table.picture(LINE, Placement(turn_deg=180))
    assert colours(read_initiative(picture, expected=ORDER, reader=reader)) == ORDER[::-1]


@pytest.mark.parametrize("on_board", [True, False])
def test_level_cubes_are_a_near_tie(table, reader, on_board):
    cubes = [
        LINE[0],
        LINE[1],
        replace(LINE[2], x_mm=LINE[1].x_mm - 1),
        replace(LINE[3], x_mm=LINE[1].x_mm - 5),
    ]
    initiative = read_initiative(table.picture(cubes, board=on_board), reader=reader)
    assert (initiative.near_ties, initiative.sure) == (((1, 2),), False)


@pytest.mark.parametrize("on_board", [True, False])
@pytest.mark.parametrize(
    "light", [Light(brightness=0.4), Light(tint=(0.6, 0.85, 1.05)), Light(tint=(1.1, 1, 0.8))]
)
def test_another_light_gives_the_same_colours_or_a_question(table, reader, on_board, light):
    initiative = read_initiative(
        table.picture(LINE, light=light, board=on_board), expected=ORDER, reader=reader
    )
    if on_board:
        assert colours(initiative) == ORDER
    named = [colour for colour in colours(initiative) if colour]
    assert len(named) >= 4
    assert named == [colour for colour in ORDER if colour in named]
    assert initiative.sure == (named == ORDER)


def test_missing_doubled_and_stray_cubes_are_questions(table):
    cubes = [LINE[0], replace(LINE[1], colour="blue"), replace(LINE[2], colour="white"), LINE[5]]
    initiative = read_initiative(table.picture(cubes, board=False), expected=["blue", "red", "green"])
    assert colours(initiative) == [None, None, None, "green"]
    assert not initiative.sure
    alone = read_initiative(table.picture(LINE[:1], board=False), expected=["blue", "red"])
    assert (alone.missing, alone.sure) == (("red",), False)


def test_touching_cubes_come_apart_in_the_tray(table):
    cubes = [Cube(70 - 8.1 * i, 100, 0, colour) for i, colour in enumerate(["red", "blue", "yellow"])]
    assert colours(read_initiative(table.picture(cubes, board=False))) == ["red", "blue", "yellow"]


def test_touching_cubes_of_one_colour_are_counted_apart(table):
    cubes = [Cube(70 - 8.1 * i, 100 + 2 * i, 0, "red") for i in range(3)]
    assert colours(read_initiative(table.picture(cubes, board=False), expected=["red"] * 3)) == ["red"] * 3


def test_north_is_the_tables_under_a_camera_that_leans_sideways(table):
    # On the nearer side of the picture, the same distance north takes more pixels.
    cubes = [Cube(115, 20, 0, "red"), Cube(108, 200, 0, "blue")]
    for lean, toward in ((25, 270), (-25, 90)):
        picture = replace(table, camera_tilt_deg=(0, lean)).picture(cubes, board=False)
        mount = Mount(25, toward, table.fov_deg)
        assert colours(read_initiative(picture, expected=["blue", "red"], mount=mount)) == ["red", "blue"]


def test_an_empty_or_dark_tray_gives_no_order(table):
    empty = read_initiative(table.picture(board=False))
    assert (empty.cubes, empty.sure) == ((), False)
    with pytest.raises(TooDark):
        read_initiative(table.picture(LINE, light=Light(brightness=0.05), board=False))
