import pytest

from engine.game import task
from engine.games.dungeons_of_infinity import GAME
from engine.games.dungeons_of_infinity.hero import stats
from engine.games.dungeons_of_infinity.rounds import close_round
from engine.games.dungeons_of_infinity.state import START
from engine.games.dungeons_of_infinity.turns import begin_turn
from engine.match import Match
from engine.testing import journal_at
from tests.engine.games.dungeons_of_infinity.scenes import card, elsewhere, give, party, turn


def mist(*answers, state=None):
    state = state or party("Monk", threat=5)
    card(state, "enemies", "Rat")
    return turn(state).act("mist").interrupt("Another Mist card").say(*answers)


def test_a_new_tile_and_a_new_fight_raise_the_threat():
    game = turn(party("Monk", "Bard", threat=5)).act("mist", "#H+1", "Rat", "Bat", "Rat")
    assert (game.state.threat, len(game.state.facing(game.hero()).enemies)) == (8, 3)


def test_surprising_enemies_strike_first_with_the_bonus_and_not_again():
    game = mist("surprise", "#H", "Rat", "enemies", "hit", 2, "stand")
    assert game.prompt.target == "<= 12"
    assert game.say(12).hero().health == 17
    assert game.say("end").stopped


def test_a_surprised_hero_may_retreat_first():
    game = mist("surprise", "#H", "Rat", "enemies", "none", "retreat", 20, START)
    assert (game.hero().place, game.prompt.title) == (START, "Monk: 1 AP")


def option(*answers):
    return mist("option", "#H", "Rat", *answers)


def test_intimidation_ends_the_fight_or_gives_the_bonus():
    assert option("intimidate", 8, 8).state.enemies == []
    assert option("intimidate", 8, 9, "power", 2).say("end", 1).hero().health == 15


@pytest.mark.parametrize(("answers", "xp"), [(("evade", 10, "explored"), 1), (("retreat",), 0)])
def test_an_option_card_stays_in_play_after_a_free_evade_or_retreat(answers, xp):
    game = option(*answers)
    assert (game.hero().xp, game.prompt.title, game.state.threat) == (xp, "Monk: 3 AP", 6)
    assert game.walk(game.state.formations[0].place).prompt.key == "option/0"


def test_an_ambush_discards_the_meter_and_brings_the_lord():
    state = party("Monk", threat=5)
    card(state, "lords", "Lich")
    game = mist("ambush", "Lich", 10, state=state)
    assert (game.state.threat, game.hero().health, game.state.facing(game.hero()).enemies[0].name) == (
        None,
        17,
        "Lich",
    )
    assert mist("ambush", state=party("Monk", casual=True)).state.lords == []


def test_catastrophic_events_follow_the_scenario():
    assert mist("catastrophe").interrupt("Another Mist card").prompt.key == "risk/mist"
    state = party("Monk", threat=5)
    card(state, "scenarios", "Test", catastrophes="yes")
    assert mist("catastrophe", state=state).prompt.key == "event"
    state.casual, state.threat = True, None
    assert mist("catastrophe", state=state).interrupt("Another Mist card").prompt.key == "risk/mist"


def test_items_allies_and_quests():
    state = party("Monk", switches=["inventory"], casual=True)
    card(state, "items", "Purse", kind="coins", value=4)
    game = (
        turn(state)
        .act("body", "item", "Purse")
        .act("body", "ally", "yes", "Squire")
        .act("body", "quest", "Ring", "quest")
    )
    assert (game.hero().coins, game.hero().allies[0].name, game.hero().attached) == (7, "Squire", ["Ring"])
    assert game.warning("chest") == "Needs a Key"
    game.act("detach", "0", "xp", 3)
    assert (game.hero().attached, game.hero().xp) == ([], 3)


def test_a_status_token_strikes_now_and_at_every_entry():
    game = mist("event", "token", "health")
    place = game.hero().place
    assert game.act("move").walk(place).hero().health == 14


def entering(token, state=None):
    state = state or party("Monk", threat=5)
    state.tiles[elsewhere(state)].tokens = [token]
    return turn(state).walk("Tile X")


def test_each_status_token():
    game = entering("power")
    assert stats.power(game.state, game.hero()).value == 3
    game = entering("ap")
    assert (stats.max_ap(game.state, game.hero()), game.prompt.title) == (2, "Monk: 1 AP")
    assert entering("lord").state.threat == 6


def test_an_action_point_token_ends_the_turn_of_a_hero_with_two_left():
    state = party("Monk", threat=5)
    state.heroes[0].spent = 1
    assert entering("ap", state).stopped


def test_a_defense_token_follows_its_armour_and_a_covered_slot_is_harmless():
    state = party("Bard", switches=["inventory"])
    give(state, "Mail", type="armor")
    game = entering("defense", state).say("body")
    assert stats.defense(game.state, game.hero()).value == 0
    assert "Defense 0 -> 2" in game.act("equip", "0", "done").told
    state.heroes[0].items[0].slot = "body"
    assert "Defense 0 -> 2" in entering("defense", state).act("equip", "0", "done").told


def test_lava_costs_seven_health_and_two_points():
    state = party("Monk")
    state.tiles[elsewhere(state)].hazard = "lava"
    game = turn(state).walk("Tile X", "explored")
    assert (game.hero().health, game.prompt.title) == (13, "Monk: 2 AP")


def test_a_card_effect_waits_for_the_open_step():
    game = turn(party("Monk")).act("shout", "no")
    game.match.interrupt("effect")
    assert game.prompt.key == "shout/0"
    assert game.say(1, "health", -4).hero().health == 16


def power(game, seat=0):
    return stats.power(game.state, game.hero(seat)).value


@pytest.mark.parametrize("lasts", ["attached", "9"])
def test_an_attached_cards_effect_lasts_until_the_card_goes(lasts):
    game = turn(party("Monk", casual=True), 0, task(close_round), task(begin_turn, 0))
    game.act("body", "attach", "Curse", "attach", "lasting", "power", -2, lasts).say("end")
    assert power(game) == 3
    assert (power(game.act("detach", "0")), game.hero().attached) == (5, [])


def test_an_event_is_entered_once_and_then_picking_it_applies_it():
    state = party("Monk", "Bard", casual=True)
    first = turn(state).act("event", "Gas", "health", -2).interrupt("Not just Monk").say("all")
    first.interrupt("The card does more").say("lasting", "power", -1, "always")
    later = Match(
        GAME, journal_at(state.model_copy(update={"agenda": [task(begin_turn, 1)]})), first.match.library
    )
    for answer in ("event", "Gas"):
        later.answer(later.prompt_id, answer, "buttons")
    assert later.prompt.title == "Bard: 3 AP"
    assert [(hero.health, hero.changes) for hero in later.state.heroes] == [(18, {}), (18, {"power": -1})]


def test_a_named_card_remembers_its_type_and_its_enemies():
    state = party("Monk", casual=True)
    card(state, "enemies", "Rat")
    game = turn(state).act("body", "named", "Nest", "enemies", "#H", "Rat")
    assert game.act("attack", 1).act("event", "Nest").prompt.key == "enemies/0"
