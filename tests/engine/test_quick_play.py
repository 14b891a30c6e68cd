"""What saves presses in every game: a throw at a menu, assumed answers, the same table, just the dice."""

from dataclasses import replace

import pytest

from engine.asking import choose, number, roll_under, yes_no
from engine.cards import Deck, NumberField
from engine.dials import Dial
from engine.errors import RefusalError, StalePromptError
from engine.game import Game, LooseRoll, Steps, task
from engine.journal import MemoryJournal
from engine.just_dice import loose_rolls
from engine.kit.figures import pick
from engine.library import MemoryLibrary
from engine.match import Match
from engine.prompts import Option
from engine.state import GameState
from engine.testing import Table
from engine.unasked import MAX_ASSUMED
from engine.view import View
from engine.working import Sum

step = Steps()
FOES = Deck("foes", "Foe", (NumberField("guard", "Guard"),))
CARDS = {"foes": {"Rat": {"guard": 0}, "Bat": {"guard": 2}}}


class Brawl(GameState):
    players: int = 0
    foes: list[str] = ["Rat", "Bat"]  # noqa: RUF012
    score: int = 0


@step
def seat(state):
    state.players = yield from number("table/players", "Players", 1, 4)
    state.do_next(task(act))


@step
def act(state):
    options = [
        Option(id="strike", label="Strike", warning="" if state.foes else "No foe"),
        Option(id="wait", label="Wait"),
    ]
    if (yield from choose("act", "Action", options, default="strike")) == "strike":
        foe = yield from pick(
            state, "foe", "Whom?", state.foes, lambda name: Option(id=name, label=name), habit="foe"
        )
        state.do_next(task(strike, foe), task(act))
    else:
        state.do_next(task(act))


@step
def strike(state, foe):
    guard = yield from FOES.number(state, foe, "guard")
    check = yield from roll_under(f"strike/{foe}", f"At the {foe}", lambda: Sum.of(12).minus(guard))
    lucky = not check.passed and (yield from yes_no("luck", "Use luck?", assume="Use luck"))
    points = yield from number("points", "Points", 0, 20, default=check.rolled, assume="Other points")
    if check.passed or lucky:
        state.foes.remove(foe)
    state.score += points


@step
def circle(state):
    yield from yes_no("again", "Again?", assume="Stop")
    state.do_next(task(circle))


GAME = Game(
    "brawl",
    "Brawl",
    Brawl,
    step,
    task(seat),
    lambda state: View(headline=""),
    lambda state: [Dial.on(state, "score", "score", "Table", "Score")],
    decks=[FOES],
    table_keys=("table/",),
)


@pytest.fixture
def table():
    return Table(GAME, cards=CARDS).say(2)


def test_a_menu_shows_the_roll_that_a_throw_would_be_and_changes_nothing(table):
    before = table.state.model_dump_json(), len(table.match.journal)
    on_throw = table.match.on_throw
    assert (on_throw.option, on_throw.roll.title, on_throw.roll.target) == ("strike", "At the Rat", "<= 12")
    assert (table.state.model_dump_json(), len(table.match.journal)) == before


def test_a_throw_keeps_the_last_target_and_takes_the_next_once_that_is_dead(table):
    table.say("strike", "Bat", 20)
    assert table.match.on_throw.roll.title == "At the Bat"
    table.throw(1)
    assert table.state.foes == ["Rat"]
    assert table.match.on_throw.roll.title == "At the Rat"


def test_a_throw_takes_the_option_under_the_cursor(table):
    assert table.match.throw_for("wait") is None
    match = table.say("strike").match
    assert match.throw_for("Bat").roll.target == "<= 10"
    match.take_throw(match.prompt_id, "Bat")
    assert table.prompt.key == "strike/Bat"


def test_one_undo_takes_back_the_throw_and_its_choices_but_no_earlier_move(table):
    table.throw(20)
    before = table.state.model_dump_json()
    table.throw(3)
    table.match.undo()
    assert (table.prompt.key, table.state.model_dump_json()) == ("act", before)


def test_a_roll_reached_by_presses_is_undone_alone(table):
    table.say("strike", "Rat", 3).match.undo()
    assert table.prompt.key == "strike/Rat"


def test_a_throw_never_guesses_a_card_or_breaks_a_rule(table):
    unknown = Table(GAME).say(2)
    assert unknown.match.on_throw is None
    with pytest.raises(RefusalError):
        unknown.throw()
    assert unknown.prompt.key == "act"
    assert table.throw(1).throw(1).match.on_throw is None


def test_a_throw_at_an_answered_menu_is_refused(table):
    with pytest.raises(StalePromptError):
        table.match.take_throw(table.match.prompt_id - 1)


def test_what_was_assumed_can_be_asked_after_all_until_the_next_move(table):
    table.throw(19)
    assert table.state.foes == ["Rat", "Bat"]
    assert [one.label for one in table.match.interruptions] == ["Other points", "Use luck"]
    table.interrupt("Use luck").say("yes")
    assert (table.state.foes, table.state.score) == (["Bat"], 19)
    assert table.say("wait").match.interruptions == []


def test_a_reopened_question_stays_open_through_an_adjustment_and_a_restart(table):
    table.throw(19).interrupt("Use luck").match.adjust("score", 1)
    assert table.prompt.key == "luck"
    restarted = Match(GAME, table.match.journal, table.match.library)
    restarted.recall()
    assert restarted.prompt.key == "luck"


@pytest.mark.parametrize(("rolled", "corrected"), [(19, 3), (3, 19), (18, 19)])
def test_a_correction_assumes_afresh(table, rolled, corrected):
    match = table.throw(rolled).say("wait").match
    position = next(
        at for at in reversed(range(len(match.journal))) if match.journal[at].summary.startswith("At")
    )
    correction = match.plan_correction(position, [corrected], "buttons")
    match.correct(correction)
    assert correction.dropped == ()
    assert match.state == Table(GAME, cards=CARDS).say(2).throw(corrected).say("wait").state


def test_rules_that_assume_in_a_circle_come_to_a_question():
    table = Table(replace(GAME, first_task=task(circle)))
    assert table.prompt.key == "again"
    assert len(table.match.journal) <= 2 * MAX_ASSUMED + 1


def test_the_same_table_repeats_the_set_up_and_nothing_else(table):
    table.say("strike", "Bat", 1)
    again = Match(GAME, MemoryJournal(), MemoryLibrary(), like=table.match.journal)
    assert (again.state.players, again.prompt.key, again.state.foes) == (2, "act", ["Rat", "Bat"])


def _judge(state, numbers):
    check = yield from roll_under("loose", "Strike", lambda: Sum.of(numbers["skill"]))
    state.tell("", verdict="HIT" if check.passed else "MISS")


def test_just_the_dice_remembers_its_numbers_and_judges_every_throw():
    skill = (NumberField("skill", "Skill", 1, 20, default=10),)
    rolls = [LooseRoll("strike", "Strike", skill, _judge), LooseRoll("dodge", "Dodge", skill, _judge)]
    table = Table(loose_rolls(replace(GAME, just_dice=rolls))).say("strike").throw(11)
    table.say("set/skill", 11).throw(11).say("other", "dodge").throw(11).say("other", "strike").throw(11)
    assert [notice.verdict for notice in table.notices] == ["MISS", "HIT", "MISS", "HIT"]
    table.say("roll").match.adjust("strike/skill", 4)
    assert table.match.on_throw.roll.target == "<= 15"
