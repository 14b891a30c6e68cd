from dataclasses import replace
from random import Random

import pytest

from device.diagnostics.selfplay.games import play_game, play_games
from engine.asking import number, yes_no
from engine.errors import RefusalError, StalePromptError
from engine.game import Interruption, Steps, task
from engine.journal import MemoryJournal
from engine.library import MemoryLibrary
from engine.match import STEP_RESTARTED, Match
from engine.prompts import CardRef
from engine.state import Ending
from engine.testing import Table
from tests.engine.duel import GAME, MONSTERS, Duel

ORC = {"monsters": {"Orc": {"health": 2}}}
ORC_HEALTH = CardRef(deck="monsters", name="Orc", field="health")


def with_steps(*functions, **changes):
    steps = Steps()
    for function in (
        *functions,
        *(one for one in GAME.steps.by_name.values() if one.__name__ not in [f.__name__ for f in functions]),
    ):
        steps(function)
    return replace(GAME, steps=steps, **changes)


def test_a_late_or_repeated_answer_is_refused_even_after_undo():
    match = Table(GAME).say("Orc").match
    first = match.prompt_id
    match.answer(first, "wait", "page")
    with pytest.raises(StalePromptError):
        match.answer(first, "wait", "page")
    match.undo()
    with pytest.raises(StalePromptError):
        match.answer(first, "wait", "page")


@pytest.mark.parametrize("value", [[0], [21], [True], [7.0], ["7"], 7, [], [1, 2], None, [[1]], [{}]])
def test_a_bad_answer_changes_nothing(value):
    match = Table(GAME).say("Orc", "strike").match
    before = (match.prompt_id, match.state.model_dump())
    with pytest.raises(RefusalError):
        match.answer(match.prompt_id, value, "serial")
    assert (match.prompt_id, match.state.model_dump()) == before


def test_a_card_field_is_asked_once_and_remembered_for_the_next_match():
    first = Table(GAME).say("Orc", "strike", 1, 2).match
    second = Match(GAME, MemoryJournal(), first.library)
    assert second.prompt.suggestions == ("Orc",)
    for value in (" oRC ", "strike", [1]):
        second.answer(second.prompt_id, value, "buttons")
    assert second.prompt.key == "act/2"
    assert second.journal[4].move.source == "remembered"


def test_undoing_a_typed_value_asks_for_it_again():
    table = Table(GAME).say("Orc", "strike", 1, 3)
    table.match.undo()
    assert table.prompt.card == ORC_HEALTH
    assert table.match.library.value(ORC_HEALTH) is None


def test_undo_passes_over_remembered_values_and_keeps_them():
    table = Table(GAME, cards=ORC).say("Orc", "strike", 1)
    table.match.undo()
    assert table.prompt.key == "strike/1"
    assert table.match.library.value(ORC_HEALTH) == 2


def test_undo_goes_back_to_the_start_and_no_further():
    table = Table(GAME, cards=ORC).say("Orc", "strike", 1, "wait", "strike", 2)
    assert table.prompt is None
    for _ in range(6):
        table.match.undo()
    assert (table.prompt.key, table.match.undoable) == ("meet", None)
    with pytest.raises(RefusalError):
        table.match.undo()


def test_one_undo_takes_back_only_the_adjustment_after_a_hit():
    table = Table(GAME, cards=ORC).say("Orc", "strike", 1)
    table.match.adjust("skill", 3)
    assert table.match.undoable == "Hero Skill 12 -> 15"
    table.match.undo()
    assert (table.state.skill, table.state.wounds) == (12, 1)


def test_a_timed_adjustment_expires_and_a_lasting_one_does_not():
    table = Table(GAME, cards=ORC).say("Orc", "strike")
    table.match.adjust("skill", 2, "round")
    table.match.adjust("skill", 1)
    assert table.prompt.target == "<= 15"
    assert table.say(20, "strike").prompt.target == "<= 13"


@pytest.mark.parametrize(
    "adjustment", [("skill", 9), ("luck", 1), ("skill", 1, "never"), ("skill", 99, "round")]
)
def test_an_impossible_adjustment_is_refused(adjustment):
    with pytest.raises(RefusalError):
        Table(GAME).match.adjust(*adjustment)


def test_a_hit_corrected_to_a_miss_takes_the_kill_back():
    table = Table(GAME, cards=ORC).say("Orc", "strike", 1, "strike", 2)
    match = table.match
    correction = match.plan_correction(3, [19], "page")
    assert (correction.dropped, table.state.ending.title) == ((), "Victory")
    match.correct(correction)
    assert (table.state.wounds, table.state.ending, table.prompt.key) == (1, None, "act/3")
    match.undo()
    assert (table.state.wounds, table.state.ending.title) == (2, "Victory")


def test_a_miss_corrected_to_a_kill_names_the_moves_that_go():
    match = Table(GAME, cards=ORC).say("Orc", "strike", 1, "strike", 19, "strike", 18).match
    assert match.plan_correction(6, [2], "page").dropped == ("Round 3: Strike", "Strike: 18")


def test_a_correction_planned_before_another_move_is_refused():
    table = Table(GAME, cards=ORC).say("Orc", "strike", 19)
    correction = table.match.plan_correction(3, [2], "page")
    table.say("wait")
    with pytest.raises(StalePromptError):
        table.match.correct(correction)


def test_a_release_does_not_replay_what_an_older_one_finished():
    old = Table(GAME, cards=ORC).say("Orc", "strike", 19).match
    with pytest.raises(RefusalError, match="before an update"):
        Match(GAME, old.journal, old.library, release="newer").plan_correction(3, [2], "page")


def test_an_unfinished_step_that_no_longer_fits_starts_again():
    def fight(state, turn):
        yield from yes_no("ready", "Ready?")

    old = Table(GAME, cards=ORC).say("Orc", "strike", 1, "strike").match
    new = Match(with_steps(fight), old.journal, old.library, release="newer")
    assert (new.prompt.key, new.state.wounds, new.step_restarted) == ("ready", 1, True)
    assert STEP_RESTARTED in new.journal[len(new.journal) - 1].notices


def test_a_faulty_rule_leaves_the_match_where_it_was():
    def fight(state, turn):
        state.wounds = yield from number("wounds", "Wounds", 0, 9)
        raise ZeroDivisionError

    table = Table(with_steps(fight)).say("Orc")
    with pytest.raises(ZeroDivisionError):
        table.say(5)
    assert (table.prompt.key, table.state.wounds) == ("wounds", 0)


def test_an_interruption_runs_and_the_prompt_comes_back_rebuilt():
    def train(state):
        state.skill += yield from number("train", "Train", 0, 5)

    def give_up(state):
        state.ending = Ending(title="Conceded")

    offered = [Interruption("train", "Train", task(train)), Interruption("quit", "Give up", task(give_up))]
    table = Table(with_steps(train, give_up, interruptions=lambda state: offered)).say("Orc", "strike")
    table.match.interrupt("train")
    assert table.say(3).prompt.target == "<= 15"
    table.match.interrupt("quit")
    assert table.prompt is None


def test_shipped_values_are_labelled_and_the_owners_win():
    deck = replace(MONSTERS, assumed={"Orc": {"health": 3}, "Imp": {"health": 3}})
    game = replace(GAME, decks=[deck])
    assert Table(game).say("Imp", "strike", 1).match.journal[4].move.source == "assumed"
    assert Table(game, cards=ORC).say("Orc", "strike", 1).state.cards == ORC


def test_undoing_an_amended_card_restores_the_library():
    table = Table(GAME, cards=ORC).say("Orc", "strike", 1)
    table.match.amend(ORC_HEALTH, 7)
    table.match.undo()
    assert (table.match.library.value(ORC_HEALTH), table.state.cards) == (2, ORC)


def test_resuming_reads_only_the_last_few_entries():
    class Counting(MemoryJournal):
        reads = 0

        def __getitem__(self, position):
            self.reads += 1
            return super().__getitem__(position)

    def fight(state, turn):
        yield from yes_no("again", "Again?")
        state.do_next(task(fight, turn + 1))

    game = with_steps(fight)
    journal = Counting(Table(game).say("Orc", *["yes"] * 300).match.journal.entries)
    Match(game, journal, MemoryLibrary()).undo()
    assert journal.reads < 10


@pytest.mark.parametrize("seed", range(30))
def test_a_match_restored_at_every_prompt_ends_as_one_played_straight(seed):
    restored, _ = play_game(GAME, Random(seed), restoring=True)
    straight, _ = play_game(GAME, Random(seed))
    assert isinstance(straight.state, Duel)
    assert restored.state == straight.state


def test_self_play_reports_a_faulty_game():
    def fight(state, turn):
        raise ZeroDivisionError

    report = play_games(with_steps(fight), 3, seed=0)
    assert (report.finished, len(report.errors)) == (0, 3)
