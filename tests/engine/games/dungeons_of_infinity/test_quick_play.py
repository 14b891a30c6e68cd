"""What is not asked, and what a throw takes."""

import pytest

from engine.game import task
from engine.games.dungeons_of_infinity import GAME
from engine.games.dungeons_of_infinity.rounds import roll_initiative
from engine.journal import MemoryJournal
from engine.just_dice import loose_rolls
from engine.match import Match
from engine.testing import Table
from tests.engine.games.dungeons_of_infinity.scenes import ability, card, foes, give, party, turn
from tests.engine.games.dungeons_of_infinity.test_heroes import FIVE, new_game


def test_a_whole_turn_of_attacks_and_the_volley_are_throws_alone():
    state = party("Monk", threat=5)
    foes(state, "Rat", "Ogre")
    card(state, "enemies", "Ogre", health=20)
    game = turn(state)
    assert (game.prompt.text, game.match.on_throw.roll.title) == ("HP: you 20, F1 has 4", "Monk > F1 Rat")
    game.throw(1).throw(1).throw(20).throw(1).say(1)
    assert ([enemy.damage for enemy in game.state.enemies], game.hero().health) == ([8], 17)
    assert game.stopped


def test_a_throw_repeats_an_ability_on_its_last_target():
    state = party("Monk", threat=5)
    _, second = foes(state, "Ogre", "Ogre")
    card(state, "enemies", "Ogre", health=20)
    jab = ability(state, "Jab", cost=1)
    assert [enemy.damage for enemy in turn(state).act(jab, second, 1).throw(1).state.enemies] == [0, 8]


def test_a_hero_with_no_points_left_can_still_act():
    state = party("Monk", threat=5)
    state.heroes[0].spent = 3
    game = turn(state).act("explore").interrupt("Monk is not done")
    game.match.adjust("hero/0/left", 1)
    assert game.prompt.title == "Monk: 1 AP"


def test_a_throw_for_initiative_never_takes_the_last_point_of_a_turn():
    state = party("Monk", "Bard", "Thief", threat=5)
    state.heroes[0].spent = 3
    game = turn(state, 0, task(roll_initiative))
    assert game.match.on_throw.option == "end" and game.match.throw_for("explore") is None


def test_a_new_tile_has_no_mist_until_the_players_say_so():
    game = turn(party("Monk", threat=5)).act("explore")
    assert (game.prompt.default, "No Mist" in game.told) == ("found", True)
    assert game.interrupt("The tile has Mist").say("enemies", "1", "Rat").state.threat == 8


def test_the_same_table_reaches_the_first_throw_unasked():
    first = new_game().say("cooperative", "Test", 3, *FIVE[:3], "seats", "harder", 9, "done", "done")
    again = Match(GAME, MemoryJournal(), first.match.library, like=first.match.journal)
    assert (again.prompt.type, again.state.heroes, again.state.threat) == ("roll", first.state.heroes, 9)


def test_the_same_table_has_each_heros_starting_abilities_on_the_menu():
    first = new_game().say("cooperative", "Test", 1, "Monk", "casual", "done")
    first.act("ability", "Roar", "cleanse", 1, "no", 0)
    again = Match(GAME, MemoryJournal(), first.match.library, like=first.match.journal)
    assert {option.label: option.hint for option in again.prompt.options}["Roar"] == "Costs 1 AP"


@pytest.mark.parametrize(
    ("kind", "face", "verdict", "text"),
    [
        ("attack", 15, "HIT", "2 Damage"),
        ("volley", 12, "MISS", "No Damage"),
        ("rest", 10, "RESTED", "Health 10 -> 16"),
        ("test", 9, "FAILED", "8, rolled 9"),
        ("throw", 17, "SHORT", "One row nearer"),
    ],
)
def test_just_the_dice(kind, face, verdict, text):
    told = Table(loose_rolls(GAME)).say(kind).throw(face).notices[-1]
    assert (told.verdict, told.text) == (verdict, text)


def test_gear_that_is_worn_is_the_last_item_to_be_offered():
    state = party("Bard", "Monk", threat=5)
    give(state, "Maul", "right", seat=1)
    state.cards["items"]["Tonic"] = {}
    prompt = turn(state).act("item").prompt
    assert prompt.shortlist == ("Tonic", "Maul")
