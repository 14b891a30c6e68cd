"""Cubes from the simulated table's frames to an answer."""

import pytest

from engine.prompts import Cubes, Option, Order
from tests.device.drill import begin, drill
from vision.board import ZONES

FLICK = Cubes(key="flick", title="Flick", zones=tuple(dict.fromkeys((*ZONES, "off"))), most=4)
COLOURS = ("red", "blue", "yellow", "black")
INITIATIVE = Order(
    key="order",
    title="Order",
    options=tuple(Option(id=one, label=one, colour=one) for one in COLOURS),
    by_cubes=True,
)


@pytest.fixture
def flicking(rig, monkeypatch):
    rig.learn_board()
    return begin(rig, monkeypatch, drill(FLICK, FLICK))


def test_the_score_runs_and_only_ok_commits_it(flicking):
    flicking.flick(["black"], ["orange", "yellow"])
    flicking.wait(600)
    assert (flicking.screen.big, flicking.state.answers) == ("2 dmg", [])
    flicking.press("ok")
    assert flicking.state.answers == [[["black"], ["orange", "yellow"]]]


def test_the_last_players_cubes_are_not_scored_again_unasked(flicking):
    flicking.flick(["red"])
    flicking.press("ok")
    flicking.table.wait(2)
    flicking.film()
    flicking.press("ok")
    assert (flicking.screen.title, len(flicking.state.answers)) == ("No flick seen", 1)


def flick_more(rig, *cubes, colour="white"):
    rig.look_again()
    for zones in cubes:
        rig.table.flick(zones, colour)
    rig.film()


def test_leftovers_are_named_and_do_not_count(flicking):
    flicking.flick(["red"])
    flicking.press("ok")
    flick_more(flicking, ["green"])
    assert (flicking.screen.big, flicking.screen.working) == ("1 dmg", "Clear old: red")
    flicking.press("ok")
    assert flicking.state.answers == [[["red"]], [["green"]]]


def test_initiative_cubes_left_on_the_board_do_not_count_in_an_attack(rig, monkeypatch):
    rig.learn_board()
    begin(rig, monkeypatch, drill(INITIATIVE, FLICK)).scatter(COLOURS)
    flick_more(rig, ["black"])
    assert rig.screen.working == "Clear 4 old cubes"
    rig.press("ok")
    assert rig.state.answers == [list(COLOURS), [["black"]]]


def test_flicks_still_count_after_a_visit_to_the_menu(flicking):
    flicking.flick(["red"])
    flicking.press("back", "back")
    flick_more(flicking, ["green"])
    flicking.press("ok")
    assert flicking.state.answers == [[["red"], ["green"]]]


def test_a_passing_hand_does_not_make_the_last_initiative_the_next(rig, monkeypatch):
    begin(rig, monkeypatch, drill(INITIATIVE, INITIATIVE)).scatter(COLOURS)
    rig.look_again()
    rig.table.pass_hand()
    rig.film()
    assert len(rig.state.answers) == 1
    rig.scatter(COLOURS[::-1])
    assert rig.state.answers == [list(COLOURS), list(COLOURS[::-1])]


def test_nothing_is_committed_in_the_dark(flicking):
    flicking.flick(["red"])
    flicking.table.lights(False)
    flicking.film()
    flicking.press("ok")
    assert (flicking.screen.footer, flicking.state.answers) == ("Too dark to read", [])


def test_initiative_cubes_are_read_north_to_south(rig, monkeypatch):
    begin(rig, monkeypatch, drill(INITIATIVE)).scatter(["yellow", "black", "red", "blue"])
    assert (rig.state.answers, rig.presses) == ([["yellow", "black", "red", "blue"]], 0)


def test_the_board_is_learnt_from_the_oled_when_first_needed(rig, monkeypatch):
    rig.table.lay_board()
    begin(rig, monkeypatch, drill(FLICK)).pick("Learn it")
    rig.film()
    rig.table.wait(12)
    rig.film()
    rig.press("ok", "ok")
    rig.table.flick(["green"])
    rig.table.wait(12)
    rig.film()
    rig.press("ok")
    assert rig.screen.text.startswith("Zones right?")
    rig.press("ok")
    assert rig.appliance.watcher.board_reader.board.size_mm == pytest.approx((120, 220), rel=0.03)
    rig.flick(["green"])
    rig.press("ok")
    assert rig.state.answers == [[["green"]]]
