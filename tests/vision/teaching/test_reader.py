from dataclasses import replace

import cv2
import numpy as np
import pytest

from device.simulator import SYMBOL_FACES, SimulatedTable
from vision.dice import DiceReader
from vision.render import Camera, Die, Style, draw_die
from vision.teaching import TableReader, TaughtDice

SIZE = (1232, 924)


class Misreader(DiceReader):
    """The real reader, with a fault that a correction should mend."""

    mistakes = ()
    doubt = "unclear"

    def value_on_top(self, *arguments):
        value = super().value_on_top(*arguments)
        return dict(self.mistakes).get(value, value)

    def read_found(self, pictures, found, expect=None):
        dice = super().read_found(pictures, found, expect)
        wrong = dict(self.mistakes)
        return [replace(d, value=wrong[d.value], doubt=self.doubt) if d.value in wrong else d for d in dice]


@pytest.fixture
def taught(tmp_path):
    return TaughtDice(tmp_path / "dice")


@pytest.fixture
def standard():
    return Misreader(62.2)


@pytest.fixture
def reader(standard, taught):
    return TableReader(standard, taught)


@pytest.fixture
def table():
    return SimulatedTable(SIZE)


def teach(taught, table, kind, without=None):
    for face, picture in table.examples(kind):
        if face != without:
            taught.add(kind, face, picture)


def thrown(table, *arguments):
    table.throw(*arguments)
    *_, last = table.frames()
    return last.full()


def told(dice):
    return [(die.kind, die.value, die.sure) for die in dice]


@pytest.mark.parametrize("kind", SYMBOL_FACES)
@pytest.mark.parametrize("expected", [True, False])
def test_taught_dice_are_read_whether_expected_or_not(reader, taught, table, kind, expected):
    for name in SYMBOL_FACES:
        teach(taught, table, name)
    faces = (SYMBOL_FACES[kind] * 2)[:6]
    dice = reader.read(thrown(table, kind, faces), kind if expected else None)
    assert told(dice) == [(kind, face, True) for face in faces]


def test_dim_warm_light_changes_nothing(reader, taught, table):
    teach(taught, table, "action")
    picture = (thrown(table, "action", list("FEDCBA")) * np.array([0.35, 0.5, 0.65])).astype(np.uint8)
    assert told(reader.read(picture, "action")) == [("action", face, True) for face in "FEDCBA"]


def test_a_face_that_was_not_taught_is_never_sure(reader, taught, table):
    for face in "ABCDEF":
        taught.forget("action")
        teach(taught, table, "action", without=face)
        assert [die.sure for die in reader.read(thrown(table, "action", [face] * 2), "action")] == [False] * 2


def test_another_die_is_not_taken_for_the_expected_one(reader, taught, table):
    for name in SYMBOL_FACES:
        teach(taught, table, name)
    assert told(reader.read(thrown(table, "d6", range(1, 7)), "skull")) == [
        ("d6", n, True) for n in range(1, 7)
    ]
    assert told(reader.read(thrown(table, "action", ["B"]), "skull")) == [("action", "B", True)]


def test_faces_that_differ_only_in_ink_colour(reader, taught):
    spot = cv2.circle(np.zeros((100, 100), np.uint8), (50, 50), 25, 255, -1)
    inks = {"red": (40, 40, 200), "blue": (200, 70, 30), "green": (50, 150, 40)}

    def close_up(ink, spin):
        picture = np.full((120, 120, 3), 80, np.uint8)
        die = Die("d6", 1, spin_deg=spin, style=Style((225, 225, 225), ink), art=[spot] * 6)
        draw_die(picture, Camera(1100, (60, 60)), die)
        return picture

    for name, ink in inks.items():
        taught.add("colours", name, close_up(ink, 10))
    dice = [reader.read_crop(close_up(ink, 55), "colours")[0] for ink in inks.values()]
    assert told(dice) == [("colours", name, True) for name in inks]


def correct(reader, taught, table, kind, face):
    picture = thrown(table, kind, [face])
    return taught.add(kind, face, picture, reader.read(picture)[0].box)


def test_a_correction_mends_the_guess_and_undoing_it_forgets(reader, standard, taught, table):
    standard.mistakes = {18: 16}
    example_id = correct(reader, taught, table, "d20", 18)
    again = thrown(table, "d20", [18])
    assert told(reader.read(again, "d20")) == [("d20", 18, False)]
    taught.remove(example_id)
    assert told(reader.read(again, "d20")) == [("d20", 16, False)]


def test_corrections_of_both_faces_settle_the_doubt(reader, standard, taught, table):
    standard.mistakes = {12: 17}
    for face in (12, 17):
        correct(reader, taught, table, "d20", face)
    assert told(reader.read(thrown(table, "d20", [12]), "d20")) == [("d20", 12, True)]


def test_a_correction_turns_a_sure_mistake_into_a_question(reader, standard, taught, table):
    standard.mistakes, standard.doubt = {5: 4}, None
    correct(reader, taught, table, "d6", 5)
    assert told(reader.read(thrown(table, "d6", [5]), "d6")) == [("d6", 5, False)]


def test_corrections_spoil_no_other_face(reader, standard, taught, table):
    for face in (18, 8, 6, 1, 13):
        correct(reader, taught, table, "d20", face)
    for faces in (range(1, 8), range(8, 15), range(15, 21)):
        picture = thrown(table, "d20", faces)
        for before, after in zip(standard.read(picture), reader.read(picture, "d20"), strict=True):
            assert after == before or not before.sure
