import pytest

from engine.games.temple_of_horrors import GAME
from engine.journal import MemoryJournal
from engine.match import Match
from engine.testing import Table
from tests.engine.games.temple_of_horrors.scene import (
    CARDS,
    ids,
    party,
    play,
    said,
)

FREE = {"timing": "turn", "xp": 0, "xp_2": 0, "timing_2": "turn"}
LIBRARY = CARDS | {
    "heroes": {"Mage": {"power": "Magic Missiles"}, "Cleric": {"power": "Bless"}},
    "powers": {
        "Bless": FREE,
        "Second": FREE | {"place": 2},
        "Third": FREE | {"place": 3, "xp": 2, "xp_2": 3},
    },
    "items": {"Healing potion": {"cost": 3}},
    "difficulties": CARDS["difficulties"] | {"Normal +1": CARDS["difficulties"]["Easy"]},
    "tracks": {
        **{f"Movement space {space}": {"extra_move": "yes" if space == 3 else "no"} for space in range(1, 6)},
        "HP space 1": {"bonus": 2},
        "Action space 1": {"bonus": 0},
        "Offence space 1": {"meeple": "white"},
    },
}


def rich(xp, *classes, **fields):
    state = party(*classes or ("Cleric",), **fields)
    hero = state.heroes[0]
    hero.xp, hero.powers, hero.deck_places = xp, {"Bless": 1}, {hero.name: 1}
    return play(state, cards=LIBRARY)


def test_a_solo_hero_starts_with_nine_coins():
    table = Table(GAME, cards=LIBRARY).say(1, [])
    assert table.prompt.default == "1"
    table.say("1", "Test", "Cleric", "blue")
    hero = table.state.heroes[0]
    assert (hero.hp, hero.slots, hero.coins, table.state.hour, table.prompt.type) == (6, 2, 9, 1, "order")
    assert [(pool.stock, pool.reserve) for pool in hero.pools.values()] == [(5, 3), (8, 0), (1, 0)]


def test_pvp_deals_the_traitor_at_the_table():
    table = Table(GAME, cards=LIBRARY).say(2, "pvp", [], "2", "Test", "Mage", "green", "Cleric", "blue")
    assert "from 2 Hero cards and 1 Traitor card" in said(table)


def test_only_what_the_rulebook_omits_is_asked():
    table = Table(GAME, cards=LIBRARY).say(
        2, "cooperative", [], "2", "Test", "Mage", "green", "Barbarian", "blue"
    )
    asked = []
    while table.prompt.card:
        asked.append(table.prompt.card.field)
        table.say(table.prompt.default or table.prompt.options[0].id)
    assert asked == ["hp", "style", "power", "timing"]
    mage = table.state.heroes[0]
    assert (mage.hp, mage.slots, mage.damage, mage.dodge, mage.coins) == (3, 1, -2, -2, 4)


def test_toh_e30_a_mage_cleric():
    table = Table(GAME, cards=LIBRARY).say(
        1, ["multiclass"], "1", "Test", "Mage", "Cleric", "blue", "Cleric", "Cleric"
    )
    hero = table.state.heroes[0]
    assert (hero.hp, hero.slots, hero.dodge, list(hero.powers)) == (4, 2, -2, ["Bless"])
    table.match.adjust("mage.xp", 9)
    table.say(["mage", "melee", "creatures"], "xp", "power", "Cleric", "Second", "upgrade/Second")
    assert table.state.heroes[0].xp == 9 - 1
    table.say("power", "Cleric", "Third")
    assert table.state.heroes[0].xp == 9 - 2 - 2


def test_a_later_class_pays_for_the_cards_already_bought_and_may_teach_its_style():
    table = rich(5, variants=["multiclass"]).say(
        "xp", "power", "Second", "class", "Thief", 4, 0, "Cleric", "style"
    )
    hero = table.state.heroes[0]
    assert (hero.xp, hero.max_hp, hero.dodge, hero.styles) == (0, 5, -1, ["melee", "ranged"])


def test_toh_e22_three_xp_buy_three_spaces_and_the_last_costs_two():
    table = rich(7).say("xp", *["Movement"] * 3)
    assert (table.state.heroes[0].xp, table.state.heroes[0].tracks) == (
        4,
        {"Movement": ["", "", "extra move"]},
    )
    hero = table.say(*["Movement"] * 3).state.heroes[0]
    assert (hero.xp, hero.has_gained("recovery")) == (0, True)


def test_the_xp_menu_comes_back_until_all_is_spent():
    table = rich(2).say("xp", "Action")
    assert (table.prompt.title, table.prompt.default) == ("Cleric: 1 XP", "back")
    assert table.say("Action").prompt.key == "explore"
    assert rich(2).say("xp", "Action", "back").prompt.key == "explore"


def test_a_party_that_gives_up_keeps_its_campaign_at_the_same_difficulty():
    state = party("Cleric", variants=["campaign"])
    ending = play(state).say("events", "result", "given-up", ["cleric"], 6).state.ending
    carried = ending.campaign.data
    assert (ending.title, carried["difficulty"], carried["heroes"][0]["coins"]) == (
        "Adventure given up",
        2,
        3,
    )


def test_the_extra_move_costs_one_mana_once():
    table = rich(3, switches=["count-cubes"]).say("xp", *["Movement"] * 3, "move", "extra")
    assert (table.state.heroes[0].pools["mana"].stock, "extra" in ids(table)) == (7, False)


def test_stats_give_and_take_back():
    table = rich(4).say("xp", "HP", "Offence", "Action", "Action")
    hero = table.state.heroes[0]
    assert (hero.hp, hero.max_hp, hero.pools["white sword"].stock, hero.pools["action"].owned) == (8, 8, 1, 9)
    assert table.say("events", "lower", "Action").state.heroes[0].pools["action"].owned == 8


@pytest.mark.parametrize(("variants", "key"), [([], "power/cleric/anyway"), (["free-powers"], "explore")])
def test_powers_come_in_deck_order_unless_selection_is_free(variants, key):
    assert rich(2, variants=variants).say("xp", "power", "Third").prompt.key == key


def test_semi_cooperative_winners_are_those_who_completed_it():
    table = play(party("Cleric", "Mage", mode="semi-cooperative")).say("events", "result", "won", ["mage"])
    assert (table.state.ending.title, table.state.ending.text) == (
        "Victory",
        "Mage completed Test in Hour 1.",
    )


def test_a_campaign_carries_half_and_gets_harder():
    state = party("Cleric", "Mage", variants=["campaign"], switches=["inventory"])
    cleric, mage = state.heroes
    cleric.xp_spent, cleric.coins, cleric.shards, cleric.items = 9, 8, 2, ["Healing potion"]
    mage.status, mage.hp = "dead", 0
    campaign = play(state, cards=LIBRARY).say("events", "result", "won", ["cleric"]).state.ending.campaign
    table = Table(GAME, cards=LIBRARY, switches=["inventory"], campaign=campaign).say(
        "same", "cooperative", "Test", "keep"
    )
    assert [(hero.hp, hero.xp, hero.coins, hero.shards, hero.items) for hero in table.state.heroes] == [
        (6, 4, 5 - 3, 0, ["Healing potion"]),
        (3, 2, 1, 0, []),
    ]
    assert (table.state.difficulty, campaign.data["format"]) == (3, 1)


def next_adventure(table, *answers):
    playing = [hero.id for hero in table.state.heroes]
    table.interrupt("Adventure over").say("won", playing, *[10] * len(playing))
    return Table(GAME, cards=HARDER, campaign=table.state.ending.campaign).say(*answers)


HARDER = LIBRARY | {
    "difficulties": {f"Normal +{level}": CARDS["difficulties"]["Easy"] for level in (1, 2)},
    "heroes": LIBRARY["heroes"] | {"Barbarian": {"hp": 9, "style": "melee", "power": "Bless"}},
}


def test_a_hero_misses_an_evening_and_keeps_everything_while_another_joins():
    state = party("Cleric", "Mage", variants=["campaign"])
    state.hero("mage").xp_spent = 8
    table = next_adventure(play(state), "change", ["Cleric"], 1, "cooperative", "Test")
    assert "Mage" not in ids(table)
    table.say("Barbarian", "orange", ["cleric", "barbarian", "melee", "creatures"])
    assert [hero.name for hero in table.state.heroes] == ["Cleric", "Barbarian"]

    table = next_adventure(table)
    assert table.prompt.text == "Cleric, Barbarian"
    table.say("change", ["Barbarian", "Mage"], 0, "cooperative", "Test", "green")
    mage = table.state.hero("mage")
    assert (len(table.state.heroes), mage.xp, mage.coins, mage.colour) == (2, 4, 5, "green")


def test_the_campaign_outlives_a_party_that_dies_while_a_hero_is_away():
    table = next_adventure(
        play(party("Cleric", "Mage", variants=["campaign"])), "change", ["Cleric"], 0, "Test"
    )
    table.say(["cleric", "melee", "creatures"]).match.adjust("cleric.hp", -6)
    kept = {one["classes"][0]: one["coins"] for one in table.state.ending.campaign.data["heroes"]}
    assert kept == {"Cleric": 1, "Mage": 5}


def test_the_same_table_goes_straight_to_the_initiative():
    first = Table(GAME, cards=LIBRARY).say(2, "pvp", [], "2", "Test", "Mage", "green", "Cleric", "blue")
    again = Match(GAME, MemoryJournal(), first.match.library, like=first.match.journal)
    assert (again.prompt.key, again.state.heroes) == ("initiative/1", first.state.heroes)


def test_a_difficulty_changes_what_its_booklet_says():
    table = Table(GAME, cards=LIBRARY).say(1, [], "4", "Test")
    assert table.prompt.title == "Normal +2"
    table.say(1, 2, 1, 1, 3, "Cleric", "blue", ["cleric", "melee", "creatures"], "end")
    assert (table.state.heroes[0].xp, table.prompt.text[-2:]) == (3, "+1")
    assert [(one.hp, one.damage) for one in table.say("blue").state.creatures] == [(7, 3), (7, 3)]
