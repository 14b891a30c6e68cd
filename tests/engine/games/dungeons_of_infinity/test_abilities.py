import pytest

from engine.game import task
from engine.games.dungeons_of_infinity.abilities.bombs import drift
from engine.games.dungeons_of_infinity.combat import enemies
from engine.games.dungeons_of_infinity.decks import GRID
from engine.games.dungeons_of_infinity.hero import stats
from engine.games.dungeons_of_infinity.rounds import close_round, finish_meditation
from engine.games.dungeons_of_infinity.state import START, Ally
from engine.games.dungeons_of_infinity.turns import begin_turn
from tests.engine.games.dungeons_of_infinity.scenes import (
    ability,
    card,
    elsewhere,
    foes,
    give,
    lord,
    party,
    play,
    rows,
    turn,
)

AGAIN = (task(close_round), task(begin_turn, 0))
BOOST = {"kind": "boost", "who": "self", "amount_is": "added", "trait_2": "none", "turns": 1}


def damage(game):
    return [enemy.damage for enemy in game.state.enemies]


def tough(state, *names, **options):
    ids = foes(state, *names, **options)
    for name in names:
        card(state, "enemies", name, health=50)
    return ids


def test_doi_e6_a_started_ability_owes_the_rest():
    state = party("Ice Mage", casual=True)
    state.heroes[0].spent = 2
    cone = ability(state, "Cone of Frost", cost=3)
    tough(state, "Rat")
    game = turn(state, 0, *AGAIN).act(cone, "start")
    assert game.hero().started[0].owed == 1
    assert game.say(20, "finish", 1).prompt.title == "Ice Mage: 3 AP"
    assert damage(game) == [4]


@pytest.mark.parametrize(("switches", "xp"), [((), 0), (["xp-on-use"], 2)])
def test_a_missed_ability_and_its_experience(switches, xp):
    state = party("Monk", switches=switches, threat=5)
    tough(state, "Rat")
    jab = ability(state, "Jab", xp=2, threat="yes", noise=7)
    game = turn(state).act(jab, 20)
    assert (game.hero().xp, game.state.threat, game.state.tiles[START].noise) == (xp, 6, 7)
    assert game.prompt.default == jab
    assert game.say("end").prompt.target == "<= 10"


def test_an_ability_is_entered_once_and_again_only_for_a_new_level():
    state = party("Monk", casual=True)
    tough(state, "Rat")
    game = turn(state, 0, *AGAIN).act(
        "ability", "Jab", "attack", 1, 2, 1, "fixed", 7, "none", "no", "none", 1
    )
    assert damage(game.act("ability/Jab", 1)) == [12]
    game.match.adjust("hero/0/level", 1)
    assert damage(game.act("ability/Jab", 0, 1, 9)) == [20]
    assert damage(game.act("lower", "Jab", 1, 1)) == [26]


def test_equipment_lends_an_ability_its_power_but_not_its_element():
    state = party("Monk")
    tough(state, "Rat")
    card(state, "enemies", "Rat", weakness="fire")
    give(state, "Torch", "right", trait_1="fire", amount_1=3, trait_2="power", amount_2=1)
    jab = ability(state, "Jab")
    assert damage(turn(state).act(jab, 1)) == [5]


def test_a_boost_cannot_be_doubled_in_a_round():
    state = party("Monk", casual=True)
    rage = ability(state, "Rage", **BOOST, trait_1="power", amount_1=3)
    game = turn(state, 0, *AGAIN).act(rage)
    assert game.warning(rage) == "Already in effect this round"
    game.act("ability", "Rage")
    assert (stats.power(game.state, game.hero()).value, game.hero().xp) == (8, 1)
    assert game.prompt.title == "Monk: 2 AP"
    game.say("end")
    assert stats.power(game.state, game.hero()).value == 5


def test_the_players_may_overrule_that_for_a_card_that_says_otherwise():
    state = party("Monk", casual=True)
    rage = ability(state, "Rage", **BOOST, cost=1, trait_1="power", amount_1=3)
    game = turn(state).act(rage).act(rage)
    assert (stats.power(game.state, game.hero()).value, game.prompt.title) == (11, "Monk: 2 AP")


@pytest.mark.parametrize(
    ("fields", "warning"),
    [({"kind": "heal", "who": "one", "amount_1": 4}, "No one is hurt"), ({"kind": "attack"}, "")],
)
def test_an_ability_that_can_do_nothing_costs_nothing(fields, warning):
    state = party("Monk", threat=5)
    card_id = ability(state, "Trick", threat="yes", **fields)
    assert turn(state).warning(card_id) == warning
    game = turn(state).act("ability", "Trick")
    assert (game.prompt.title, game.hero().xp, game.state.threat) == ("Monk: 4 AP", 0, 5)
    assert "No AP spent" in game.told


def test_an_enemy_stat_is_not_lowered_twice_in_a_round():
    state = party("Monk")
    tough(state, "Rat")
    hex_ = ability(state, "Hex", kind="strike", power_is="none", status="hit", amount_1=3)
    game = turn(state).act(hex_)
    assert game.warning(hex_)
    game.act("ability", "Hex")
    assert (game.prompt.title, enemies.stat(game.state, game.state.enemies[0], "hit")) == ("Monk: 2 AP", 11)


def test_an_ability_of_no_known_kind_is_entered_once():
    state = party("Monk", casual=True)
    tough(state, "A", "B")
    quake = ability(state, "Quake", kind="other", cost=1)
    game = turn(state).act(quake, "enemy").interrupt("More enemies").say("tile", "damage", 2)
    assert damage(game.act(quake)) == [4, 4]


def test_a_number_without_a_sign_replaces_the_stat():
    state = party("Monk")
    stone = ability(state, "Stone", **BOOST | {"amount_is": "fixed"}, trait_1="defense", amount_1=7)
    game = turn(state).act(stone)
    assert stats.defense(game.state, game.hero()).value == 7


def test_healing_needs_someone_hurt_and_reaches_allies():
    state = party("Prophet", "Bard")
    mend = ability(state, "Mend", kind="heal", who="one", amount_1=4)
    assert turn(state).act(mend).hero().xp == 0
    state.heroes[1].health = 18
    state.heroes[0].allies.append(Ally(name="Squire", damage=5))
    game = turn(state).act(mend, "0").act(mend)
    assert (game.hero(1).health, game.hero().allies[0].damage) == (20, 1)


def test_lowering_an_enemy_stat_lasts_the_round():
    state = party("Monk")
    tough(state, "Rat")
    hex_ = ability(state, "Hex", kind="strike", power_is="none", status="hit", amount_1=3)
    game = turn(state, 0, task(close_round)).act(hex_).say("end")
    assert game.prompt.target == "<= 7"
    assert enemies.stat(game.say(20).state, game.state.enemies[0], "hit") == 14


def test_minions_flee_as_if_defeated_but_sentinels_stay():
    state = party("Monk")
    ids = tough(state, "Rat", "Ogre")
    card(state, "enemies", "Ogre", sentinel="yes")
    scare = ability(state, "Scare", kind="strike", area="row", power_is="none", status="flee")
    assert rows(turn(state).act(scare, ids[0]).state.formations[0])[0] == ".O."


def test_force_of_nature_routs_sentinels_and_the_lord():
    state = party("Wave Warper")
    force = ability(state, "Force of Nature", kind="strike", power_is="none", status="flee")
    with_lord = state.model_copy(deep=True)
    tough(state, "Ogre")
    card(state, "enemies", "Ogre", sentinel="yes", rewards=2)
    game = turn(state).act(force)
    assert game.state.enemies == [] and "Draw" not in game.told
    lord(with_lord, START, facing=0)
    game = turn(with_lord).act(force, "none")
    assert game.state.lords[0] and not game.state.facing(game.hero()) and game.hero().noise_token == 0


def test_a_routed_hero_moves_and_may_not_attack_back_this_round():
    state = party("Monk", "Bard", mode="competitive", casual=True)
    scare = ability(state, "Scare", kind="strike", power_is="none", status="flee")
    game = turn(state).act(scare, "explored")
    assert (game.hero(1).place != START, game.hero(1).fled_from) == (True, [0])
    vision = ability(state, "Burning Vision", kind="strike", status="flee")
    game = turn(state).act(vision)
    assert (game.hero(1).place, game.hero(1).health) == (START, 17)


def test_explosion_burns_the_front_row_and_retreats_unharmed():
    state = party("Paladin")
    ids = tough(state, *"ABAA")
    card(state, "enemies", "A", weakness="fire")
    blast = ability(
        state, "Explosion", element="fire", element_damage=3, element_when="front", status="retreat"
    )
    game = turn(state).act(blast, ids[0], 1)
    assert damage(game) == [7, 0, 3, 0]
    assert game.say("yes", "explored").hero().health == 20


def test_a_wall_of_flame_burns_at_the_end_of_the_round():
    state = party("Fire Mage", casual=True)
    tough(state, "Rat")
    card(state, "enemies", "Rat", weakness="fire")
    wall = ability(
        state,
        "Wall of Flame",
        kind="strike",
        power_is="none",
        element="fire",
        element_damage=3,
        element_when="round",
    )
    game = turn(state, 0, task(close_round)).act(wall)
    assert (damage(game), damage(game.say("end", 20))) == ([0], [3])


def test_thundering_charge_stuns_only_the_front_row():
    state = party("Warrior")
    ids = tough(state, *"AAAB")
    charge = ability(state, "Thundering Charge", area="all", range=2, status="stunned")
    game = turn(state).act(charge, ids[0], 1)
    assert [bool(enemy.statuses) for enemy in game.state.enemies] == [True, True, True, False]


def test_shield_smash_without_a_shield_is_a_plain_attack_at_plus_three():
    state = party("Paladin")
    ids = tough(state, "A", "B")
    smash = ability(state, "Shield Smash", hit_1=3, status="stunned")
    game = turn(state).act(smash, ids[0])
    assert (game.prompt.target, game.say(18).state.enemies[0].statuses) == ("<= 18", [])
    give(state, "Targe", "left", type="shield")
    assert turn(state).act(smash, ids[0], 18).state.enemies[0].statuses == ["stunned"]


def test_cleansing_inferno_burns_the_weak_at_every_entry():
    state = party("Fire Mage", casual=True)
    card(state, "heroes", "Fire Mage", weakness="fire")
    inferno = ability(state, "Cleansing Inferno", kind="cleanse", element_damage=2)
    assert turn(state).act(inferno).act("move").walk(START).hero().health == 16


@pytest.mark.parametrize(("rolled", "life"), [(20, 16), (1, 7)])
def test_meditation_waits_for_the_end_of_the_round_and_damage_breaks_it(rolled, life):
    state = party("Monk", casual=True)
    state.heroes[0].health = 10
    tough(state, "Rat")
    meditate = ability(state, "Meditation", kind="heal", who="self", amount_1=6)
    assert turn(state, 0, task(finish_meditation)).act(meditate, rolled).hero().health == life


def test_an_invisible_assassin_draws_no_cards():
    state = party("Assassin")
    card(state, "heroes", "Assassin", lord_actions="move")
    vanish = ability(state, "Invisible", **BOOST, trait_1="invisible", threat="yes")
    assert turn(state).act(vanish).act("move").act("shout", 1).stopped


def test_an_ability_out_of_turn_spends_the_next_turns_points():
    state = party("Bard", "Monk", casual=True)
    ability(state, "Inspire", **BOOST, trait_1="hit", amount_1=1)
    game = turn(state, 1, task(begin_turn, 0))
    game.match.interrupt("ability")
    assert game.say("0", "Inspire", "end").prompt.title == "Bard: 2 AP"


def test_waltz_of_wounds_turns_only_those_it_hurts():
    state = party("Bard", "Monk")
    ids = tough(state, "A", "B", seat=1)
    card(state, "enemies", "B", defense=9)
    waltz = ability(state, "Waltz of Wounds", area="row")
    game = turn(state).act(waltz, ids[0], 1)
    assert rows(game.state.facing(game.hero()))[0] == "A.."


@pytest.mark.parametrize(
    ("modifier", "bullseye", "short", "long"),
    [(0, 14, 3, 3), (1, 15, 2, 3), (2, 16, 1, 3), (3, 17, 0, 3), (4, 18, 0, 2), (5, 19, 0, 1), (6, 20, 0, 0)],
)
def test_the_throw_table(modifier, bullseye, short, long):
    assert [drift(face, 14 + modifier) for face in range(1, 21)] == [0] * bullseye + [-1] * short + [1] * long


def bombing():
    state = party("Alchemist")
    ids = tough(state, *"A" * 9)
    card(state, "enemies", "A", defense=0, hero_hit=-5)
    grid = dict.fromkeys(GRID.values(), 0) | {
        "middle_centre": 9,
        "middle_left": 2,
        "top_centre": 4,
        "bottom_centre": 7,
    }
    return state, ids, ability(state, "Bomb", kind="bomb", grid="yes", range=3, **grid)


@pytest.mark.parametrize(
    ("rolled", "expected"),
    [(14, [0, 7, 0, 2, 9, 0, 0, 4, 0]), (15, [2, 9, 0, 0, 4, 0, 0, 0, 0]), (18, [0, 0, 0, 0, 7, 0, 2, 9, 0])],
)
def test_doi_e22_the_grid_lies_where_the_bomb_lands(rolled, expected):
    state, ids, bomb = bombing()
    game = turn(state).act(bomb, ids[4])
    assert game.prompt.target == "<= 14"
    assert (damage(game.say(rolled)), game.hero().health) == (expected, 20)


def test_doi_e22_a_bomb_short_of_the_front_row_hits_the_alchemist_with_power_7():
    state, ids, bomb = bombing()
    game = turn(state).act(bomb, ids[1], 17)
    assert (game.hero().health, damage(game)[:3]) == (20 - (7 - 2), [0, 4, 0])


@pytest.mark.parametrize(("hero", "kind"), [("Ranger", "attack"), ("Alchemist", "bomb")])
@pytest.mark.parametrize(("rolled", "exposed"), [(3, True), (4, False)])
def test_cover_breaks_on_one_to_three(hero, kind, rolled, exposed):
    state = party(hero, threat=5)
    tough(state, "Rat", place=elsewhere(state))
    shot = ability(state, "Shot", kind=kind, tile_range=2, grid="no")
    game = turn(state).act(shot, *[str(state.formations[0].id)] * (kind == "bomb"), "yes", rolled)
    assert (bool(game.state.facing(game.hero())), damage(game), game.state.threat) == (exposed, [4], 7)


def test_enemies_shot_from_afar_are_piled_after_a_turn_in_peace():
    state = party("Ranger", casual=True)
    tough(state, "Rat", place=elsewhere(state))
    shot = ability(state, "Shot", tile_range=2)
    game = play(state, task(begin_turn, 0), task(begin_turn, 0)).act(shot, "yes", 9).say("end")
    assert (damage(game), damage(game.say("end"))) == ([4], [0])


def test_a_minions_only_ability_is_not_spent_on_a_sentinel():
    state = party("Monk")
    foes(state, "Golem")
    card(state, "enemies", "Golem", sentinel="yes")
    jab = ability(state, "Jab", minions_only="yes")
    game = turn(state).act(jab)
    assert (game.hero().xp, game.state.enemies[0].damage, game.prompt.title) == (0, 0, "Monk: 4 AP")


@pytest.mark.parametrize(("weakness", "damage"), [("poison", 4), ("ice", 6), ("fire+ice", 6)])
def test_an_ability_of_two_elements_applies_one(weakness, damage):
    state = party("Monk")
    foes(state, "Imp")
    card(state, "enemies", "Imp", health=20, weakness=weakness)
    storm = ability(state, "Storm", element="fire+ice", element_damage=2)
    assert turn(state).act(storm, 1).state.enemies[0].damage == damage


def test_a_fight_between_heroes_that_ends_in_smoke_draws_no_card():
    state = party("Alchemist", "Monk", mode="competitive")
    card(state, "heroes", "Alchemist", lord_actions="combat")
    state.heroes[0].assailants = [1]
    smoke = ability(state, "Smoke Bomb Beta", kind="retreat", who="self")
    assert turn(state).act("duel", 20).act(smoke, "yes", "explored").say("end").stopped


def test_an_abilitys_hit_and_its_experience_take_one_screen():
    state = party("Monk")
    foes(state, "Rat", "Rat")
    card(state, "enemies", "Rat", health=9)
    jab = ability(state, "Jab", xp=2)
    game = turn(state).act(jab, str(state.enemies[0].id), 1)
    assert [notice.text for notice in game.notices if not notice.quiet] == ["Rat takes 4, +2 XP"]
