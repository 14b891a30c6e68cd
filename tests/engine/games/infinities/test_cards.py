"""Cards that are told once, and numbers that change by another route than play."""

import pytest

from engine.game import task
from engine.games.infinities import GAME
from engine.games.infinities.actions.effects import play_card, use_card
from engine.games.infinities.actions.movement import move
from engine.games.infinities.actions.open_table import open_table
from engine.games.infinities.actions.turns import take_turn
from engine.games.infinities.leader import reach_limit
from engine.games.infinities.modes.skirmish import claim_box
from engine.games.infinities.tableau import prepare_card, remove_card
from engine.games.infinities.units import affect_hp, attack, defense
from engine.prompts import CardRef
from engine.testing import Table
from tests.engine.games.infinities.support import (
    IDLE,
    TRACKED,
    allowed,
    blue,
    cell,
    drawn,
    game,
    play,
    red,
    told,
    units,
    warning,
)

ZAP = {"empower": 4, "effect_1": "damage", "kind_1": "one", "amount_1": 1, "effect_2": "done"}


def facing(*enemy, switches=(TRACKED,), **first_player):
    state = game(*switches, **first_player)
    state.players[1].group = units(*enemy)
    return state


def amend(table, deck, name, field, value):
    table.match.amend(CardRef(deck=deck, name=name, field=field), value)
    GAME.check(table.state)
    return table


def test_a_card_is_entered_once_and_then_only_named():
    table = play(facing("Giant", triggers=0), *[task(play_card, "p1")] * 2)
    table.say("action", "Drain", 0, "damage", "one", 2, "triggers", "self", 1, "done", "action", "Drain")
    assert (blue(table).group[0].damage, red(table).triggers, table.prompt.key) == (4, 2, IDLE)


@pytest.mark.parametrize(("face", "damage"), [("A", 1), ("D", 3)])
def test_an_empowered_card_has_effects_of_its_own(face, damage):
    empowered = {f"empowered_{field}": value for field, value in ZAP.items() if field != "empower"}
    cards = {"actions": {"Zap": ZAP | empowered | {"empowered_amount_1": 3}}}
    table = play(facing("Giant"), task(use_card, "p1", "action", "Zap"), cards=cards).throw(face)
    assert (blue(table).group[0].damage, table.prompt.key) == (damage, IDLE)


def test_untracked_a_card_can_be_named_too_and_leaves_to_the_players_what_is_not_followed():
    cards = {"actions": {"Zap": ZAP | {"empower": 0, "effect_2": "move", "effect_3": "done"}}}
    table = play(facing("Giant", switches=()), task(open_table), cards=cards).say(
        "play", "p1", "action", "Zap"
    )
    assert told(table)[-2:] == ["Giant HP 6 -> 5", "Zap: see to Move a standee at the table"]


def test_a_leaders_action_is_remembered():
    seer = {"one_die": "energy", "one_die_effect_1": "bonus", "one_die_kind_1": "defense"}
    seer |= {"one_die_amount_1": -2, "one_die_length_1": "round", "one_die_effect_2": "done"}
    state = facing("Giant", dice=["energy"], leader="Seer")
    table = play(state, task(take_turn, "p1"), cards={"leaders": {"Seer": seer}}).say("one_die", "unit1")
    assert defense(table.state, blue(table).group[0]) == 7


def test_a_prepared_effect_lasts_as_long_as_its_card_is_in_the_timeline():
    table = play(game(TRACKED), task(prepare_card, "p1"), task(remove_card, "p2", True)).say(
        "action", "Scope", "reach", 2
    )
    assert reach_limit(table.state, red(table)) == 5
    assert reach_limit(table.say("p1/0").state, red(table)) == 3


def test_healing_a_unit_at_full_hp_is_warned_of():
    table = play(facing("Giant"), task(affect_hp, "p2", "heal")).say(1)
    assert warning(table, "unit1") == "It is at full HP"


def test_the_only_target_is_still_asked_for_if_it_is_out_of_reach():
    state = drawn("Ab@1")
    state.players[1].group = units("Guard")
    assert warning(play(state, task(attack, "p1")), "unit1") == "Beyond reach 3"


@pytest.mark.parametrize("route", ["dial", "card"])
def test_every_route_to_0_hp_destroys_the_unit_and_opens_a_reaction(route):
    state = facing("Scout", dice=["power"])
    state.players[1].group[0].damage = 2
    table = play(state, task(take_turn, "p1")).say("attack")
    if route == "dial":
        table.match.adjust("unit1/hp", -1)
    else:
        amend(table, "units", "Scout", "hp", 2)
    assert (blue(table).group, table.prompt.key) == ([], "react/p2")


def test_a_tiles_changed_type_lowers_the_level_and_its_limit():
    state = drawn("Aa@1*1    \n          Ba*1", TRACKED)
    state.players[0].group = units("Guard", "Scout", "Giant", "Guard")
    assert amend(play(state), "tiles", "B", "top_type", "will").prompt.key == "limit/p1/group"


def test_a_skirmish_card_whose_boxes_turn_out_to_be_full_is_scored():
    state = game()
    state.skirmish.cards[2].claims, state.cards["skirmish"] = {"1": "p1"}, {"Hunt": {"boxes": 2, "box_1": 3}}
    table = amend(play(state), "skirmish", "Hunt", "boxes", 1).say(0, 0)
    assert table.state.skirmish.scores == {"1": 3, "2": 0}


def test_shortening_the_game_to_the_cards_already_scored_ends_it():
    state = game()
    state.skirmish.length, state.skirmish.goal = "cards", 2
    state.skirmish.cards[2].scored, state.skirmish.scores["2"] = True, 4
    table = play(state)
    table.match.adjust("goal", -1)
    assert table.state.ending.title == "Won on points"


def test_a_quests_difficulty_and_card_reach_the_table():
    table = Table(GAME, cards={"quests": {"Exile": {"objectives": 1, "rift": "yes"}}})
    table.say("solo", "Red", [], "Exile", "challenge", "Get home")
    assert "Challenge rules" in table.prompt.text
    amend(amend(table, "quests", "Exile", "rift", "no"), "quests", "Exile", "objectives", 2).say("Hide")
    assert (table.state.rift, len(GAME.view(table.state).panels[-1].rows[0])) == (False, 2)


@pytest.mark.parametrize(("before", "after"), [([], ["yes"]), (["yes"], [])])
def test_an_energy_check_that_is_corrected_before_its_roll_is_the_one_used(before, after):
    table = play(facing("Giant"), task(use_card, "p1", "action", "Zap"), cards={"actions": {"Zap": ZAP}})
    amend(table.say(*before), "actions", "Zap", "empower", 5).say(*after, "D")
    assert "4 vs 5" in told(table) and blue(table).group[0].damage == 1


def test_a_card_that_turns_out_to_have_no_check_is_played_without_the_roll():
    table = play(facing("Giant"), task(use_card, "p1", "action", "Zap"), cards={"actions": {"Zap": ZAP}})
    amend(table.say("yes"), "actions", "Zap", "empower", 0)
    assert (blue(table).group[0].damage, table.prompt.key) == (1, IDLE)


def test_damage_that_is_corrected_while_the_target_is_asked_for_is_what_is_dealt():
    cards = {"actions": {"Zap": ZAP | {"empower": 0}}}
    table = play(facing("Giant", "Scout"), task(use_card, "p1", "action", "Zap"), cards=cards)
    assert blue(amend(table, "actions", "Zap", "amount_1", 3).say("unit1")).group[0].damage == 3


def test_boxes_that_are_corrected_while_one_is_claimed_are_all_offered():
    table = play(game(), task(claim_box, "p1"), cards={"skirmish": {"Hunt": {"boxes": 2}}}).say("2")
    assert allowed(amend(table, "skirmish", "Hunt", "boxes", 3).say("2")) == {"1", "2", "3"}


def test_a_card_that_turns_out_to_have_an_empty_box_is_not_scored():
    cards = {"skirmish": {"Hunt": {"boxes": 1, "box_1": 3}}}
    table = play(game(), task(claim_box, "p1"), cards=cards).say("2")
    skirmish = amend(table, "skirmish", "Hunt", "boxes", 2).say(1, 1).state.skirmish
    assert table.prompt.key == IDLE
    assert (skirmish.cards[2].claims, skirmish.scores) == ({"1": "p1"}, {"1": 0, "2": 0})


def test_corrected_walls_reach_a_tile_that_is_on_the_map():
    state = drawn("Aa@1|0    \n          Ba|2")
    state.cards["tiles"]["A"]["walls"] = state.cards["tiles"]["B"]["walls"] = "0"
    table = amend(play(state), "tiles", "A", "walls", "03").say("14")
    amend(table, "tiles", "B", "walls", "none")
    assert [table.state.tiles[cell(state, name)].walls for name in "AB"] == [[1, 4], []]
    assert table.prompt.key == IDLE


def test_corrected_walls_reach_a_tile_that_is_being_laid():
    cards = {"tiles": {"Dune": {"top_type": "will", "walls": "0"}}}
    table = play(drawn("Ab@1"), task(move, "p1"), cards=cards).say("0,-1", "Dune", "top")
    amend(table, "tiles", "Dune", "walls", "03").say("14")
    assert table.state.tiles["0,-1"].walls == [1, 4]


def test_a_check_that_a_card_calls_for_takes_its_corrected_difficulty():
    dare = {"empower": 0, "effect_1": "check", "kind_1": "energy", "amount_1": 3, "effect_2": "done"}
    table = play(game(), task(use_card, "p1", "action", "Dare"), cards={"actions": {"Dare": dare}})
    assert table.prompt.target == ">= 3"
    assert amend(table, "actions", "Dare", "amount_1", 5).prompt.target == ">= 5"
