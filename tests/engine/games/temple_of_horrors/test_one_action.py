"""What a hero may do in a round, by whichever route it is entered."""

import pytest

from engine.game import task
from engine.games.temple_of_horrors.hours import end_hour
from tests.engine.games.temple_of_horrors.scene import (
    ROOM,
    add,
    after_roll,
    cubes,
    give_power,
    ids,
    minions,
    option,
    party,
    play,
    said,
)

FREE = {"use": "always", "action": 0, "mana": 1, "x": "none", "only": "any"}
BOOST = FREE | {"effect": "boost", "to_hit": 0, "damage": 2, "dodge": 0}
BLAST = FREE | {
    "timing": "either",
    "effect": "damage",
    "damage": 3,
    "reach": 0,
    "element": "plain",
    "lasting": "no",
}
POWERS = {
    "Song": BOOST | {"timing": "turn", "action": 1, "whom": "party", "lasts": "round"},
    "Smite": BOOST | {"timing": "either", "action": 1},
    "Lunge": BOOST | {"timing": "before", "effect": "attack", "action": 1},
    "Focus": BOOST | {"timing": "before"},
    "Dart": BLAST | {"reach": 2},
    "Flame": BLAST | {"element": "fire"},
    "Mend": FREE | {"timing": "turn", "effect": "heal", "heal": 3},
    "Double Strike": {"timing": "after"},
}


def fight(power, kind="goblin", heroes=("Monk",), **fields):
    state = party(*heroes, room=ROOM, **{"switches": ["count-cubes"]} | fields)
    give_power(state, heroes[0].lower(), power, POWERS[power]["timing"])
    return add(state, kind, "elite" if kind == "skeleton" else "minion")[0], play(
        state, cards={"powers": POWERS}
    )


def test_heroes_choose_their_order_in_a_melee():
    state = party("Barbarian", "Cleric", "Monk", room=ROOM)
    (mummy,) = add(state, "skeleton", "leader")
    table = play(state).say("first/monk", mummy, cubes("O G"))
    assert (table.prompt.key, "first/monk" in ids(table)) == ("melee/barbarian", False)
    table.say("first/cleric", mummy, cubes("O G"), mummy, cubes("O G"))
    assert (table.state.round, table.prompt.key) == (2, "melee/barbarian")


def test_a_second_pack_moves_in_the_round_in_which_the_first_arrives():
    state = party("Barbarian", initiative=["creatures", "melee", "barbarian"])
    minions(state, "goblin", 1, room="north")
    minions(state, "spider", 1, room="east")
    table = play(state).say("reach", "north", "reach")
    assert (table.state.round, table.prompt.text) == (1, "Foe 5 HP, 5 to dodge")


def test_creatures_not_yet_entered_join_a_melee_until_a_hero_has_acted():
    state = party("Barbarian", "Cleric", room=ROOM)
    minions(state, "goblin", 1)
    table = play(state).say("more", "spider", 2, "none")
    assert sorted(len(hero.facing) for hero in table.state.heroes) == [1, 2]
    assert "more" not in ids(table.say("nothing"))


@pytest.mark.parametrize(
    ("power", "kind", "warning"),
    [
        ("Smite", "goblin", "One main action a round"),
        ("Dart", "goblin", "Engaged heroes cannot shoot"),
        ("Flame", "spectre", "Spectre 1 is immune to fire"),
    ],
)
@pytest.mark.parametrize("rolled", [False, True])
def test_a_card_on_a_roll_is_checked_before_it_is_paid(power, kind, warning, rolled):
    foe, table = fight(power, kind)
    table.say(foe)
    if rolled:
        after_roll(table.say(cubes("O G")), f"powers/{power}")
    else:
        table.interrupt("Play a card").say(f"powers/{power}")
    assert table.prompt.text == f"{warning}. Go ahead?"
    assert table.say("no").state.heroes[0].pools["mana"].stock == 8


def test_a_card_for_before_the_roll_is_warned_of_after_it():
    foe, table = fight("Focus")
    assert after_roll(table.say(foe, cubes("O G")), "card", "powers/Focus").prompt.text.startswith(
        "Played before"
    )


@pytest.mark.parametrize("from_the_menu", [False, True])
def test_a_special_attack_and_its_blade_cost_one_cube_together(from_the_menu):
    foe, table = fight("Lunge")
    if from_the_menu:
        table.say("powers/Lunge", foe)
    else:
        table.say(foe).interrupt("Card before the roll").say("powers/Lunge")
    table.say(cubes("R G"))
    assert (table.state.creatures, table.state.heroes[0].pools["action"].on_map) == ([], 1)


def test_double_strike_repeats_a_roll_once():
    foe, table = fight("Double Strike", "skeleton")
    after_roll(table.say(foe, cubes("O G G")), "powers/Double Strike", cubes("O G G"))
    assert "powers/Double Strike" not in ids(after_roll(table))
    assert table.say("card", "powers/Double Strike").prompt.text.startswith("A roll is repeated only once")


@pytest.mark.parametrize("ending", ["flee", "c2"])
def test_a_hero_who_leaves_or_wins_a_melee_has_had_the_rounds_main_action(ending):
    _, table = fight("Mend")
    table.say(ending, cubes("K G G"))
    assert (table.prompt.key, table.state.round, "move" in ids(table)) == ("turn/monk", 1, False)
    assert option(table.say("room"), "search").warning == "One main action a round"


def test_a_boost_that_costs_an_action_is_the_main_action():
    _, table = fight("Song", heroes=("Monk", "Cleric"))
    table.say("powers/Song")
    assert (table.prompt.key, table.state.bonus("cleric.damage")) == ("melee/cleric", 2)


def test_a_free_heal_comes_before_a_lethal_blow():
    foe, table = fight("Mend", "spider", heroes=("Cleric", "Monk"))
    table.match.adjust("monk.hp", -6)
    table.say("nothing", foe, cubes("O"))
    assert (table.prompt.title, table.prompt.text[:16]) == ("Monk would die", "2 damage on 1 HP")
    assert table.say("cleric/powers/Mend").state.hero("monk").hp == 1 + 3 - 2


@pytest.mark.parametrize("peril", ["trap", "fumble", "poison", "shot"])
def test_every_lethal_wound_leaves_the_chance_of_a_potion(peril):
    state = party("Cleric", room=ROOM if peril == "poison" else "")
    state.heroes[0].hp = 1
    if peril != "trap":
        kind = {"fumble": ("goblin", "minion"), "poison": ("spider", "leader"), "shot": ("goblin", "elite")}[
            peril
        ]
        add(state, *kind, room=state.heroes[0].room or "ahead")
    answers = {
        "trap": ("trap", "other", 1, cubes("O")),
        "fumble": ("shoot", "no", cubes("F")),
        "poison": (cubes("O"),),
        "shot": ("goblin", ["cleric"]),
    }[peril]
    table = play(state).say(*answers, "card", "unlisted", "Healing potion")
    assert table.state.heroes[0].hp == (1 if peril == "poison" else 2)


def test_no_heal_is_offered_against_a_full_track_of_damage():
    state = party("Mage", room=ROOM)
    minions(state, "spider", 1)
    assert play(state).say("nothing").state.ending.title == "All heroes died"


@pytest.mark.parametrize("dial", ["hp", "base_hp"])
def test_damage_by_adjustment_earns_a_share_of_the_loot(dial):
    state = party("Barbarian", "Ranger", "Monk", switches=["inventory"])
    state.hero("barbarian").room = ROOM
    (elemental,) = add(state, "goblin", "leader")
    table = play(state)
    table.match.adjust(f"{elemental}.{dial}", -19)
    table.say("ranger", 1, "none")
    assert [hero.coins - 4 for hero in table.state.heroes] == [3, 3, 0]


@pytest.mark.parametrize("first", [("goblin", ["ranger"]), ("shoot", ["ranger"], "c2", "no", cubes("K"))])
def test_the_elite_goblin_shoots_once_a_round(first):
    state = party("Ranger", initiative=["ranger", "creatures", "melee"])
    add(state, "goblin", "minion", "elite", room="ahead")
    table = play(state).say(*first, "reach")
    assert (table.prompt.key, table.state.heroes[0].hp) == ("melee/ranger", 5)


def test_mana_alone_can_be_counted():
    state = party("Mage", switches=["count-mana"])
    minions(state, "goblin", 1, room="ahead")
    table = play(state).say("shoot", "no", cubes("K O O"))
    assert (table.prompt.key, table.state.heroes[0].pools["mana"].stock) == ("explore", 5)
    assert "3 Mana to reserve" in said(table)
    table = play(table.state, task(end_hour)).say(2)
    assert table.state.heroes[0].pools["mana"].stock == 7
