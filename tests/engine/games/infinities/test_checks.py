from fractions import Fraction

import pytest

from engine.game import task
from engine.games.infinities.checks import call_check, make_check, with_bonuses
from engine.games.infinities.leader import has_event, level, limit
from engine.games.infinities.state import ATTRIBUTES
from engine.games.infinities.units import affect_hp, attack, attack_unit
from tests.engine.games.infinities.support import FACES, IDLE, TRACKED, blue, game, play, told, units

SPREAD = "Spread in a group"


def attacking(*switches, held, target="Guard"):
    state = game(*switches, held=held)
    state.players[1].group = units(target)
    return play(state, task(attack_unit, "p1", "unit1"))


def damage_taken(table):
    return {unit.name: unit.damage for unit in blue(table).group}


def test_inf_e1_a_sum_of_8_against_def_7_deals_1():
    table = attacking(held={"power": 1}).say(["C", "E"])
    assert table.notices[-1].verdict == "1 DAMAGE"
    assert table.notices[-1].working == ("8 vs DEF 7",)


def test_inf_e2_three_dice_summing_8_leave_a_def_7_hp_2_unit_on_1():
    table = attacking(held={"power": 2})
    assert table.prompt.count == 3
    assert "Guard HP 2 -> 1" in told(table.say(["A", "B", "E"]))


@pytest.mark.parametrize(("faces", "left"), [("AF", 3), ("BF", 2), ("BC", 1), ("CC", 0), ("EE", 0)])
def test_an_attack_deals_one_for_each_multiple_of_def(faces, left):
    table = attacking(held={"power": 1}, target="Scout").say(list(faces))
    assert damage_taken(table) == ({"Scout": 3 - left} if left else {})


@pytest.mark.parametrize(
    ("answers", "damage"),
    [
        (("group", 3, 1, 2), [1, 2, 0]),
        (("group", 3, 1, 1), [1, 1, 1]),
        (("group", 3, 3), [3, 0, 0]),
        (("all", 1), [1, 1, 1]),
        (("one", 2, "unit3"), [0, 0, 2]),
    ],
)
def test_inf_e3_damage_to_a_group_is_divided_and_to_all_is_repeated(answers, damage):
    state = game(TRACKED)
    state.players[1].group = units("Giant", "Giant", "Giant")
    whose = () if answers[0] == "one" else ("p2",)
    table = (
        play(state, task(affect_hp, "p1", "damage")).interrupt(SPREAD).say(*answers[:2], *whose, *answers[2:])
    )
    assert [unit.damage for unit in blue(table).group] == damage
    assert table.prompt.key == IDLE


def test_healing_stops_at_the_printed_hp():
    state = game(TRACKED)
    state.players[1].group = units("Guard", "Giant")
    state.players[1].group[0].damage, state.players[1].group[1].damage = 1, 5
    table = play(state, task(affect_hp, "p2", "heal")).interrupt(SPREAD).say("all", 3, "p2")
    assert damage_taken(table) == {"Guard": 0, "Giant": 2}


def test_untracked_damage_to_all_first_asks_for_the_units_that_it_has_not_met():
    table = (
        play(game(), task(affect_hp, "p1", "damage"))
        .interrupt(SPREAD)
        .say("all", 2, "p2", "Guard", "more", "Giant", "whole")
    )
    assert damage_taken(table) == {"Giant": 2}
    assert "Guard destroyed" in told(table)


def test_inf_e4_agility_2_adds_1_to_energy_and_power_checks():
    state = game(held={"agility": 1})
    assert [with_bonuses(state, state.players[0], one, 0).value for one in ATTRIBUTES] == [0, 1, 1]


def test_each_other_attribute_adds_1_however_high_it_is():
    state = game(held={"agility": 3, "energy": 1, "power": 2})
    assert with_bonuses(state, state.players[0], "power", 5).value == 7


@pytest.mark.parametrize(
    ("tiles", "expected"),
    [(0, (1, 3, False)), (1, (2, 3, False)), (2, (3, 4, False)), (3, (4, 4, True)), (6, (4, 4, True))],
)
@pytest.mark.parametrize("attribute", ATTRIBUTES)
def test_levels_limits_and_persistent_events_follow_from_tiles(attribute, tiles, expected):
    state = game(held={attribute: tiles})
    facts = (level, limit, has_event)
    assert tuple(fact(state, state.players[0], attribute) for fact in facts) == expected


def test_the_prompt_has_the_exact_odds_and_the_faces_in_words():
    prompt = play(game(held={"energy": 1, "power": 1}), task(make_check, "p1", "energy", 10)).prompt
    # Two dice need 9 before the bonus: 4+5, 5+4 or 5+5.
    assert (prompt.count, prompt.target, prompt.odds) == (2, ">= 10", Fraction(3, 36))
    assert prompt.label("C") == "Power 3"


@pytest.mark.parametrize(("face", "verdict"), [("C", "FAILED"), ("D", "PASSED")])
def test_a_check_passes_when_it_meets_the_difficulty(face, verdict):
    assert play(game(), task(call_check, "p1")).say("energy", 4, face).notices[-1].verdict == verdict


def test_faces_are_asked_for_when_the_owner_has_not_given_them():
    state = game()
    del state.cards["action-die"]
    table = play(state, task(make_check, "p1", "power", 3))
    table.say(*(value for face in FACES.values() for value in face.values()))
    assert table.say("C").notices[-1].verdict == "PASSED"


def test_each_will_tile_rerolls_one_die_and_no_die_twice():
    table = play(game(held={"power": 2, "will": 2}), task(make_check, "p1", "power", 14)).say(["A", "B", "C"])
    assert table.prompt.most == 2
    table.say(["0"], "F")
    assert ([option.id for option in table.prompt.options], table.prompt.most) == (["1", "2"], 1)
    assert table.say(["2"], "E").notices[-1].roll == (0, 2, 5)
    assert table.prompt.key == IDLE


def test_no_reroll_is_offered_where_it_could_gain_nothing():
    assert play(game(held={"will": 1}), task(make_check, "p1", "power", 3)).say("C").prompt.key == IDLE
    assert play(game(held={"will": 1}), task(make_check, "p1", "power", 9)).say("E").prompt.key == IDLE


def test_an_attack_that_hurts_but_does_not_destroy_can_still_be_rerolled():
    table = attacking(held={"will": 1}, target="Scout").say("B")
    assert damage_taken(table) == {"Scout": 0}
    assert damage_taken(table.say(["0"], "D")) == {"Scout": 2}


def test_house_rule_only_will_faces_are_rerolled():
    state = game("will-faces-only", held={"power": 1, "will": 2})
    table = play(state, task(make_check, "p1", "power", 9)).say(["A", "F"])
    assert [option.label for option in table.prompt.options] == ["Will 0"]


def test_def_never_counts_as_less_than_1():
    table = attacking(held={}, target="Giant")
    table.match.adjust("unit1/defense", -12, "check")
    assert damage_taken(table.say("D")) == {"Giant": 4}
    assert not table.state.modifiers


def test_card_bonuses_change_the_open_roll_and_end_with_it():
    table = attacking(held={})
    table.match.adjust("p1/power/dice", 1, "check")
    table.match.adjust("p1/power/sum", 2, "check")
    table.match.adjust("p1/energy/sum", 2, "check")
    assert damage_taken(table.say(["B", "C"])) == {"Guard": 1}
    assert [modifier.dial for modifier in table.state.modifiers] == ["p1/energy/sum"]


def test_no_dice_means_no_roll_and_a_result_of_0():
    table = play(game(held={"agility": 1}, extras={"power/dice": -1}), task(call_check, "p1", "power")).say(1)
    assert (table.notices[-1].verdict, table.prompt.key) == ("FAILED", IDLE)


@pytest.mark.parametrize("thrown", [(), ("A",)])
def test_setting_hp_to_0_during_an_attack_destroys_the_unit(thrown):
    table = attacking(held={"will": 1}).say(*thrown)
    table.match.adjust("unit1/hp", -2)
    table.say(*([[]] if thrown else []))
    assert (blue(table).group, table.prompt.key) == ([], IDLE)


def test_an_unmet_unit_is_asked_for_once_and_then_assumed():
    table = play(game(), task(attack, "p1"), task(attack, "p1")).say("C", "Drone", 3, 2)
    assert table.prompt.title == "Red v Drone"
    assert "Drone destroyed" in told(table.say("D"))


def test_the_questions_about_faces_say_what_to_do_and_preselect_an_icon_not_yet_given():
    state = game()
    del state.cards["action-die"]
    table = play(state, task(make_check, "p1", "power", 3))
    assert table.prompt.title == "Action die: face A"
    assert table.prompt.text == "Take a die and pick any of its 6 faces. Its icon?"
    assert table.say("agility").prompt.text == "The number on that Agility face?"
    prompt = table.say(2).prompt
    assert (prompt.text, prompt.default) == ("Turn to a new face. Its icon?", "energy")
    assert table.state.cards["action-die"] == {"A": {"icon": "agility", "number": 2}}
