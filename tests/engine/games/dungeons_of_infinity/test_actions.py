import pytest

from engine.game import task
from engine.games.dungeons_of_infinity.hero import stats
from engine.games.dungeons_of_infinity.rounds import close_round
from engine.games.dungeons_of_infinity.state import START, Order
from engine.games.dungeons_of_infinity.turns import begin_turn
from tests.engine.games.dungeons_of_infinity.scenes import card, elsewhere, foes, give, party, play, turn

AGAIN = (task(close_round), task(begin_turn, 0))


def defense(game):
    return stats.defense(game.state, game.hero()).value


def test_doi_e3_equipment_adds_to_stats_but_elements_do_not_add_up():
    state = party("Warrior")
    card(state, "items", "Lightbearer", trait_1="power", amount_1=1)
    assert "Power 5 -> 6" in turn(state).act("equip", "Lightbearer").told
    give(state, "Ferrous Flame", "left", trait_1="fire", amount_1=2)
    give(state, "Dagger of the Sun", "right", trait_1="fire", amount_1=2)
    foes(state, "Troll")
    card(state, "enemies", "Troll", defense=9, weakness="fire")
    assert turn(state).act("attack", 1).state.enemies[0].damage == 2


def test_doi_e4_an_enhancement_joins_its_weapon_for_good():
    state = party("Ranger", switches=["inventory"])
    give(state, "Wyvern Fang", "right", type="knife", trait_1="power", amount_1=1, trait_2="ice", amount_2=2)
    give(state, "Jade Orb", kind="enhancement", type="other", trait_1="noise", amount_1=1)
    game = turn(state).act("enhance")
    found = stats.noise(game.state, game.hero()), stats.power(game.state, game.hero()).value
    assert (found, stats.amounts(game.state, game.hero(), "ice")) == ((1, 6), [2])
    game.act("equip", "0", "done")
    assert (stats.noise(game.state, game.hero()), game.hero().items[0].enhancement) == (3, "Jade Orb")


def test_two_hands_levels_and_the_throwing_arm():
    state = party("Warrior", "Alchemist", switches=["inventory"])
    give(state, "Sword", "right")
    give(state, "Maul", two_handed="yes")
    give(state, "Relic", level=3)
    game = turn(state).act("equip", "1", "2")
    assert game.options["yes"].warning == "Needs level 3"
    assert [item.slot for item in game.say("no", "done").hero().items] == ["", "both", ""]
    give(state, "Sword", seat=1)
    assert turn(state, 1).act("equip", "0", "done").hero(1).items[0].slot == "left"


@pytest.mark.parametrize(("life", "needs", "after"), [(4, 16, 10), (15, 5, 20)])
def test_doi_e5_rest(life, needs, after):
    state = party("Fire Mage", threat=5)
    state.heroes[0].health, state.heroes[0].ap_tokens, state.heroes[0].power_tokens = life, 1, 2
    game = turn(state, 0, task(close_round)).act("rest")
    assert game.prompt.target == f"<= {needs}"
    hero = game.say(needs).hero()
    assert (hero.health, hero.ap_tokens, hero.power_tokens) == (after, 0, 0)
    assert game.state.threat == 6, "a round in which all are silent raises the Threat"


def test_resting_needs_a_whole_quiet_turn():
    state = party("Monk")
    assert turn(state).act("move").warning("rest") == "Needs a whole turn"
    foes(state, "Rat")
    assert all(turn(state).warning(action) for action in ("rest", "move", "run", "sneak"))


def test_doi_e7_digging_by_hand_and_by_pickaxe():
    game = play(party("Wave Warper", "Ice Mage"), task(begin_turn, 0), task(begin_turn, 1)).act("dig", "no")
    assert (game.state.tiles[START].noise, game.prompt.key) == (4, "lord/number")
    assert game.say("no").prompt.key == "lord/number"
    game.say("no").act("dig", next(iter(game.state.doorways)), "yes")
    assert game.state.tiles[START].noise == 6
    assert game.say("no").stopped
    assert "Turns left: 1 by hand" in game.told


def test_mining_finds_ore():
    state = party("Monk", switches=["inventory"], threat=5)
    game = turn(state).act("mine")
    assert game.prompt.text == "Draw 1 Mining card."
    game.say(5, "yes")
    assert (game.state.threat, game.state.tiles[START].noise, game.hero().items[0].name) == (
        6,
        5,
        "Mysterious Ore",
    )


def test_doi_e8_initial_purchases():
    state = party("Assassin", switches=["inventory"], round=1, casual=True)
    card(state, "scenarios", "Test", merchant="yes")
    card(state, "heroes", "Assassin", carry=5)
    card(state, "items", "Knife", type="knife", value=1, trait_1="power", amount_1=1)
    card(state, "items", "Silent Sandals", type="footwear", value=1)
    card(state, "items", "Poison Scroll", kind="scroll", value=1, pocket="no")
    game = turn(state, 0, *[task(close_round)] * 3)
    game.say("buy", "Knife", "buy", "Silent Sandals", "buy", "Poison Scroll", "order", "Great Axe")
    assert game.options["order"].warning
    game.say("equip", "0", "1", "done")
    assert (game.hero().coins, game.state.orders[0].marker, game.prompt.title) == (0, 3, "Assassin: 4 AP")
    assert [item.slot for item in game.hero().items] == ["right", "feet", ""]
    assert game.say("end").state.orders == []
    assert "Great Axe is in the store" in game.told


@pytest.mark.parametrize(("kind", "usual"), [("equipment", "equip"), ("gold", "done")])
def test_the_free_equip_is_preselected_once_equipment_is_bought(kind, usual):
    state = party("Monk", switches=["inventory"], round=1, casual=True)
    card(state, "scenarios", "Test", merchant="yes")
    card(state, "items", "Ware", kind=kind)
    assert turn(state).say("buy", "Ware").prompt.default == usual


def test_the_merchant_buys_finds_heals_repairs_and_crafts():
    state = party("Monk", switches=["inventory"])
    card(state, "scenarios", "Test", merchant="yes")
    give(state, "Gold", kind="gold", value=6)
    give(state, "Mail", "body", type="armor")
    give(state, "Mysterious Ore", kind="tool", pocket="yes")
    hero = state.heroes[0]
    hero.health, hero.items[1].from_store, hero.items[1].dents = 10, True, 2
    game = turn(state).act("merchant", "sell")
    assert [option.label for option in game.prompt.options] == ["Gold", "Mysterious Ore"]
    game.say(["0"], "heal", "repair", "0", "craft", "Spurs", "done")
    assert (game.hero().coins, game.hero().health, defense(game)) == (3 + 6 - 1 - 2 - 4, 13, 2)
    assert ([item.name for item in game.hero().items], game.prompt.title) == (["Mail"], "Monk: 1 AP")


def test_an_attachment_stays_in_its_slot():
    state = party("Bard", orders=[Order(seat=0, name="Spurs", crafted=True, marker=0)])
    card(state, "scenarios", "Test", merchant="yes")
    card(state, "items", "Spurs", trait_1="ap", amount_1=1)
    assert "Max AP 4 -> 5" in turn(state).act("merchant", "collect", "feet", "done").told


def test_drop_pick_up_and_trade():
    state = party("Monk", "Bard", switches=["inventory"])
    give(state, "Sword")
    game = turn(state).act("drop", ["0"])
    assert (game.hero().items, game.prompt.title) == ([], "Monk: 4 AP")
    game.act("pick-up", ["0"]).act("trade", ["0"], 2, [], 0)
    assert (game.hero(1).items[0].name, game.hero(1).coins, game.prompt.title) == ("Sword", 5, "Monk: 2 AP")


def test_running_costs_defense_for_two_rounds_and_raises_the_threat():
    game = turn(party("Monk", threat=5), 0, *AGAIN, *AGAIN).act("run", "explored", "new", "clear")
    assert (defense(game), game.state.threat, game.prompt.title) == (0, 7, "Monk: 3 AP")
    assert defense(game.say("end")) == 1
    assert defense(game.say("end")) == 2


def test_moves_that_were_not_entered_can_be_owned_up_to():
    game = turn(party("Monk", threat=5)).say("end").interrupt("Monk also moved").say(["run", "tiles"], 1, 2)
    assert (game.state.threat, defense(game), game.stopped) == (8, 0, True)


@pytest.mark.parametrize(("rolled", "threat"), [(17, 6), (18, 8)])
def test_a_shout_may_bring_a_sentinel(rolled, threat):
    game = turn(party("Monk", threat=5)).act("shout", rolled, *["Warden"] * (rolled > 17))
    assert (game.state.threat, game.state.tiles[START].noise) == (threat, 6)
    assert bool(game.state.facing(game.hero())) == (rolled > 17)


def test_sneaking_is_silent_and_takes_the_turn():
    game = turn(party("Monk")).act("sneak", "explored")
    assert (stats.noise(game.state, game.hero()), game.stopped) == (0, True)


def test_evading_passes_through_or_stops_unguarded():
    state = party("Monk", threat=5)
    foes(state, "Rat", place=elsewhere(state))
    passed = turn(state).act("evade", 10, "explored")
    assert (passed.hero().xp, passed.state.threat, passed.prompt.title) == (1, 5, "Monk: 2 AP")
    failed = turn(state).act("evade", 11).say("end")
    assert (failed.state.threat, failed.prompt.target) == (7, "<= 14")


def test_training_medicine_and_the_armory():
    state = party("Monk", threat=5)
    state.heroes[0].health = 7
    trained = turn(state).act("train")
    assert (trained.hero().xp, trained.state.threat, trained.state.tiles[START].noise) == (3, 6, 6)
    assert turn(state).act("medical").hero().health == 17
    assert turn(state).act("armory", "done").warning("armory") == "One card a turn"


def test_a_potion_heals_and_is_used_up():
    state = party("Monk", switches=["inventory", "ability-drops-guard"])
    state.heroes[0].health = 9
    give(state, "Potion", kind="potion", heals=5, pocket="yes")
    foes(state, "Rat")
    game = turn(state).act("item")
    assert (game.hero().health, game.hero().items, game.prompt.title) == (14, [], "Monk: 3 AP")
    assert game.say("end").prompt.target == "<= 14"


def test_a_scroll_reaches_the_tile_next_turn_and_runs_its_meter():
    state = party("Monk", "Bard", "Thief", casual=True)
    state.heroes[2].health = 5
    card(state, "items", "Ward", kind="scroll", cost=2, trait_1="defense", amount_1=3, turns=2)
    game = turn(state, 0, *AGAIN * 3).act("item", "Ward")
    assert defense(game) == 2
    game.say("end", ["1", "2"])
    assert [len(hero.effects) for hero in game.state.heroes] == [1, 1, 0]
    assert [defense(game), defense(game.say("end")), defense(game.say("end"))] == [5, 5, 2]


def test_an_elemental_scroll_helps_one_hero_at_once():
    state = party("Monk", "Bard")
    card(state, "items", "Flame", kind="scroll", cost=1, trait_1="fire", amount_1=2, turns=1)
    game = turn(state).act("item", "Flame", ["1"], "1")
    assert [stats.amounts(game.state, hero, "fire") for hero in game.state.heroes] == [[], [2]]


def test_a_teleportation_scroll_takes_as_many_as_it_says():
    state = party("Monk", "Bard", "Thief", casual=True)
    card(state, "items", "Gate", kind="teleport", cost=1, heroes=2)
    game = turn(state, 0, *AGAIN).act("item", "Gate").say("end", ["1", "2"])
    assert game.prompt.most == 2
    assert [hero.place == START for hero in game.say(["0", "2"], "plain").state.heroes] == [
        False,
        True,
        False,
    ]


def duel():
    return play(
        party("Monk", "Bard", mode="competitive", casual=True), task(begin_turn, 0), task(begin_turn, 1)
    )


def test_heroes_guard_against_each_other_and_do_not_strike_back():
    game = duel().act("duel")
    assert game.prompt.target == "<= 11"
    game.say(11)
    assert (game.hero(1).health, game.hero().xp, game.warning("move")) == (17, 1, "")
    assert game.say("end").warning("move") == "Escape from the fight first"


def test_escape_costs_one_on_failure_and_two_on_success():
    game = duel().act("duel", 20).say("end").act("escape", 9)
    assert game.prompt.title == "Bard: 3 AP"
    game.act("escape", 8, "explored")
    assert (game.prompt.title, game.hero(1).assailants) == ("Bard: 1 AP", [])
    held = duel().act("duel", 20).say("end").act("escape", 9).act("escape", 9).act("escape", 9)
    assert held.warning("escape") == "Needs 2 AP"


def test_a_block_holds_a_hero_who_enters():
    game = duel().act("block").act("move").walk(START, "yes")
    assert game.hero(1).assailants == [0]


def test_loot_takes_one_item_and_four_coins():
    state = party("Monk", "Bard", mode="competitive", switches=["inventory"])
    give(state, "Sword", seat=1)
    give(state, "Axe", seat=1)
    state.heroes[1].exhausted, state.heroes[1].coins = True, 9
    game = turn(state).act("loot")
    assert (game.prompt.most, game.say(["1"]).prompt.high) == (1, 4)
    assert (game.say(4).hero().coins, game.hero().items[0].name) == (7, "Axe")


def test_a_confused_hero_spends_every_point_on_a_random_companion():
    state = party("Monk", "Bard", "Thief", casual=True)
    state.heroes[0].statuses = {"confused": 1}
    game = turn(state).say(["1", "2"], 11, 1, 1, 20, 1)
    assert ([hero.health for hero in game.state.heroes], game.hero().statuses) == ([20, 20, 11], {})
    assert "daze" in turn(state).say([]).told


def test_a_hero_confused_by_a_hero_attacks_enemies():
    state = party("Monk", "Bard", mode="competitive", casual=True)
    state.heroes[0].statuses, state.heroes[0].confused_by_hero = {"confused": 1}, True
    foes(state, "Rat", "Bat")
    assert turn(state).say(20, 1, 1).state.enemies == []
