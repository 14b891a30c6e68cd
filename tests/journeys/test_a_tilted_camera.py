"""The daemon learns its tilt, keeps it, and notices a knock."""

import pytest

from device.camera.mount_file import load_mount, save_mount
from device.simulator import SimulatedTable, faces_of
from engine.dice import D20
from engine.prompts import Roll
from tests.device.drill import begin, drill
from vision.dice import Mount

TILT = (36.0, 20.0)
ROLLS = [Roll(key=f"roll/{n}", title=f"Roll {n}", die=D20) for n in range(8)]


@pytest.fixture
def rig(make_rig):
    rig = make_rig()
    rig.table = SimulatedTable(tilt=TILT)
    return rig


def test_an_owner_who_upgrades_is_asked_once_for_throws(rig, monkeypatch):
    rig.film()
    begin(rig, monkeypatch, drill(*ROLLS))
    assert rig.screen.title == "Camera's tilt"
    rig.throw("d6", [2, 5, 3, 6])
    assert rig.screen.title.startswith("Tilt 3")
    assert load_mount(rig.home.mount).apart_deg(Mount(*TILT)) < 5
    rig.press("ok")
    rig.throw("d20", [17])
    assert rig.screen.title == "Roll 1"
    rig.restart()
    rig.film()
    rig.answer(4)
    assert rig.screen.title == "Roll 2"


def test_if_that_is_skipped_it_asks_about_dice_and_not_again_for_throws(rig, monkeypatch):
    rig.film()
    begin(rig, monkeypatch, drill(*ROLLS)).press("ok")
    rig.restart()
    rig.throw("d20", [17])
    assert (rig.prompt.title, rig.appliance.reader.reading.doubt is not None) == ("Roll 0", True)


def test_a_knock_is_noticed_and_the_last_rolls_are_offered_for_correction(rig, monkeypatch):
    save_mount(rig.home.mount, Mount(*TILT))
    begin(rig, monkeypatch, drill(*ROLLS))
    for face in (3, 12, 8):
        rig.roll(face)
    rig.table.knock_stand((25.0, 200.0))
    rig.film()
    assert rig.prompt.title == "Roll 3"
    for face in (19, 5, 14):
        if rig.screen.title != "The camera moved":
            rig.roll(face)
    assert rig.screen.title == "The camera moved"
    assert any(item.label.startswith("8: Roll 2") for item in rig.widget.items)
    rig.pick("They are right")
    rig.throw("d6", [1, 2, 4, 6])
    assert "camera stand" not in rig.appliance.faults
    assert load_mount(rig.home.mount).apart_deg(Mount(25, 200)) < 6


def test_past_45_degrees_it_says_to_move_the_camera(rig):
    rig.table = SimulatedTable(tilt=(56.0, 0.0))
    for _ in range(3):
        rig.throw("d20", 4)
    assert "45 is the most" in rig.appliance.faults["camera stand"]


def test_a_die_taught_under_one_tilt_is_read_under_another(rig):
    def throw(face):
        rig.throw("skull", [face])
        return rig.appliance.watcher.last_read[1].dice[0]

    watcher = rig.appliance.watcher
    rig.throw("d6", [1, 2, 4, 6])
    faces = list(dict.fromkeys(faces_of("skull")))
    for face in faces * 2:
        die = watcher.picture_of(throw(face).picture)
        watcher.taught.add("skull", face, die.picture, die.box, lean=die.lean)
    rig.table.knock_stand((30.0, 190.0))
    rig.throw("d6", [1, 2, 4, 6])
    rig.throw("d6", [3, 5, 2, 2])
    assert [throw(face).reading.value for face in faces] == faces
