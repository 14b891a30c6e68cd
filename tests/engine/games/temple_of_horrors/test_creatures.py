import pytest

from engine.games.temple_of_horrors.bestiary import immunities, pack_speed
from tests.engine.games.temple_of_horrors.scene import (
    ROOM,
    add,
    cubes,
    minions,
    option,
    party,
    play,
    said,
)

TRIO = ("Barbarian", "Cleric", "Monk")
UNDEAD = {"paralysis", "poison", "terror"}


@pytest.mark.parametrize(
    ("kind", "rank", "title", "stats", "immune"),
    [
        ("goblin", "minion", "Goblin", (5, 2, 3), set()),
        ("skeleton", "minion", "Skeleton", (6, 2, 3), UNDEAD),
        ("spider", "minion", "Spider", (5, 3, 3), set()),
        ("spectre", "minion", "Spectre", (5, 2, 3), UNDEAD | {"fire", "lightning"}),
        ("skeleton", "elite", "Elite Skeleton", (11, 3, 4), UNDEAD),
        ("spider", "elite", "Elite Spider", (11, 3, 4), set()),
        ("skeleton", "leader", "Mummy", (15, 4, 5), UNDEAD),
        ("spectre", "leader", "Lich", (15, 4, 5), UNDEAD | {"lightning"}),
        ("spider", "leader", "Spider Princess", (15, 4, 5), set()),
        ("goblin", "leader", "Elemental", (19, 4, 5), {"paralysis", "terror"}),
    ],
)
def test_toh_e15_stats_for_three_players(kind, rank, title, stats, immune):
    state = party(*TRIO)
    one = state.creature(*add(state, kind, rank))
    assert (one.title, (one.hp, one.damage, one.perception), set(immunities(one))) == (title, stats, immune)


def test_toh_e15_the_shadow_for_three_players():
    state = party(*TRIO, room=ROOM)
    add(state, "", boss="Shadow")
    shadow = play(state).state.creatures[0]
    assert (shadow.hp, shadow.damage, shadow.size, state.tokens[ROOM]) == (28, 9, 2, 3)


def test_elites_may_inherit():
    state = party(*TRIO, switches=["elite-inherits"])
    skeleton, spider = (state.creature(*add(state, kind, "elite")) for kind in ("skeleton", "spider"))
    assert (skeleton.hp, spider.damage) == (12, 4)


def test_toh_e37_spectres_add_one_move_however_many():
    state = party("Cleric")
    minions(state, "goblin", 1)
    assert pack_speed(state.creatures) == 2
    minions(state, "spectre", 2)
    assert pack_speed(state.creatures) == 3


def facing(kind, *ranks, hero="Barbarian", **fields):
    state = party(hero, room=ROOM, switches=["count-cubes", *fields.pop("switches", [])], **fields)
    state.heroes[0].hp = state.heroes[0].max_hp = 30
    return add(state, kind, *ranks), play(state)


def test_the_lich_paralyses_for_two_rounds_and_then_hits_harder():
    _, table = facing("spectre", "leader")
    assert table.prompt.title == "Barbarian must save 4"
    table.say(cubes("O O G G"))
    assert (table.state.heroes[0].hp, table.state.round) == (30 - 8, 2)
    table.say(cubes("K G G"), cubes("K G G"))
    assert (table.state.heroes[0].hp, table.state.round, table.prompt.key) == (30 - 16, 3, "melee/barbarian")


def test_the_owner_may_change_the_lichs_save():
    state = party("Cleric", room=ROOM)
    add(state, "spectre", "leader")
    assert play(state, cards={"boards": {"Lich": {"save": 3}}}).prompt.title == "Cleric must save 3"


@pytest.mark.parametrize(("switches", "saved"), [([], False), (["saves-ignore-penalties"], True)])
def test_class_penalties_in_saves(switches, saved):
    _, table = facing("spider", "leader", hero="Thief", switches=switches)
    assert table.say(cubes("K G G")).state.heroes[0].hp == (30 if saved else 28)


def test_a_save_keeps_its_cubes_in_any_style():
    _, table = facing("spider", "leader", hero="Ranger")
    assert table.say(cubes("K G G")).state.heroes[0].pools["mana"].stock == 8


def test_the_mummy_drains_an_action_cube_each_round():
    _, table = facing("skeleton", "leader")
    assert table.say("nothing").state.heroes[0].pools["action"].stock == 3


def test_a_web_adds_a_mana_to_the_blade_cost():
    spider, table = facing("spider", "elite")
    table.say(cubes("O"), *spider)
    assert table.prompt.most == 7


def test_fear_forces_flight():
    spectre, table = facing("spectre", "elite")
    table.say(cubes("O"))
    assert (table.prompt.default, option(table, *spectre).warning) == ("flee", "Afraid: must flee")


def test_the_elite_goblin_hurts_the_whole_room_as_well_as_attacking():
    state = party("Barbarian", "Mage", room=ROOM)
    add(state, "goblin", "elite")
    table = play(state).say("nothing", "nothing")
    # The second round has begun.
    assert [hero.max_hp - hero.hp for hero in table.state.heroes] == [1 + 3 + 1, 1 + 1]


def test_a_skeleton_succeeds_the_elite_at_the_end_of_the_round():
    (elite, _), table = facing("skeleton", "elite", "minion")
    table.say(elite, cubes("K O O G G Y"))
    assert [(one.title, one.hp) for one in table.state.creatures] == [("Elite Skeleton", 7)]
    assert (table.state.quests, table.state.heroes[0].xp) == ({"4": ["Elite"]}, 0)


def test_an_elite_shot_from_afar_has_no_heir_until_the_round_ends():
    state = party("Ranger", "Monk")
    elite, _ = add(state, "skeleton", "elite", "minion", room="ahead")
    table = play(state).say("shoot", "ranger", elite, "no", cubes("K K"))
    assert (table.prompt.key, [one.hp for one in table.state.creatures]) == ("packs", [6])
    assert [one.hp for one in table.say("none").state.creatures] == [9]


@pytest.mark.parametrize(
    ("opening", "then"), [("goblin", "explore"), ("shoot", "far/ranger"), ("reach", "melee/ranger")]
)
def test_the_elite_goblin_shoots_at_explorers_and_before_a_fight_opens(opening, then):
    state = party("Ranger", initiative=["creatures", "melee", "ranger"])
    add(state, "goblin", "elite", room="ahead")
    table = play(state).say(opening, ["ranger"])
    assert table.state.heroes[0].hp == 5
    assert table.prompt.key.startswith(then)


def test_an_elite_goblin_that_has_shot_does_not_hurt_the_room_in_the_same_round():
    state = party("Barbarian", initiative=["barbarian", "melee", "creatures"])
    add(state, "goblin", "elite", room="ahead")
    table = play(state).say("melee", ["barbarian"])
    assert (table.prompt.key, table.state.heroes[0].hp) == ("melee/barbarian", 8)


def test_a_boss_uses_each_of_its_powers():
    ogre = {"hp": 9, "hp_per_player": 0, "damage": 2, "damage_per_player": 0}
    ogre |= {"when": "room", "dc": 0, "effect": "damage", "amount": 1}
    ogre |= {"when_2": "hit", "dc_2": 0, "effect_2": "curse", "amount_2": 1}
    ogre |= {"when_3": "start", "dc_3": 2, "effect_3": "damage", "amount_3": 3}
    state = party("Barbarian", "Mage", room=ROOM)
    add(state, "", boss="Ogre")
    table = play(state, cards={"bosses": {"Ogre": ogre}})
    assert table.prompt.title == "Barbarian must save 2"
    table.say(cubes("O"), "nothing", "nothing")
    assert table.state.round == 2
    assert [(hero.hp, hero.max_hp) for hero in table.state.heroes] == [(9 - 1 - 3 - 2 - 1, 8), (3 - 1 - 1, 3)]


def test_a_boss_power_of_no_usual_kind_is_built_once_and_then_acts_each_round():
    ogre = {"hp": 9, "hp_per_player": 0, "damage": 1, "damage_per_player": 0, "when_2": "never"}
    state = party("Barbarian", "Cleric", room=ROOM)
    add(state, "", boss="Ogre")
    table = play(state, cards={"bosses": {"Ogre": ogre}})
    table.say("once", "wound", 1, "room", "damage", 1, "always", "self", "done", "nothing", "nothing")
    assert table.state.round == 2
    assert table.state.creatures[0].damage == 1 + 2
    assert table.state.heroes[1].hp == 6 - 2 - 1


def test_a_built_boss_power_spares_a_hero_who_saves():
    ogre = {"hp": 9, "hp_per_player": 0, "damage": 1, "damage_per_player": 0, "when_2": "never"}
    ogre |= {"when": "start", "dc": 2, "effect": "built", "power_1_effect_2": "done"}
    ogre |= {"power_1_effect_1": "wound", "power_1_amount_1": 3, "power_1_on_1": "victim"}
    for thrown, hp in (("O", 6), ("K G G", 9)):
        state = party("Barbarian", room=ROOM)
        add(state, "", boss="Ogre")
        assert play(state, cards={"bosses": {"Ogre": ogre}}).say(cubes(thrown)).state.heroes[0].hp == hp


@pytest.mark.parametrize(("rank", "told"), [("leader", True), ("minion", False)])
def test_the_hp_tracks_reset_is_shown_when_the_round_ends(rank, told):
    goblin, table = facing("goblin", rank)
    table.say(*goblin, cubes("R G G"))
    assert ("Elemental healed The round has ended Elemental: 8 -> 11" in said(table)) == told


def test_dodge_goes_first_to_the_shadow_whose_hit_curses():
    state = party("Barbarian", room=ROOM)
    shadow, _ = add(state, "goblin", "minion", boss="Shadow")
    table = play(state).say(shadow, cubes("G G G Y"))
    assert (table.state.heroes[0].hp, table.prompt.key) == (7, "melee/barbarian")
    table.say(shadow, cubes("G G G"), cubes("O"))
    assert (table.state.heroes[0].hp, table.state.heroes[0].max_hp) == (4, 8)
