"""Without the map, standees are slid without telling the device. It must still know enough."""

import pytest

from engine.games.dungeons_of_infinity.state import START
from tests.engine.games.dungeons_of_infinity.scenes import card, elsewhere, party, turn


def away(*names):
    state = party(*names, threat=5)
    card(state, "enemies", "Rat")
    for hero in state.heroes:
        hero.place = elsewhere(state)
    return state


def test_owning_up_to_the_walk_home_leaves_the_hero_at_the_start():
    state = away("Monk", "Bard")
    card(state, "scenarios", "Test", **{"return": "yes"})
    state.heroes[0].tally("declared")
    game = turn(state).act("home").say("end").interrupt("Monk also moved").say(["move"], "yes")
    assert turn(game.state, 1).act("home").state.ending.title == "Victory"


@pytest.mark.parametrize(("answer", "at_start"), [("yes", True), ("no", False)])
def test_a_hero_may_walk_to_the_merchant_or_away_from_him(answer, at_start):
    state = away("Monk")
    card(state, "scenarios", "Test", merchant="yes")
    game = turn(state).act("merchant", "done").say("end").interrupt("Monk also moved").say(["move"], answer)
    assert (game.hero().place == START) is at_start


def test_a_fight_goes_with_the_hero_who_walked_to_it():
    game = (
        turn(away("Monk", "Bard"))
        .act("body", "enemies", "number", 1, "Rat")
        .say("end")
        .interrupt("Monk also moved")
        .say(["move"], 20)
    )
    assert game.state.facing(game.hero()).place == game.hero().place != game.hero(1).place


def test_what_a_hero_examines_is_not_on_the_starting_tile():
    game = turn(party("Monk", "Bard", threat=5)).act("body", "event", "token", "health", [])
    assert (game.state.tiles[START].tokens, game.hero(1).place, game.hero(1).health) == ([], START, 20)
