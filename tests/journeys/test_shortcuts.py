"""The ways from the home menu and the action screen whose presses are promised, in every game."""

from random import Random

import pytest

from device.diagnostics.selfplay.bot import random_answer
from engine.games import TITLES, load_game
from tests.engine.games.infinities.support import FACES

MOST_SET_UP_ANSWERS = 60


@pytest.fixture
def rig(make_rig):
    return make_rig(camera=False)


def go_home(rig):
    rig.press("back")
    rig.pick("Home")
    rig.presses = 0


def set_up(rig, game):
    """Answers at random until the questions about the table are over. Returns those answers."""
    rig.pick("New game", TITLES[game], "Start")
    rng, keys, given = Random(1), load_game(game).table_keys, []
    for _ in range(MOST_SET_UP_ANSWERS):
        if given and not rig.prompt.key.startswith(keys) and not rig.prompt.card:
            break
        value = random_answer(rig.prompt, rng)
        if rig.prompt.key.startswith(keys):
            given.append((rig.prompt.key, value))
        rig.answer(value)
    return given


@pytest.mark.parametrize("game", TITLES)
def test_the_same_table_is_three_presses_from_home(rig, game):
    given, first = set_up(rig, game), rig.play.match_id
    go_home(rig)
    rig.pick("Same table")
    journal = rig.play.match.journal
    repeated = [(move.key, move.value) for move in (journal[at].move for at in range(1, len(journal)))]
    assert rig.presses <= 3 and rig.play.match_id != first
    assert given and all(answer in repeated for answer in given)


def test_a_game_that_was_left_at_its_first_question_is_not_the_last_table(rig):
    set_up(rig, "axianquest")
    played = rig.play.match_id
    for game in TITLES:
        rig.play.start(game)
        assert rig.play.last_table.id == played


@pytest.mark.parametrize("game", TITLES)
def test_just_the_dice_is_ready_to_throw_within_five_presses_and_keeps_its_numbers(rig, game):
    # The rulebook does not give this die's faces, so its owner has described them once.
    rig.remember("infinities", {"action-die": FACES})
    # The dearest way: a game to continue heads the home menu, and the one wanted is furthest in the list.
    set_up(rig, list(TITLES)[list(TITLES).index(game) - 2])
    unfinished = rig.play.match_id
    go_home(rig)
    rig.pick("Just the dice", TITLES[game])
    assert rig.presses <= 5 and rig.prompt.on_throw

    if rig.prompt.key == "dice/kind":
        rig.press("ok")
    rig.press("down", "ok", "up", "ok")
    numbers = rig.screen.text
    go_home(rig)
    rig.pick("Continue")
    assert rig.play.match_id == unfinished
    rig.restart()
    go_home(rig)
    rig.pick("Just the dice", TITLES[game])
    assert rig.screen.text == numbers


def test_just_the_dice_judges_throw_after_throw_with_no_press(make_rig):
    rig = make_rig()
    rig.pick("Just the dice", "Dungeons of Infinity")
    before, verdicts = rig.presses, []
    for face in (1, 20, 1):
        rig.roll(face)
        verdicts.append(rig.outcome[0].verdict)
    assert (verdicts, rig.presses) == (["HIT", "MISS", "HIT"], before)


def test_losing_two_health_takes_four_presses_even_under_an_outcome(rig):
    rig.pick("New game", "Dungeons of Infinity", "Practice")
    rig.press("ok")
    rig.answer(20)
    health = rig.state.heroes[0].health
    rig.press("back", "ok", "down", "ok")
    assert (rig.state.heroes[0].health, rig.prompt.type) == (health - 2, "choose")
