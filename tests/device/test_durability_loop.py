"""Faults inside the loop, none of which may cost a move or tell the players something untrue."""

from config import Settings
from device.loop.daemon import UNDRAWABLE
from device.panel.draw import draw
from engine.prompts import Choose, Number, Option

FIRST = Number(key="first", title="First", low=0, high=9, default=1)
SECOND = Choose(key="second", title="Second", options=(Option(id="a", label="A"), Option(id="b", label="B")))


def test_a_screen_that_cannot_be_drawn_can_be_undone(asking, monkeypatch):
    def faulty(screen, *others, **options):
        if getattr(screen, "title", "") == "Second":
            raise ZeroDivisionError
        return draw(screen, *others, **options)

    monkeypatch.setattr("device.loop.daemon.draw", faulty)
    rig = asking(FIRST, SECOND)
    rig.answer(2)
    rig.restart()
    assert rig.shows(UNDRAWABLE)
    rig.press("undo")
    assert rig.prompt == FIRST


def test_a_listeners_failure_is_not_told_as_the_moves(asking):
    rig, heard = asking(FIRST, SECOND), []
    rig.daemon.on_change += [lambda happened: 1 / 0, heard.extend]
    rig.answer(2)
    assert (rig.screen.title, len(heard), rig.told) == ("Second", 1, [])


def test_undo_while_correcting_leaves_the_menu_and_takes_no_move_back(asking):
    rig = asking(FIRST, SECOND)
    rig.answer(2)
    rig.press("back")
    rig.pick("Correct a roll", "First")
    rig.press("undo")
    assert (rig.state.answers, rig.screen.title) == ([2], "Second")


def test_a_cameras_fault_does_not_move_the_selection_in_a_list(asking):
    rig = asking(SECOND, FIRST)
    rig.press("down")
    rig.daemon.report_fault("camera", "No camera found.")
    rig.wait(0)
    rig.read_on()
    rig.press("ok")
    assert rig.state.answers == ["b"]


def test_first_boot_ends_even_if_the_settings_cannot_be_saved(make_rig, home):
    (home / "settings.toml").write_text("[camera]\nmains_hz = 55\n")
    rig = make_rig(camera=False, settings=Settings())
    rig.press("up", "down", "ok", "back", "undo", "ok")
    assert "camera.mains_hz" in rig.told[-1].text
    rig.read_on()
    assert rig.screen.title == "Tableside"
