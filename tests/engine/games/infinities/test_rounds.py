import pytest

from engine.game import task
from engine.games.infinities import GAME
from engine.games.infinities.leader import level
from engine.games.infinities.rounds.phases import end_phase, roll_dice, start_round
from engine.games.infinities.rounds.rift import roll_the_rift
from engine.games.infinities.rounds.turn_order import set_turn_order
from engine.games.infinities.setup import draft_decks
from engine.testing import Table
from tests.engine.games.infinities.support import (
    COUNTED,
    FACES,
    IDLE,
    TRACKED,
    game,
    play,
    red,
    told,
    warning,
)


def seated(count, *switches):
    names = ("Red", "Blue", "Green", "Yellow", "Purple")[:count]
    return Table(GAME, cards={"action-die": FACES}, switches=[COUNTED, *switches]).say(
        "skirmish", count, *names
    )


def test_set_up_orders_by_influence_and_gives_the_first_tile_for_free():
    table = seated(3).say("alone", [], "standard", "done", "Hunt", "Siege", "done")
    assert table.say("power", "will", "agility").prompt.text == "By starting tile"
    table.say("p2", "p3", "done", "done")
    assert table.prompt.text == "Each draw 4 cards and prepare 1."
    state = table.say("done").state
    assert (state.order, state.round, state.phase) == (["p2", "p3", "p1"], 1, "Start")
    assert [(one.triggers, level(state, one, "power")) for one in state.players] == [(3, 2), (3, 1), (3, 1)]
    assert [(card.name, card.world) for card in state.skirmish.cards[2:]] == [
        ("Hunt", "varra"),
        ("Siege", "genesis"),
    ]
    assert state.skirmish.pile == 4


def test_teams_share_a_score():
    table = seated(5).say("teams", ["p1", "p3"], ["p2", "p4"], [], "standard", "done")
    assert [player.team for player in table.state.players] == ["1", "2", "1", "2", "3"]
    assert [stat.label for stat in GAME.view(table.state).stats] == ["Team 1", "Team 2", "Purple"]


def test_two_players_with_one_name_are_told_apart():
    table = Table(GAME).say("skirmish", 2, "Alexandria", "Alexandria")
    assert [player.name for player in table.state.players] == ["Alexandria", "Alexandria 2"]


@pytest.mark.parametrize(("switches", "ties"), [((), "A-Z"), (("z-first",), "Z-A")])
def test_without_the_map_the_players_give_the_order_and_are_told_its_rule(switches, ties):
    table = play(game(*switches, players=3), task(set_turn_order))
    assert table.prompt.options[0].hint == f"Influence, then {ties}"
    assert table.say("p3", "p2").state.order == ["p3", "p2", "p1"]


def test_the_phases_come_in_order_and_each_goes_round_the_table():
    state = game(TRACKED)
    state.order = ["p2", "p1"]
    table, asked = play(state, task(start_round)), []
    round_of_play = ["on", *[["D"] * 3, "keep"] * 2, *["pass"] * 8, "none", "none", "done", "A", "p1"]
    for answer in round_of_play:
        asked.append(table.prompt.key)
        table.say(answer)
    assert asked == [
        "phase/start",
        *("roll/p2", "roll/p2/keep", "roll/p1", "roll/p1/keep"),
        *("turn/p2", "turn/p1") * 4,
        *("timeline/p2/prepare", "timeline/p1/prepare", "end/hands", "rift/2", "phase/end"),
    ]
    assert (table.state.round, table.state.order) == (3, ["p1", "p2"])


def test_the_locked_die_matches_the_tile_and_the_reroll_is_all_three_once():
    table = play(game(TRACKED, tile_type="power"), task(start_round)).say("on", ["A", "A", "B"], "reroll")
    assert table.prompt.count == 3
    table.say(["D", "E", "F"])
    assert (red(table).dice, table.prompt.key) == (["power", "boost", "will", "will"], "roll/p2")


def test_kept_dice_are_locked_and_shown():
    table = play(game(dice=["will"]), task(roll_dice, "p1")).say(["A", "B", "C"], "keep")
    assert GAME.view(table.state).panels[0].rows[0][0].tags == ("Will", "Agility", "Energy", "Power")


def test_untracked_the_players_lock_their_tiles_die_unasked():
    table = play(game(), task(start_round))
    assert "Lock a die to your tile's type" in table.prompt.text
    assert table.say("on").prompt.key == "roll/p1"


def test_deterministic_dice_are_chosen_beside_the_locked_one():
    state = game(TRACKED)
    state.variants = ["deterministic"]
    table = play(state, task(start_round)).say("on", "will", "power", "will")
    assert red(table).dice == ["boost", "will", "power", "will"]


def test_boost_tiles_pay_before_the_rift_flips_them():
    state = game(TRACKED, held={"boost": 2}, triggers=1, tile_type="will")
    state.players[1].tile_type, state.last_actor = "will", "p2"
    table = play(state, task(end_phase)).say("none", "none", "done")
    assert table.prompt.text == "Blue rolls."
    table.say("D", "power", "power")
    assert (red(table).triggers, level(table.state, red(table), "power")) == (3, 3)
    assert told(table)[-2:] == ["Red Power 1->3", "reach limit 4"]


def test_a_level_above_the_cap_absorbs_a_flip():
    table = play(game(held={"power": 4}), task(roll_the_rift)).say("C", "will", "power", "power", "power")
    assert level(table.state, red(table), "power") == 4


def test_a_flip_changes_the_tile_under_a_standee():
    table = play(game(TRACKED, tile_type="energy"), task(roll_the_rift)).say("B", "agility")
    assert red(table).tile_type == "agility"


def test_without_the_rift_nothing_is_rolled():
    state = game()
    state.rift = False
    assert play(state, task(roll_the_rift)).prompt.key == IDLE


def test_bonuses_for_a_round_end_with_it():
    table = play(game(), task(end_phase))
    table.match.adjust("p1/reach", 1, "round")
    assert not table.say("done", "A", "p1").state.modifiers


@pytest.mark.parametrize(("players", "goals"), [(2, [12, 16, 20, 24]), (3, [14, 20, 24]), (4, [16, 24])])
def test_the_draft_deals_twice_the_players_until_decks_hold_24(players, goals):
    table, texts = play(game(players=players), task(draft_decks)).say("done"), []
    while table.prompt.key != IDLE:
        texts.append(table.prompt.text)
        table.say("done")
    assert texts == [f"Draw {2 * players}. Keep 1 and pass left, until you have {goal}." for goal in goals]


def test_only_two_players_draft_a_faction():
    assert warning(seated(5).say("alone"), "drafting")
    table = seated(3).say(
        "alone", ["drafting"], "tutorial", 1, "done", "done", "varra", "will", "varra", "will"
    )
    assert (warning(table, "varra"), warning(table, "genesis")) == ("Only 2 draft a faction", "")
