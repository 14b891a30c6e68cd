from dataclasses import replace
from functools import partial

import pytest

from engine.asking import choose, number
from engine.cards import Deck, NumberField
from engine.game import Game, Steps, task
from engine.kit.cutting_in import out_of_turn, pausable
from engine.kit.effects import UNNAMED, Effect, Line, effect_fields, play_effects
from engine.kit.health import Health
from engine.kit.numbers import Numbers
from engine.prompts import CardRef
from engine.state import GameState
from engine.testing import Table
from engine.view import View
from tests.engine import duel
from tests.engine.expiries import check_expiries

step = Steps()
SPELLS = Deck(
    "spells", "Spell", effect_fields({"hp": "HP", "gold": "Gold"}, NumberField("amount", "Amount", -9, 9))
)


class Camp(GameState):
    hp: int = 8
    damage: int = 0
    rich: bool = False
    knocks: int = 0


def _hp(state, line):
    change = yield from line.says(state, "amount", number("hp", "HP change", -9, 9, default=-1))
    state.tell(str(Health.left_in(state, "hp", "Hero HP", 10).change(change)))


def _effects(state):
    return [Effect("hp", "HP", partial(_hp, state)), Effect("gold", "Gold", lambda line: None, state.rich)]


@step
@pausable
def menu(state):
    chosen = yield from choose("menu", "Do", {"spell": "Spell", "other": "Other"})
    state.do_next(task(cast, chosen == "spell"), task(menu))


@step
def cast(state, named):
    line = Line(SPELLS, (yield from SPELLS.pick(state, "spell", "Which?"))) if named else UNNAMED
    yield from play_effects(state, "effect", "Effect", partial(_effects, state), line, more="Another effect")


@step
def knock(state):
    state.knocks += 1


GAME = Game(
    "camp",
    "Camp",
    Camp,
    step,
    task(menu),
    lambda state: View(headline=""),
    lambda state: [],
    decks=[SPELLS],
    interruptions=lambda state: [out_of_turn("knock", "Knock", task(knock))],
)


def test_cutting_in_on_a_menu_is_at_once_and_the_menu_comes_back():
    table = Table(GAME).interrupt("Knock").interrupt("Knock")
    assert (table.state.knocks, table.prompt.key, table.state.agenda) == (2, "menu", [])


def test_cutting_in_on_another_step_waits_for_it_and_is_queued_once():
    table = Table(GAME).say("other").interrupt("Knock").interrupt("Knock")
    assert (table.state.knocks, table.notices[-1].text) == (0, "Knock: after this step")
    assert table.say("done").state.knocks == 1


def test_a_named_card_is_asked_once_in_this_game_and_the_next():
    table = Table(GAME).say("spell", "Sting", "hp", -2, "done", "spell", "Sting")
    assert [notice.text for notice in table.notices] == ["Hero HP 8 -> 6", "Hero HP 6 -> 4"]
    later = Table(GAME)
    later.match.library = table.match.library
    assert (later.say("spell", "Sting").state.hp, later.prompt.key) == (6, "menu")


def test_a_changed_card_takes_effect_at_its_next_use():
    table = Table(GAME).say("spell", "Sting", "hp", -2, "done")
    table.match.amend(CardRef(deck="spells", name="Sting", field="amount_1"), 9)
    assert table.say("spell", "Sting").state.hp == 10


def test_a_card_that_varies_is_asked_each_time():
    table = Table(GAME).say("spell", "Wild", "varies", "hp", -1, "spell", "Wild", "hp", -3)
    assert (table.state.hp, table.prompt.key) == (4, "menu")


def test_an_unnamed_card_is_taken_to_have_one_effect_unless_told():
    table = Table(GAME).say("other", "hp", -1)
    assert table.prompt.key == "menu"
    assert table.interrupt("Another effect").say("hp", -2).state.hp == 5


def test_a_remembered_effect_that_is_not_tracked_tonight_is_left_to_the_table():
    table = Table(GAME).say("spell", "Purse", "gold", "done")
    assert table.notices[-1].text == "Purse: see to Gold at the table"
    assert "gold" not in [option.id for option in table.say("other").prompt.options]


def test_overkill_and_overhealing_are_lost_however_health_is_counted():
    state = Camp(hp=8, damage=2)
    for health in (Health.left_in(state, "hp", "HP", 10), Health.taken_in(state, "damage", "HP", 10)):
        moves = [health.heal(5), health.hurt(30), health.change(3)]
        assert list(map(str, moves)) == ["HP 8 -> 10", "HP 10 -> 0", "HP 0 -> 3"]
    assert (state.hp, state.damage) == (3, 7)


def test_one_figures_modifiers_end_without_touching_a_namesake():
    state, first, tenth = Camp(), Numbers("unit1"), Numbers("unit10")
    for numbers in (first, tenth):
        numbers.modify(state, "hit", 1, "roll")
        numbers.modify(state, "power", 2, "roll")
    first.expire(state, "roll", "hit")
    assert (first.bonus(state, "hit"), first.bonus(state, "power")) == (0, 2)
    first.forget(state)
    assert [one.dial for one in state.modifiers] == ["unit10/hit", "unit10/power"]


def test_the_check_of_expiries_finds_one_that_never_ends_and_one_that_ends_early():
    def each_round(modifier, move):
        return "fight" in move.steps and move.prompt.key != "meet"

    check_expiries(duel.GAME, lambda modifier, move: each_round(modifier, move) or None, seeds=range(3))
    endless = replace(duel.GAME, expiries={"round": "this round", "day": "today"})
    with pytest.raises(AssertionError, match="never seen to run out"):
        check_expiries(endless, lambda modifier, move: None, seeds=range(3))
    with pytest.raises(AssertionError, match="ended early"):
        check_expiries(duel.GAME, lambda modifier, move: False, seeds=range(3))


def test_an_effects_detail_is_logged_under_its_cards_name():
    table = Table(GAME).say("spell", "Zap", "hp", -2)
    assert table.match.undoable == "Zap Amount 1: -2"
