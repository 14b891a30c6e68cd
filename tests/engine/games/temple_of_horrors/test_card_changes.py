"""Cards that are corrected in play."""

import pytest

from engine.games.temple_of_horrors import GAME
from engine.prompts import CardRef
from engine.testing import Table
from tests.engine.games.temple_of_horrors.scene import CARDS, cubes, ids, party, play, said


def correct(table, deck, name, field, value):
    table.match.amend(CardRef(deck=deck, name=name, field=field), value)
    return table


def lone_mage():
    table = Table(GAME, cards=CARDS | {"heroes": {"Mage": {"power": "Magic Missiles"}}})
    return table.say(1, [], "2", "Test", "Mage", "blue", ["creatures", "melee", "mage"])


def mage_and_shadow():
    return lone_mage().say("melee", "boss", "Shadow", "green", "reach")


def test_a_corrected_card_reaches_the_figures_in_play():
    table = mage_and_shadow()
    table.match.adjust("mage.hp", -1)
    correct(table, "heroes", "Mage", "hp", 5)
    correct(table, "bosses", "Shadow", "hp", 20)
    assert (table.prompt.title, table.state.creatures[0].hp) == ("Mage HP 4/5", 26)


def test_an_open_roll_takes_a_corrected_penalty_and_boss():
    table = mage_and_shadow()
    table.say(table.prompt.default)
    correct(table, "heroes", "Mage", "damage_penalty", 0)
    correct(table, "bosses", "Shadow", "hp", 4)
    assert "KILL 10 on Shadow" in said(table.say(cubes("K K")))


def test_a_corrected_starting_power_replaces_the_old_one_and_no_other():
    table = lone_mage()
    table.match.adjust("mage.xp", 2)
    table.say("xp", "power", "Paralysis", 2, 2)
    correct(table, "heroes", "Mage", "power", "Spark").say("turn")
    assert table.state.hero("mage").powers == {"Spark": 1, "Paralysis": 1}
    assert "powers/Spark" in ids(table)


@pytest.mark.parametrize(("bonus", "hp"), [(2, (6, 8)), (0, (5, 6))])
def test_a_corrected_track_space_changes_hp_by_the_difference(bonus, hp):
    state = party("Cleric", "Monk")
    state.hero("cleric").xp, state.hero("cleric").hp = 1, 4
    table = correct(play(state).say("xp", "HP", 1), "tracks", "HP space 1", "bonus", bonus)
    assert [(one.hp, one.max_hp) for one in table.state.heroes] == [hp, (7, 7)]


def test_a_corrected_track_space_trades_the_meeple():
    state = party("Cleric")
    state.hero("cleric").xp = 1
    table = play(state).say("xp", "Offence", "white")
    pools = correct(table, "tracks", "Offence space 1", "meeple", "coloured").state.hero("cleric").pools
    assert (pools["white sword"].owned, pools["coloured sword"].owned) == (0, 1)


def test_corrected_xp_says_that_it_changes_no_hero():
    table = correct(lone_mage(), "adventures", "Test", "xp", 3)
    assert table.state.hero("mage").xp == 0
    assert "Adjust it to suit" in said(table)
