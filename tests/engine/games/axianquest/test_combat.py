from fractions import Fraction

import pytest

from engine.games.axianquest import GAME
from engine.games.axianquest.dice import COMBAT_DIE
from engine.prompts import CardRef
from tests.engine.games.axianquest.scenes import H, M, S, monsters_to_play, option, quest, seated, told

COLOURS = {"dice": {"Combat dice": {"attack": "red", "defend": "blue"}}}


def test_the_combat_die():
    assert [COMBAT_DIE.faces.count(face) for face in (S, H, M)] == [3, 2, 1]


def test_axi_e1_two_more_attack_dice_and_one_fewer_to_defend():
    table = seated(quest(["Mummy"])).say("strike")
    table.match.adjust("h1/attack", 2, "roll")
    table.match.adjust("m1/defend", -1, "roll")
    assert table.prompt.count == 5
    assert table.say([S, H, H, H, H]).prompt.count == 3
    assert table.say([M, S, S]).state.modifiers == []


@pytest.mark.parametrize(("fame", "attack", "defend"), [(1, 3, 2), (2, 3, 3), (3, 4, 3)])
def test_axi_e2_average_fame_3_adds_a_die_to_both_sides_of_a_monster(fame, attack, defend):
    assert seated(quest(["Orc"], average_fame=fame)).say("strike", [S, S, S]).prompt.count == defend
    assert seated(monsters_to_play(quest(["Orc"], average_fame=fame))).say("attack/h1").prompt.count == attack


@pytest.mark.parametrize(("fame", "body"), [(4, 1), (5, 2)])
def test_fame_5_adds_a_body_point(fame, body):
    table = seated(quest(average_fame=fame)).say("room", "monsters", "Orc", 1)
    assert table.state.monsters[0].body == body


def test_monsters_block_only_with_their_own_shields():
    table = seated(quest(["Gargoyle"])).say("strike", [S, S, S], [H, H, M, S, S])
    assert "2 BP Gargoyle BP 3 -> 1 3 skulls - 1 shield" in told(table)


def test_heroes_block_only_with_theirs():
    table = seated(monsters_to_play(quest(["Orc"]))).say("attack/h2", [S, S, M], [H, M])
    assert table.state.hero("h2").body == 6


def test_no_skull_needs_no_defence_and_a_repeat_is_preselected():
    table = seated(quest(["Orc", "Goblin"])).say("attack", [H, M, H])
    assert table.prompt.key == "turn/h2"
    assert table.interrupt("Barbarian goes on").prompt.default == "end"
    assert option(table, "strike").warning
    table.say("end", "end", "rest")
    assert (table.prompt.default, option(table, "strike").label) == ("strike", "Attack Goblin")


def test_the_odds_are_exact():
    table = seated(quest(["Goblin"], fames=[0] * 4, turn_index=3)).say("strike")
    assert table.prompt.odds == Fraction(1, 2) * Fraction(5, 6)
    assert table.say(S).prompt.odds == Fraction(1, 6)


def test_two_colours_share_one_throw():
    table = seated(quest(["Orc"]), COLOURS).say("strike")
    assert table.prompt.colours == ("red",) * 3 + ("blue",) * 2
    assert table.prompt.owners == ("Barbarian",) * 3 + ("Orc",) * 2
    table.say([S, M, M, M, S])
    assert table.state.monsters[0].body == 1
    assert "BLOCKED" in told(table)


@pytest.mark.parametrize("cards", [None, COLOURS])
def test_a_pool_of_no_dice_is_not_rolled(cards):
    table = seated(quest(["Goblin"]), cards)
    table.match.adjust("h1/attack", -4, "turn")
    table.match.adjust("m1/defend", -1)
    assert table.say("strike").prompt.key == "turn/h2"
    assert table.say("strike", [S, H]).state.monsters == []


def test_a_new_monster_is_asked_for_only_what_is_needed():
    table = seated(quest()).say("room", "monsters", "Ogre", 1, 4, "done", "strike", 1, [S, S, H], M)
    assert table.state.cards["monsters"]["Ogre"] == {"body": 4, "defend": 1}
    assert table.state.monsters[0].body == 3


def test_an_edited_card_changes_the_open_roll_and_is_no_longer_assumed():
    table = seated(monsters_to_play(quest(["Orc"]))).say("attack/h1")
    table.match.amend(CardRef(deck="monsters", name="Orc", field="attack"), 5)
    assert table.prompt.count == 5
    orc = GAME.view(table.state).panels[1].rows[0][0]
    assert {stat.label for stat in orc.stats if not stat.assumed} == {"AD"}


@pytest.mark.parametrize(("dial", "change", "key"), [("m1/body", -1, "turn/h1"), ("h1/body", -8, "fall/h1")])
def test_a_fighter_who_is_adjusted_to_0_ends_the_attack(dial, change, key):
    table = seated(quest(["Orc"])).say("strike")
    table.match.adjust(dial, change)
    assert table.prompt.key == key


def test_a_fallen_hero_can_be_saved_and_a_dead_one_loses_their_turns():
    table = seated(quest())
    table.match.adjust("h1/body", -8)
    assert table.say("saved", 4).state.hero("h1").body == 4
    table.match.adjust("h1/body", -4)
    assert table.say("dead", "end").prompt.key == "turn/h2"


@pytest.mark.parametrize(
    ("effect", "field", "value"),
    [("body", "body", 2), ("heal", "body", 7), ("mind", "mind", 0), ("calm", "mind", 3)],
)
def test_cards_change_body_and_mind_within_their_limits(effect, field, value):
    table = seated(quest())
    table.match.adjust("h2/body", -2)
    table.match.adjust("h2/mind", -1)
    assert getattr(table.interrupt("Card effect").say(effect, ["h2"], 3).state.hero("h2"), field) == value


def test_correcting_the_killing_roll_brings_the_monster_back():
    table = seated(quest(["Goblin"])).say("strike", [S, H, H], H)
    assert table.state.monsters == []
    table.match.correct(table.match.plan_correction(len(table.match.journal) - 1, [M], "buttons"))
    assert table.state.monsters[0].body == 1


@pytest.mark.parametrize(
    ("attacker", "attack", "defence", "lost"),
    [("hero", [S, S], [M, H], 1), ("monster", [S, S, S], [M], 3), ("trap", [S, S, H], [H], 1)],
)
def test_the_dice_counter_adds_fame_and_keeps_no_points(attacker, attack, defence, lost):
    table = seated(quest(switches=["set-pools"], average_fame=4)).say(attacker, 2, 1, attack, defence)
    assert f"loses {lost} BP" in told(table)
    assert (table.prompt.default, option(table, "again").label) == ("again", f"Again: {attacker} 2 v 1")
    assert told(table.say("again", attack, defence)).count(f"loses {lost} BP") == 2


def test_the_second_of_two_monsters_is_named_in_the_menu():
    table = seated(quest(["Orc", "Goblin"]))
    assert [one.id for one in table.prompt.options[:3]] == ["end", "strike", "attack"]
    assert option(table, "attack").label == "Attack Goblin"
    assert table.say("attack").prompt.key == "attack/h1/m2/attack"
