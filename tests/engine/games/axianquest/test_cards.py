"""Cards that are told once, and cards that change in play."""

from dataclasses import replace

import pytest

from engine.games.axianquest import GAME
from engine.prompts import CardRef
from engine.testing import Table
from tests.engine.games.axianquest.scenes import (
    PLAIN,
    H,
    M,
    S,
    drawn,
    handed_on,
    monsters_to_play,
    next_quest,
    option,
    plot,
    quest,
    seated,
    told,
)

AXE = {
    "effect_1": "number",
    "whom_1": "self",
    "number_1": "attack",
    "amount_1": 2,
    "length_1": "carried",
    "effect_2": "done",
}
SPELLS = {"spells": {"Axe": AXE}}


def amend(table, deck, name, field, value):
    table.match.amend(CardRef(deck=deck, name=name, field=field), value)
    GAME.check(table.state)
    return table


def test_a_spell_is_entered_once_and_then_only_named():
    table = seated(quest(["Gargoyle", "Gargoyle"]))
    table.match.adjust("h2/body", -3)
    table.say("card", "Storm", "body", "monsters", 1, "heal", "self", 2, "done", "end", "card", "Storm")
    assert [monster.body for monster in table.state.monsters] == [1, 1]
    assert (table.prompt.key, "Dwarf BP 4 -> 6" in told(table)) == ("turn/h2", True)


def test_a_monster_that_a_card_holds_misses_its_turns_until_it_is_freed():
    sleep = {"effect_1": "held", "whom_1": "monsters", "amount_1": 9, "effect_2": "done"}
    table = seated(quest(["Gargoyle"]), {"spells": {"Sleep": sleep}}).say("card", "Sleep", "end", "end")
    assert (table.prompt.key, "Gargoyle misses this turn" in told(table)) == ("turn/h1", True)
    table.match.adjust("m1/missing", -8)
    assert table.say("end", "end").prompt.key == "monster/m1"


def test_a_hero_whom_a_card_holds_misses_the_next_turn_only():
    web = {"effect_1": "held", "whom_1": "one", "amount_1": 1, "effect_2": "done"}
    table = seated(quest([]), {"spells": {"Web": web}}).say("card", "Web", "h2", "end")
    assert table.prompt.key == "turn/h1"
    assert table.say("end").prompt.key == "turn/h2"


def test_a_spells_dice_are_rolled_before_its_next_line():
    bolt = {"effect_1": "dice", "whom_1": "one", "amount_1": 2, "defend_1": "no", "effect_2": "summon"}
    table = seated(quest(["Gargoyle"]), {"spells": {"Bolt": bolt}}).say("card", "Bolt", "m1", [S, S])
    assert (table.state.monsters[0].body, table.prompt.key) == (1, "monsters/kind")


def test_a_spell_that_varies_is_asked_each_time():
    table = seated(quest(), {"spells": {"Wish": {"effect_1": "varies"}}}).say(
        "card", "Wish", "body", ["h2"], 1
    )
    assert (table.state.hero("h2").body, table.state.cards["spells"]["Wish"]) == (6, {"effect_1": "varies"})


def test_a_potion_takes_no_action_and_lasts_as_long_as_it_says():
    table = seated(quest(["Mummy"]), {"spells": {"Brew": AXE | {"length_1": "roll"}}})
    table.interrupt("Spell or artefact").say("h1", "Brew").throw([H] * 5)
    assert table.state.modifiers == []


def test_an_artefact_counts_once_goes_on_to_the_next_quest_and_ends_when_put_away():
    table = seated(quest(chart=plot()), SPELLS).say("card", "Axe", "end", "end", "card", "Axe")
    assert (table.state.hero("h1").attack, "has it already" in told(table)) == (5, True)
    assert handed_on(seated(table.state.model_copy(deep=True)).say("quest", "won")).heroes[0].carries == {
        "Axe": {"attack": 2}
    }
    assert table.interrupt("Put a card away").say("h1/Axe").state.hero("h1").attack == 3


def test_a_changed_artefact_does_not_keep_its_old_effect():
    table = amend(seated(quest(), SPELLS).say("card", "Axe"), "spells", "Axe", "amount_1", 1)
    assert table.state.hero("h1").attack == 3


def test_a_trap_remembers_what_it_does():
    gas = {"attack": 0, "effect_1": "body", "whom_1": "heroes", "amount_1": 1, "effect_2": "done"}
    table = seated(quest(), {"traps": {"Gas": gas}}).say("room", "trap", "done", "sprung", "Gas")
    assert [hero.body for hero in table.state.party] == [7, 6]


@pytest.mark.parametrize(("printed", "left"), [(5, [4]), (1, [])])
def test_a_monsters_body_follows_its_card_and_keeps_its_wounds(printed, left):
    table = (
        seated(quest()).say("room", "monsters", "Gargoyle", 1, "done").throw([S, H, H], [H] * 5).say("strike")
    )
    amend(table, "monsters", "Gargoyle", "body", printed)
    assert [monster.body for monster in table.state.monsters] == left
    assert table.prompt.key == ("attack/h2/m1/attack" if left else "turn/h2")


def test_a_monsters_body_follows_the_average_fame():
    table = seated(quest()).say("room", "monsters", "Orc", 1, "done")
    table.match.adjust("quest/fame", 5)
    assert (table.state.monsters[0].body, table.state.monsters[0].most_body) == (2, 2)


def test_a_mastermind_in_play_follows_his_returns():
    table = seated(quest(chart=plot(7, hunting=True)), {"masterminds": {"Vex": PLAIN}}).interrupt(
        "Overlord found"
    )
    table.match.adjust("campaign/returns", 2)
    assert table.state.monsters[0].body == 3


def test_a_hero_follows_the_card_with_what_was_gained_and_lost():
    table = Table(GAME, switches=["tracking"]).say(
        "single", 1, "Elf", "done", 1, "done", H, [H, M], *["done"] * 3
    )
    table.match.adjust("h1/attack", 1)
    table.match.adjust("h1/body", -4)
    assert amend(table, "heroes", "Elf", "attack", 3).state.hero("h1").attack == 4
    assert amend(table, "heroes", "Elf", "body", 4).prompt.key == "fall/h1"
    sequel = next_quest(
        table.say("saved", 1, "quest", "won"), cards={"heroes": {"Elf": {"attack": 1, "body": 4}}}
    )
    sequel.match.follow_library()
    assert sequel.state.hero("h1").attack == 2


def test_fame_corrected_during_set_up_reaches_the_average():
    table = Table(GAME).say("single", 1, "Elf", "done")
    table.match.adjust("h1/fame", 3)
    assert table.state.average_fame == 3


def test_what_is_forbidden_warns_on_every_route():
    table = seated(quest(switches=(), rooms_left=0, clues=4))
    assert option(table, "room").warning and option(table, "clue").warning
    assert table.interrupt("Clue found").notices[-1].tone == "warning"
    unseen = seated(drawn("1m 2A", ["Rat"])).interrupt("Extra attack").say("h1")
    assert option(unseen, "m1").warning == "No line of sight"


def test_the_practice_opens_with_no_card_to_put_right():
    table = Table(replace(GAME, first_task=GAME.practice))
    assert (table.match.follow_library().added, table.state.monsters[0].body) == ((), 4)


def test_a_trap_that_is_corrected_at_its_roll_attacks_as_corrected():
    table = seated(quest(), {"traps": {"Darts": {"attack": 1, "defended": "no"}}})
    table.say("room", "trap", "done", "sprung", "Darts", ["h1"])
    amend(amend(table, "traps", "Darts", "attack", 3), "traps", "Darts", "defended", "yes")
    assert table.say([S, S, S], [H, M]).state.hero("h1").body == 8 - (3 - 1)


def test_a_spell_that_is_corrected_at_its_roll_attacks_as_corrected():
    table = seated(quest(["Gargoyle"])).say("card", "Bolt", "dice", "one", "m1", 1, "no")
    assert amend(table, "spells", "Bolt", "amount_1", 2).say([S, S]).state.monsters[0].body == 1


@pytest.mark.parametrize(("effect", "likely"), [("body", "m1"), ("heal", "h2")])
def test_a_heros_spell_starts_on_a_monster_to_harm_and_on_the_hero_to_help(effect, likely):
    for whom, default in (("one", likely), ("some", (likely,))):
        table = seated(quest(["Gargoyle"])).say("end", "card", "Spell", effect, whom)
        assert table.prompt.default == default


def test_a_monsters_spell_harms_the_hero_it_was_cast_at_unless_the_players_object():
    hex = {"effect_1": "body", "whom_1": "one", "amount_1": 2, "effect_2": "done"}
    table = seated(monsters_to_play(quest(["Shaman"])), {"spells": {"Hex": hex}}).say("cast/h2", "Hex")
    assert [hero.body for hero in table.state.party] == [8, 5]
    assert [hero.body for hero in table.interrupt("Another target").say("h1").state.party] == [6, 7]


def test_a_spell_has_a_user_and_a_trap_a_victim():
    spell = seated(monsters_to_play(quest(["Shaman"]))).say("cast/h2", "Hex", "body")
    trap = seated(quest()).say("room", "trap", "done", "sprung", "Gas", 0, "body")
    assert [option(table, "self").label for table in (spell, trap)] == ["Its user", "Its victim"]


@pytest.mark.parametrize(("amount", "attack"), [(2, 5), (1, 3)])
def test_an_artefact_that_is_changed_between_quests_does_not_keep_its_old_effect(amount, attack):
    table = seated(quest(chart=plot()), SPELLS).say("card", "Axe", "quest", "won")
    sequel = next_quest(table, cards={"spells": {"Axe": AXE | {"amount_1": amount}}})
    sequel.match.follow_library()
    assert (sequel.state.hero("h1").attack, "play it again" in told(sequel)) == (attack, attack == 3)
