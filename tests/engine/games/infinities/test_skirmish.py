import pytest

from engine.game import task
from engine.games.infinities.modes.objectives import concede
from engine.games.infinities.modes.skirmish import claim_box, score_round
from engine.games.infinities.rounds.phases import check_objectives
from engine.games.infinities.state import SkirmishCard
from tests.engine.games.infinities.support import IDLE, allowed, game, play, units

ONE_BOX = {"boxes": 1, "box_1": 2}
CARDS = {
    "skirmish": dict.fromkeys(("Sands of Varra", "Genesis Circuit", "Siege", "Race"), ONE_BOX)
    | {"Hunt": {"boxes": 3, "box_1": 1, "box_2": 2, "box_3": 4}}
}


def claiming(state, times=1):
    return play(state, *[task(claim_box)] * times, cards=CARDS)


def with_scored(state, world, extra_cards):
    state.skirmish.cards += [SkirmishCard(name="Old", world=world, scored=True) for _ in range(extra_cards)]
    state.skirmish.pile -= extra_cards
    return state


def test_boxes_score_only_when_the_card_is_full_after_its_own_rule():
    table = claiming(game(), 3).say("p1", "2", "3", "p2", "2")
    assert allowed(table) == {"1", "2"}
    assert table.say("1").state.skirmish.scores == {"1": 0, "2": 0}
    table.say("p1", "2", 0, 3)
    assert table.state.skirmish.scores == {"1": 6, "2": 4}
    assert table.state.skirmish.cards[2].claims == {}


@pytest.mark.parametrize(("card", "column"), [("0", "genesis"), ("3", "varra")])
def test_inf_e5_a_finished_card_adds_one_to_the_other_world(card, column):
    skirmish = claiming(game()).say("p1", card, 0, 0, "Race").state.skirmish
    assert (skirmish.cards[-1].name, skirmish.cards[-1].world, skirmish.pile) == ("Race", column, 3)


def test_team_mates_move_one_marker():
    state = game(players=3)
    state.players[2].team = "1"
    state.skirmish.cards[2].claims = {"1": "p1", "2": "p2"}
    scores = claiming(state).say("p3", "2", 0, 0).state.skirmish.scores
    assert (scores["1"], scores["2"]) == (5, 2)


def test_the_game_ends_with_a_worlds_base_card_and_two_more():
    table = claiming(with_scored(game(), "varra", 2)).say("p2", "0", 1, 0)
    assert (table.state.ending.title, table.state.ending.text) == (
        "Won on points",
        "Blue wins. Blue: 2, Red: 1",
    )


@pytest.mark.parametrize(
    ("world", "extra_cards", "card"), [("varra", 1, "0"), ("genesis", 2, "0"), ("genesis", 2, "3")]
)
def test_it_goes_on_while_no_single_world_has_them(world, extra_cards, card):
    table = claiming(with_scored(game(), world, extra_cards)).say("p2", card, 0, 0, "Race")
    assert table.prompt.key == IDLE


def test_a_short_game_counts_any_cards_of_one_world():
    state = with_scored(game(), "genesis", 1)
    state.skirmish.length, state.skirmish.goal = "cards", 2
    assert claiming(state).say("p1", "3", 0, 0).state.ending.title == "Won on points"


def test_a_long_game_goes_on_until_the_cards_run_out():
    state = with_scored(game(), "varra", 4)
    state.skirmish.length = "all"
    state.skirmish.cards[2].scored = state.skirmish.cards[3].scored = True
    table = claiming(state, 2).say("p1", "0", 0, 0)
    assert table.state.ending is None
    assert table.say("p1", "1", 60, 0).state.ending.text == "Red wins. Red: 64, Blue: 0"


def test_a_finished_world_card_scores_every_round_and_can_reach_a_point_target():
    assert play(game(), task(score_round)).prompt.key == IDLE
    state = game()
    state.skirmish.cards[1].scored, state.skirmish.length, state.skirmish.goal = True, "points", 5
    table = play(state, task(score_round), task(score_round)).say(4, 1)
    assert table.state.ending is None
    assert table.say(1, 5).state.ending.text == "Blue wins. Blue: 6, Red: 5"


def test_adjusting_a_score_to_the_target_ends_the_game():
    state = game()
    state.skirmish.length, state.skirmish.goal = "points", 5
    table = play(state)
    table.match.adjust("score/1", 5)
    assert table.state.ending.title == "Won on points"


@pytest.mark.parametrize(("round_", "ending"), [(1, None), (2, "Draw")])
def test_a_first_game_stops_after_its_rounds(round_, ending):
    state = game()
    state.round, state.skirmish.length, state.skirmish.goal = round_, "tutorial", 2
    assert getattr(play(state, task(score_round)).state.ending, "title", None) == ending


def test_a_tie_defeats_the_rest_adds_a_card_to_each_world_and_ends_at_the_next_score():
    state = game(players=3)
    state.skirmish.length, state.skirmish.goal = "cards", 1
    state.players[2].held, state.players[2].group = {"power": 2}, units("Guard")
    state.skirmish.cards[2].claims = {"1": "p3"}
    table = claiming(state, 2).say("p1", "0", 0, 2, 1, "Race", "Race", "Race")
    green, skirmish = table.state.players[2], table.state.skirmish
    assert (green.defeated, green.held, green.group, skirmish.cards[2].claims) == (True, {}, [], {})
    assert [card.world for card in skirmish.cards[4:]] == ["genesis", "varra", "genesis"]
    assert table.say("p2", "3", 0, 0).state.ending.title == "Won on a tie-break"


def test_a_tie_with_no_cards_left_is_a_draw():
    state = with_scored(game(), "varra", 4)
    for card in state.skirmish.cards[1:]:
        card.scored = True
    assert claiming(state).say("p1", "0", 0, 2).state.ending.title == "Draw"


@pytest.mark.parametrize("phase", ["Start", "End"])
def test_conceding_belongs_to_the_start_phase(phase):
    state = game()
    state.phase = phase
    assert ("concede" in allowed(play(state, task(check_objectives)))) == (phase == "Start")


def test_the_last_side_standing_wins_whatever_the_score():
    state = game(players=3)
    state.players[2].team = "1"
    state.skirmish.scores = {"1": 9, "2": 0}
    table = play(state, task(concede), task(concede)).say("p1")
    assert (table.state.order, table.state.ending) == (["p2", "p3"], None)
    ending = table.say("p3").state.ending
    assert (ending.title, ending.text) == ("Won by concession", "Blue wins. Blue: 0, Team 1: 9")
