"""Every route to a number has that number's consequences."""

import pytest

from engine.games.dungeons_of_infinity import GAME
from engine.games.dungeons_of_infinity.dials import STANDING
from engine.games.dungeons_of_infinity.objective import in_words, judge
from engine.prompts import CardRef
from tests.engine.games.dungeons_of_infinity.scenes import ability, card, foes, give, party, turn


def wounded_ogre():
    state = party("Monk", threat=5)
    ids = foes(state, "Ogre", "Rat")
    card(state, "enemies", "Ogre", health=9)
    state.enemies[0].damage = 5
    return state, ids[0]


def kill_by_dial(game, ogre):
    game.match.adjust(f"enemy/{ogre}/damage", 4)


def kill_by_card(game, ogre):
    game.match.amend(CardRef(deck="enemies", name="Ogre", field="health"), 1)


@pytest.mark.parametrize("kill", [kill_by_dial, kill_by_card])
@pytest.mark.parametrize(
    ("action", "title"),
    [(None, "Monk: 4 AP"), ("attack", "Monk: 4 AP"), ("end", "Rat > Monk"), ("retreat", "Rat > Monk")],
)
def test_an_enemy_dies_at_once_at_the_menu_or_a_roll(kill, action, title):
    state, ogre = wounded_ogre()
    game = turn(state).act(action) if action else turn(state)
    kill(game, ogre)
    assert ([enemy.name for enemy in game.state.enemies], game.prompt.title) == (["Rat"], title)


def test_an_ability_whose_only_target_dies_before_the_roll_costs_nothing():
    state = party("Monk", threat=5)
    (ogre,) = foes(state, "Ogre")
    jab = ability(state, "Jab")
    game = turn(state).act(jab)
    kill_by_dial(game, ogre)
    assert (game.state.enemies, game.prompt.title) == ([], "Monk: 4 AP")


def test_a_lower_max_health_lowers_the_hero_at_once():
    game = turn(party("Monk", threat=5)).act("shout")
    game.match.amend(CardRef(deck="heroes", name="Monk", field="health_1"), 10)
    assert (game.hero().health, game.prompt.key) == (10, "shout/0")


def test_a_threat_meter_shortened_to_its_cube_is_discarded():
    game = turn(party("Monk", threat=9))
    game.match.amend(CardRef(deck="meters", name="Threat Meter", field="top"), 9)
    assert game.state.threat is None


@pytest.mark.parametrize("until", [None, "turn"])
@pytest.mark.parametrize("life", [20, 5])
@pytest.mark.parametrize("stat", ["hit", "power", "defense", "ap", "noise"])
def test_a_heros_number_becomes_the_one_asked_for(stat, life, until):
    state = party("Monk", threat=5)
    give(state, "Maul", "right", trait_1="power", amount_1=2, trait_2="noise", amount_2=1)
    state.heroes[0].health, state.heroes[0].slot_dents = life, {"body": 3}
    game = turn(state)
    dial = next(dial for dial in GAME.dials(game.state) if dial.id == f"hero/0/{stat}")
    before = dial.value(game.state)
    game.match.adjust(dial.id, 3, until)
    assert (before, STANDING[stat](game.state, game.hero())) == (
        STANDING[stat](state, state.heroes[0]),
        before + 3,
    )


def correct(game, deck, name, **fields):
    """As the page's form does: all in the library, which the match then follows."""
    for field, value in fields.items():
        game.match.library.remember(CardRef(deck=deck, name=name, field=field), value)
    game.match.follow_library()


def lord_hunt():
    state = party("Bard", threat=5)
    state.cards["scenarios"]["Test"]["objective"] = "lord"
    state.heroes[0].tally("enemies", 2)
    return turn(state)


@pytest.mark.parametrize(
    ("objective", "amount", "won"),
    [("enemies", 3, None), ("rounds", 2, None), ("enemies", 2, "Defeat 2 enemies: done.")],
)
def test_a_corrected_objective_is_judged_by_its_own_number(objective, amount, won):
    game = lord_hunt()
    correct(game, "scenarios", "Test", objective=objective, amount=amount)
    assert (game.state.ending and game.state.ending.text) == won


def test_a_corrected_objective_is_not_met_while_its_number_is_unknown():
    game = lord_hunt().say("end").interrupt("Bard also moved")
    game.match.amend(CardRef(deck="scenarios", name="Test", field="objective"), "enemies")
    assert not judge(game.state)
    assert game.say([]).prompt.key == "card/scenarios/Test/amount"
    assert in_words(game.say(3).state) == "Defeat 3 enemies"


def test_traits_added_to_worn_gear_count_at_once():
    state = party("Bard", threat=5)
    give(state, "Maul", "right")
    state.cards["items"]["Maul"] = {"type": "axe", "trait_1": "none"}
    game = turn(state)
    traits = {"trait_1": "power", "amount_1": 2, "trait_2": "defense", "amount_2": 1, "trait_3": "none"}
    correct(game, "items", "Maul", type="axe", **traits)
    assert [STANDING[stat](game.state, game.hero()) for stat in ("power", "defense")] == [7, 3]
    assert game.prompt.title == "Bard: 4 AP"


@pytest.mark.parametrize("kill", [kill_by_dial, kill_by_card])
def test_a_death_that_has_to_wait_is_told(kill):
    state, ogre = wounded_ogre()
    game = turn(state).act("shout")
    kill(game, ogre)
    assert game.notices[-1].text == "F1 Ogre dies after this step"
