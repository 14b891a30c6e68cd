"""What is kept of a game, and how its end is shown."""

import pytest

from device.panel.draw import page_count
from device.panel.menus.ending import recap_screen
from device.panel.panel import BEAT_S
from device.panel.screens import TableScreen
from device.recap import HeroRecap, Recap, recap_of
from engine.state import Ending, GameState
from engine.testing import journal_at


@pytest.fixture
def ended(make_rig):
    """A hit and a miss at 70% each, and then a retreat."""
    rig = make_rig(camera=False)
    rig.pick("New game", "Dungeons", "Practice")
    rig.answer("attack", 7, "attack", 19, "retreat")
    while rig.prompt:
        rig.answer(20 if rig.prompt.type == "roll" else rig.prompt.options[0].id)
    return rig


def test_the_recap_follows_the_last_outcome_unasked_and_ok_still_leads_home(ended):
    assert ended.screen.items[:2] == ("Home", "Recap")
    ended.wait(5 * BEAT_S)
    damage = str(ended.state.tallies["Thief"].damage)
    headings = ("Worst", "Best", "Dmg", "Luck")
    assert ended.shows(TableScreen("Retreated", headings, (("Thief", "19", "7", damage, "-0.4"),)))
    ended.press("ok")
    assert ended.screen.title == "Tableside"


def test_the_ending_names_the_way_back(ended):
    ended.pick("Undo: F")
    assert ended.prompt


def test_undo_works_at_the_recap(ended):
    ended.pick("Recap")
    ended.press("undo")
    assert ended.prompt


def test_a_restart_shows_an_ending_until_the_players_have_left_it(ended):
    ended.restart()
    assert ended.screen.title == "Retreated"
    ended.pick("Home")
    ended.restart()
    assert ended.screen.title == "Tableside"


def test_a_practice_fight_is_kept_and_can_be_named(ended):
    ended.pick("Home", "Saved games", "1 Practice: Dungeons", "Name it")
    ended.spell("al")
    ended.pick("New game", "Dungeons", "Practice")
    assert [(one.id, one.name) for one in ended.play.store.matches.saved()] == [(2, ""), (1, "Al")]


def test_five_heroes_fit_one_screen():
    heroes = (HeroRecap("Wave Warper", 123, 20, 20, 3, 13.5, "-10.5"),) * 5
    assert page_count(recap_screen(Recap("Victory", "", heroes, whole=True))) == 1


def test_a_game_from_before_the_tallies_says_that_its_recap_is_partial():
    (entry,) = journal_at(GameState()).entries
    journal = journal_at(GameState())
    journal.entries = [entry.model_copy(update={"snapshot": "{}"})]
    assert recap_of(journal) is None
    journal.entries.append(entry.model_copy(update={"ending": Ending(title="Won")}))
    assert recap_of(journal) == Recap("Won", "", (), whole=False)
