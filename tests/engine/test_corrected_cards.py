"""A card's value that the open step holds in a variable follows a correction."""

from engine.asking import choose, roll
from engine.cards import Deck, NumberField
from engine.dice import D20
from engine.game import Game, Steps, task
from engine.match import Match
from engine.prompts import CardRef, Roll
from engine.state import GameState, Modifier
from engine.testing import Table
from engine.view import View

step = Steps()
BOWS = Deck("bows", "Bow", (NumberField("hit", "Hit", 1, 20), NumberField("cost", "Cost", 0, 9)))
STAYS = "What it has done stays. Adjust that to suit"


class Range(GameState):
    arrows: int = 9


@step
def shoot_twice(state):
    cost = yield from BOWS.number(state, "Yew", "cost")
    state.arrows -= cost
    state.tell(f"Pay {cost}")
    hit = yield from BOWS.number(state, "Yew", "hit")
    yield from choose("aim", "Aim", {"high": "High", "low": "Low"})
    for shot in (1, 2):
        (face,) = yield from roll(Roll(key=f"shot/{shot}", title="Shoot", die=D20, target=f"<= {hit}"))
        state.tell("The mark", verdict="HIT" if face <= hit else "MISS")
    state.modifiers.append(Modifier(dial="aim", amount=hit, until="turn", why="Yew"))
    state.do_next(task(rest))


@step
def rest(state):
    yield from choose("rest", "Rest", {"sit": "Sit", "lie": "Lie"})


GAME = Game(
    "range", "Range", Range, step, task(shoot_twice), lambda _: View(headline=""), lambda _: [], decks=(BOWS,)
)


def amend(table, field, value):
    change = table.match.amend(CardRef(deck="bows", name="Yew", field=field), value)
    return [notice.text for notice in change.notices]


def test_an_open_roll_takes_the_new_value_whether_it_was_typed_or_remembered():
    typed = Table(GAME).say(1, 10, "high")
    remembered = Table(GAME, cards={"bows": {"Yew": {"hit": 10, "cost": 1}}}).say("high")
    for table in (typed, remembered):
        assert amend(table, "hit", 12) == []
        assert (table.prompt.key, table.prompt.target) == ("shot/1", "<= 12")
        assert table.say(11).notices[-1].verdict == "HIT"


def test_a_cost_is_paid_once_and_told_again():
    table = Table(GAME).say(1, 10, "high")
    assert (amend(table, "cost", 3), table.state.arrows) == (["Pay 3"], 6)


def test_corrections_add_up_and_survive_a_restart_and_each_is_undone():
    table = Table(GAME).say(1, 10, "high")
    for field, value in (("hit", 12), ("cost", 3), ("hit", 14)):
        amend(table, field, value)
    match = Match(GAME, table.match.journal, table.match.library)
    for expected in (("<= 14", 6), ("<= 12", 6), ("<= 12", 8), ("<= 10", 8)):
        assert (match.prompt.target, match.state.arrows) == expected
        match.undo()


def test_a_verdict_that_was_given_is_never_changed_unseen():
    table = Table(GAME).say(1, 10, "high", 11)
    assert amend(table, "hit", 12) == [STAYS]
    assert [notice.verdict for notice in table.notices if notice.verdict] == ["MISS"]


def test_a_bonus_that_an_earlier_step_gave_is_said_to_stay():
    table = Table(GAME).say(1, 10, "high", 5, 5)
    assert (amend(table, "hit", 12), table.state.bonus("aim")) == ([STAYS], 10)
