"""With no tiles counted, the throw gives the level, and the rest is asked only where it matters."""

from itertools import product

import pytest

from engine.game import task
from engine.games.infinities import GAME
from engine.games.infinities.actions.open_table import open_table
from engine.games.infinities.checks import make_check
from engine.games.infinities.rounds.rift import roll_the_rift
from engine.games.infinities.units import attack_unit
from tests.engine.games.infinities.support import IDLE, allowed, blue, game, play, told, units


def attacking(unit, **options):
    state = game(**options)
    state.players[1].group = units(unit, first=50)
    return play(state, task(attack_unit, "p1", "unit50"))


def hp_left(table):
    return [unit.damage for unit in blue(table).group]


@pytest.mark.parametrize("unit", ["Scout", "Guard"])
def test_every_throw_comes_to_what_it_does_with_the_tiles_counted(unit):
    for faces, bonus in product(["A", "B", "E", "AB", "CC", "DE", "ABC", "EEC", "EEEE"], range(3)):
        held = {"power": len(faces) - 1, "agility": int(bonus > 0), "energy": int(bonus > 1)}
        counted = attacking(unit, held=held).say(list(faces))
        table = attacking(unit, counted=False).throw(list(faces))
        if table.prompt.key.endswith("/bonus"):
            table.say(next(one for one in allowed(table) if str(bonus) in one))
        assert (table.prompt.key, hp_left(table)) == (IDLE, hp_left(counted)), (faces, bonus)


@pytest.mark.parametrize(
    ("face", "labels"),
    [
        ("B", None),
        ("C", ["Not both: fail", "Both: pass"]),
        ("D", ["Neither: fail", "Either: pass"]),
        ("E", None),
    ],
)
def test_the_other_levels_are_asked_only_when_the_verdict_hangs_on_them(face, labels):
    table = play(game(counted=False), task(make_check, "p1", "energy", 5)).throw(face)
    if labels:
        assert table.prompt.text == "Agility and Power at level 2 or more?"
        assert [option.label for option in table.prompt.options] == labels
    else:
        assert table.prompt.key == IDLE


def test_damage_that_was_not_worth_asking_about_is_not_given_as_exact():
    notice = attacking("Scout", counted=False).throw(["E", "B"]).notices[-1]
    assert (notice.verdict, notice.working) == ("3+ DAMAGE", ("7, up to +2 for levels, vs DEF 2",))


def test_a_will_reroll_is_a_way_back_and_the_levels_are_asked_if_the_new_sum_needs_them():
    table = attacking("Guard", counted=False).throw(["A", "B"])
    assert "Will reroll: see menu" in told(table)
    prompt = table.interrupt("Will reroll").prompt
    assert prompt.text == "Sum 3: 7 hits, 14 destroys. One die per Will tile."
    table.say(["0"], "D")
    assert hp_left(table.say("1+2")) == [1]


def test_by_hand_the_level_of_the_last_throw_is_preselected():
    checks = [task(make_check, "p1", "energy", 3)] * 2
    table = play(game(counted=False), *checks).throw(["E", "E", "E"])
    assert table.prompt.default == "3" and table.say("3").prompt.count == 3


def test_no_level_or_odds_are_shown_that_the_device_does_not_know():
    table = play(game(counted=False), task(open_table))
    assert "control/p1" not in allowed(table) and table.match.throw_for("empower/p1").roll.odds is None
    assert GAME.view(table.state).panels[0].rows[0][0].stats == ()


def test_the_rift_asks_nothing_and_calls_for_the_levels():
    table = play(game(counted=False), task(roll_the_rift)).say("C")
    assert told(table) == ["tiles flip. Check levels, limits, objectives"]
    assert table.prompt.key == IDLE


def test_a_cards_extra_die_is_called_for_at_the_menu():
    table = play(game(counted=False, extras={"energy/dice": 1}), task(open_table))
    called = [table.match.throw_for(row).roll.how_many for row in ("empower/p1", "empower/p2")]
    assert called == ["level +1 dice", "1 die per level"]


def test_a_card_that_takes_the_only_die_away_fails_the_check_as_with_tiles_counted():
    table = play(game(counted=False, extras={"energy/dice": -1}), task(make_check, "p1", "energy", 1))
    assert table.say("1").notices[-1].verdict == "FAILED"


def test_a_reaction_outlasts_an_aside_and_is_taken_once():
    state = game(counted=False)
    state.players[1].group = units("Scout", first=50)
    table = play(state, task(open_table)).throw(["E", "E"])
    assert "react/p2" in allowed(table.say("react", "p1", "none"))
    assert "react/p2" not in allowed(table.interrupt("React").say("p2", "basic"))


def test_the_page_marks_the_player_whose_attack_a_throw_would_take():
    table = play(game(counted=False), task(open_table)).say("effect", "p1", "done")
    assert table.prompt.default == "attack/p2"
    assert [one.name for one in GAME.view(table.state).panels[0].rows[0] if one.active] == ["Blue"]
