"""An outcome shares the OLED with the next prompt."""

import pytest

from device.panel.canvas import first_row, wrapped
from device.panel.draw import draw
from device.panel.draw_outcome import text_pages
from device.panel.screens import ListScreen, OutcomeScreen, VerdictScreen
from engine.prompts import Choose, Number, Option
from tests.device.drill import begin, drill
from tests.engine import duel

ACTION = ListScreen(
    "Sorceress: 4 AP", ("Attack F1 Archer", "End"), 0, "You 9/10, foe 2/4", None, "Throw d20", "<=14 70%"
)


@pytest.fixture
def missed(make_rig, monkeypatch):
    rig = begin(make_rig(camera=False), monkeypatch, duel.GAME)
    rig.answer("Monster 1", "strike", 20)
    return rig


def test_it_stays_above_the_next_prompt_and_the_next_press_acts_at_once(missed):
    missed.wait(600)
    assert missed.daemon.panel.screen == OutcomeScreen(
        (VerdictScreen("20", "MISS", ("0 wounds",)),), missed.screen
    )
    assert missed.screen.title == "Round 2" and missed.shows(missed.screen)
    missed.press("ok")
    assert (missed.prompt.key, missed.outcome) == ("strike/2", ())


def test_moving_the_cursor_is_such_a_press_and_brings_the_whole_list(missed):
    missed.press("down")
    assert (missed.daemon.panel.screen.selected, missed.outcome) == (1, ())


def test_back_shows_the_working_above_the_table_menu(missed):
    missed.press("back")
    shown = missed.daemon.panel.screen
    assert (shown.told[0].lines, "Log" in shown.then.items) == (("0 wounds", "12, rolled 20"), True)
    missed.press("back")
    assert missed.daemon.panel.screen.title == "Round 2"


def test_a_verdict_both_healths_and_the_next_odds_fit_one_page():
    told = VerdictScreen("16", "KILL", ("Skeleton Archer dies, +1 XP. Move up",))
    assert text_pages(OutcomeScreen((told,), ACTION)) == (1, 1)


def test_a_long_outcome_turns_its_pages_while_the_prompt_stays():
    screen = OutcomeScreen(tuple(VerdictScreen("", "", (f"Something number {n}",)) for n in range(6)), ACTION)
    first, second = draw(screen, 0), draw(screen, 1)
    assert text_pages(screen) == (2, 1) and first != second
    assert first.crop((0, 28, 128, 64)) == second.crop((0, 28, 128, 64))


def test_what_the_last_move_of_a_game_assumed_can_still_be_asked(make_rig, monkeypatch):
    thrown = Number(key="thrown", title="Cubes thrown", low=0, high=9, default=4, assume="Other count")
    asked = Number(key="asked", title="Asked", low=0, high=9, default=1)
    rig = begin(make_rig(camera=False), monkeypatch, drill(asked, thrown))
    rig.answer(1)
    assert rig.state.ending
    rig.press("up", "ok")
    assert (rig.prompt.key, rig.outcome) == ("thrown", ())


def test_a_choice_that_is_asked_after_all_starts_on_another_answer(make_rig, monkeypatch):
    options = tuple(Option(id=name, label=name) for name in ("Same", "Change"))
    assumed = Choose(key="line-up", title="Line-up", options=options, default="Same", assume="Other line-up")
    asked = Number(key="asked", title="Asked", low=0, high=9, default=1)
    rig = begin(make_rig(camera=False), monkeypatch, drill(asked, assumed))
    rig.answer(1)
    rig.press("up", "ok")
    assert rig.screen.items[rig.screen.selected] == "Change"


def test_a_change_of_a_number_is_not_split_between_rows():
    assert wrapped(["Barbarian Health 14 -> 12"]) == ["Barbarian Health", "14 -> 12"]
    assert first_row("Barbarian finds it", 8) == ("", "Barbarian finds it")
