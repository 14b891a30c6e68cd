import pytest

from engine.errors import RefusalError
from engine.game import task
from engine.games.temple_of_horrors.cards.shopping import buy_item
from engine.games.temple_of_horrors.decks import BOSSES
from engine.games.temple_of_horrors.hours import end_hour
from engine.kit.effects import in_use
from tests.engine.games.temple_of_horrors.scene import (
    ROOM,
    add,
    after_roll,
    cubes,
    give_power,
    minions,
    option,
    party,
    play,
    said,
)

COUNTED = ["count-cubes"]
FIREBALL = {
    "timing": "turn",
    "effect": "damage",
    "use": "hour",
    "action": 1,
    "mana": 2,
    "x": "none",
    "bolt": 0,
}
FIREBALL |= {"damage": 3, "reach": 2, "element": "fire", "lasting": "yes"}


def stock(table, element):
    return table.state.heroes[0].pools[element].stock


def caster(hero, power, kind, rank="minion", room="ahead", timing="turn", **fields):
    state = party(hero, room=ROOM if room == ROOM else "", **{"switches": COUNTED} | fields)
    give_power(state, hero.lower(), power, timing)
    return add(state, kind, rank, room=room), play(state, cards={"powers": {"Fireball": FIREBALL}})


def test_toh_e10_step_of_the_wind():
    state = party("Monk", room=ROOM, switches=COUNTED)
    give_power(state, "monk", "Step of the Wind", "turn")
    minions(state, "skeleton", 4)
    table = play(state).say("card", "powers/Step of the Wind")
    assert (
        stock(table, "action"),
        stock(table, "mana"),
        table.state.heroes[0].hp,
        table.state.melee_rooms,
    ) == (4, 4, 7, [])


def test_toh_e11_double_strike_adds_half_rounded_up():
    goblin, table = caster("Monk", "Double Strike", "goblin", room=ROOM, timing="after")
    after_roll(table.say(*goblin, cubes("O O G X")), "powers/Double Strike")
    assert table.prompt.most == 3
    table.say(cubes("R O O"))
    assert (table.state.creatures, stock(table, "mana")) == ([], 8 - 1 - 2)
    assert "Damage 2 + 3 = 5" in said(table)


def test_toh_e33_magic_missiles_deal_one_for_each_mana():
    _, table = caster("Mage", "Magic Missiles", "skeleton")
    table.say("card", "powers/Magic Missiles", "direct")
    assert table.prompt.default == 6
    table.say(6)
    assert (table.state.creatures, stock(table, "action"), stock(table, "mana")) == ([], 4, 2)


def test_a_power_that_was_the_main_action_is_preselected_next_round():
    _, table = caster("Mage", "Magic Missiles", "skeleton")
    assert table.say("card", "back").prompt.default == "pass"
    assert table.say("card", "powers/Magic Missiles", "direct", 1).prompt.default == "pass"
    assert table.say("pass", "none").prompt.default == "powers/Magic Missiles"


def test_a_bolt_rolls_borrowed_cubes_without_the_mage_penalty():
    _, table = caster("Mage", "Magic Missiles", "goblin")
    table.say("card", "powers/Magic Missiles", "bolt", cubes("K X W"))
    assert (table.state.creatures, stock(table, "mana")) == ([], 7)


def test_toh_e33_e35_the_barbarian_kills_the_mummy_and_the_party_loots():
    state = party(
        "Barbarian",
        "Mage",
        switches=[*COUNTED, "inventory"],
        initiative=["barbarian", "melee", "mage", "creatures"],
    )
    give_power(state, "barbarian", "Brutal Attack", "after")
    give_power(state, "mage", "Magic Missiles", "turn")
    mummy, skeleton = add(state, "skeleton", "leader", "minion", room="post", origin="post")
    state.creature(mummy).fought_by = ["mage"]
    items = {"items": {"Damage potion": {"cost": 4, "timing": "after"}, "Healing potion": {"cost": 3}}}
    table = play(state, cards=items).say("join", "action", mummy, cubes("K R O Y"))
    after_roll(table, "powers/Brutal Attack", 3)
    assert ([one.id for one in table.state.creatures], table.state.heroes[0].hp) == ([skeleton], 9 - 3)
    table.say("card", "powers/Magic Missiles", "direct", 6, 2, "none")
    table.say("yes", "Healing potion", "yes", "Damage potion")
    assert [(hero.xp, hero.coins, hero.items) for hero in table.state.heroes] == [
        (2, 4 + 4, ["Healing potion"]),
        (2, 4 + 4, ["Damage potion"]),
    ]


@pytest.mark.parametrize(
    ("rank", "extra", "least"), [("minion", 0, 51), ("elite", 1, 51), ("leader", 0, 41), ("minion", 4, 60)]
)
def test_paralysis_is_resisted_by_a_high_card(rank, extra, least):
    state = party("Barbarian", "Mage", room=ROOM)
    give_power(state, "mage", "Paralysis", "turn")
    spider = add(state, "spider", rank)
    web = [] if rank == "minion" else [cubes("K G G")]
    table = play(state).say(*web, "nothing", "powers/Paralysis", extra)
    assert table.prompt.title == f"Numbered {least} or more?"
    table.say("no", *spider)
    assert (table.state.heroes[0].hp, table.prompt.text[-9:]) == (9, "+1 to hit")


def test_an_immune_target_is_warned_of_before_anything_is_paid():
    _, table = caster("Mage", "Fireball", "spectre")
    table.say("card", "powers/Fireball")
    assert table.prompt.text == "Spectre 1 is immune to fire. Go ahead?"
    assert stock(table.say("no"), "mana") == 8


def test_permanent_wounds_outlast_the_round_and_the_card_rests_for_the_hour():
    _, table = caster("Mage", "Fireball", "goblin", switches=[])
    table.say("card", "powers/Fireball", "card")
    assert (table.state.creatures[0].hp, option(table, "powers/Fireball").warning) == (2, "Used this Hour")
    assert play(table.state, task(end_hour)).state.heroes[0].rotated == []


def test_an_unlisted_item_is_played_after_the_roll():
    state = party("Cleric", room=ROOM)
    goblin = minions(state, "goblin", 1)
    table = play(state).say(*goblin, cubes("O G"))
    after_roll(table, "card", "unlisted", "Damage potion", "after")
    assert (table.state.creatures, table.state.heroes[0].items) == ([], [])


def test_a_card_can_interrupt_the_flicks():
    state = party("Cleric", room=ROOM)
    goblin = minions(state, "goblin", 1)
    table = play(state, cards={"items": {"Sword": {"timing": "before", "use": "hour"}}}).say(*goblin)
    table.match.interrupt("card")
    table.say("unlisted", "Sword")
    assert table.match.preview(cubes("O G")).verdict == "5 / 2"


def test_a_potion_heals_up_to_full_and_is_discarded():
    state = party("Cleric", switches=["inventory"])
    state.heroes[0].hp, state.heroes[0].items = 5, ["Healing potion"]
    hero = play(state).say("card", "items/Healing potion").state.heroes[0]
    assert (hero.hp, hero.items) == (6, [])


def shopper(items, coins=4, shards=0):
    state = party("Cleric", switches=["inventory"])
    state.heroes[0].items, state.heroes[0].coins, state.heroes[0].shards = items, coins, shards
    cards = {"Dagger": {"cost": 7, "type": "blade", "timing": "turn"}, "Healing potion": {"cost": 3}}
    return play(state, task(buy_item, "cleric"), cards={"items": cards})


def test_shards_are_worth_three_coins():
    hero = shopper([], coins=2, shards=2).say("Dagger").state.heroes[0]
    assert (hero.coins, hero.shards, hero.items) == (1, 0, ["Dagger"])
    assert shopper([]).say("Dagger").prompt.text == "Costs 7, has 4. Go ahead?"


def test_one_item_of_a_type_and_six_in_all():
    assert shopper(["Sword"], coins=7).say("Dagger", "Sword").state.heroes[0].items == ["Dagger"]
    assert shopper(["Healing potion"] * 5).say("Healing potion").prompt.key == "explore"
    assert shopper(["Healing potion"] * 6).say("Healing potion").prompt.text == "At most 6 Items"


def test_a_cards_own_effects_are_entered_once_and_remembered():
    def cast(library=None):
        state = party("Cleric", "Monk")
        give_power(state, "cleric", "Dawn", "turn")
        state.hero("monk").hp = 2
        add(state, "spectre", "minion", room="ahead")
        add(state, "goblin", "minion", room="ahead")
        dawn = {"effect": "other", "use": "always", "action": 1, "mana": 0, "x": "none"}
        return play(state, cards={"powers": {"Dawn": library or dawn}}).say("powers/Dawn")

    first = cast().say("heal", 2, "party", "wound", 3, "pack", "fire", "dodge", 1, "hour", "self")
    for table in (first, cast(first.state.cards["powers"]["Dawn"])):
        state = table.state
        assert (state.hero("monk").hp, state.bonus("cleric.dodge")) == (4, 1)
        assert ([one.hp for one in state.creatures], table.prompt.card) == ([5, 2], None)


def test_a_boss_can_weaken_the_next_roll():
    ogre = {"hp": 9, "hp_per_player": 0, "damage": 1, "damage_per_player": 0, "when_2": "never"}
    ogre |= {"when": "start", "dc": 0, "effect": "less_to_hit", "amount": 1}
    state = party("Cleric", room=ROOM)
    add(state, "", boss="Ogre")
    assert "3 DMG" in said(play(state, cards={"bosses": {"Ogre": ogre}}).throw(cubes("K G")))


def test_an_item_is_picked_by_its_printed_number():
    potion = {"card_number": 12, "timing": "turn", "effect": "heal", "use": "once", "heal": 1}
    table = play(party("Cleric"), cards={"items": {"Tonic": potion}}).say("card", "unlisted")
    with pytest.raises(RefusalError, match="numbered from 1 to 69"):
        table.say("70")
    assert "plays Tonic" in said(table.say("12"))
    assert table.say("card", "unlisted", "#37").prompt.title == "Item #37"


def test_only_the_lines_that_a_card_has_are_worth_showing():
    def lines(values):
        return [one.name for one in in_use(BOSSES, values) if one.name.startswith("power_1")]

    assert lines({}) == lines({"power_1_effect_1": "done"}) == ["power_1_effect_1"]
    details = ["power_1_on_1", "power_1_amount_1", "power_1_until_1"]
    assert lines({"power_1_effect_1": "heal"}) == ["power_1_effect_1", *details, "power_1_effect_2"]
    assert {"when_2", "effect_2", "immune_fire"} <= {one.name for one in in_use(BOSSES, {})}
