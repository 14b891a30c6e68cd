"""What the screens say, where a newcomer could misread it."""

import textwrap

from tests.engine.games.temple_of_horrors.scene import ROOM, add, cubes, minions, option, party, play, said

OLED_COLUMNS = 21


def test_the_line_up_and_the_sums_name_their_numbers():
    state = party("Cleric", "Mage", room=ROOM)
    minions(state, "spectre", 4)
    table = play(state)
    assert "Cleric faces 2 +1 undefended, Mage 1" in said(table)
    assert "Damage 1 Dodge 2" in said(table.throw(cubes("O G")))
    assert "Takes 2" in said(table.say("nothing"))


def test_a_used_meeple_is_sent_to_the_reserve():
    state = party("Cleric", room=ROOM)
    state.hero("cleric").pools["white sword"] = state.hero("cleric").pools["move"].model_copy()
    (spectre,) = minions(state, "spectre", 1)
    assert "Meeples to reserve" in said(play(state).say(spectre, "sword/red", cubes("R G")))


def test_one_round_of_paralysis_is_singular():
    ogre = {"hp": 9, "hp_per_player": 0, "damage": 1, "damage_per_player": 0, "when_2": "never"}
    ogre |= {"when": "start", "dc": 1, "effect": "paralysis", "amount": 1}
    state = party("Cleric", room=ROOM)
    add(state, "", boss="Ogre")
    table = play(state, cards={"bosses": {"Ogre": ogre}})
    assert table.prompt.title == "Cleric must save 1"
    assert "cannot act for 1 round " in said(table.say(cubes("O")))


def test_buying_a_track_space_does_not_read_as_setting_the_stat():
    state = party("Cleric")
    state.hero("cleric").xp = 1
    assert option(play(state).say("xp"), "HP").label == "HP track: 1 XP"


def test_a_quests_reward_is_asked_in_two_rows():
    state = party("Cleric", room=ROOM)
    minions(state, "spectre", 1)
    table = play(state, cards={"quests": {"Group 4, quest 1": {}}}).throw(cubes("K G"))
    assert table.prompt.card.field == "shards"
    assert len(textwrap.wrap(table.prompt.text, OLED_COLUMNS)) == 2
