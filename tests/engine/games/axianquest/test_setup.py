import pytest

from engine.games.axianquest import GAME
from engine.prompts import CardRef
from engine.testing import Table
from tests.engine.games.axianquest.scenes import H, M, S, chronicle, next_quest, plot, told


def at_deck_roll(fames, switches=(), cards=None):
    table = next_quest(chronicle(fames, plot()), switches, cards).say("done")
    return table.say("done") if table.prompt.key == "setup/fame" else table


@pytest.mark.parametrize(
    ("heroes", "cards", "per_room"), [(1, 13, 2), (2, 16, 3), (3, 17, 2), (4, 18, 3), (5, 19, 2), (6, 20, 3)]
)
def test_axi_e4_each_row_of_the_dungeon_deck_table(heroes, cards, per_room):
    table = at_deck_roll([0] * heroes).say(1)
    assert table.prompt.title == f"Deck of {cards} cards"
    table.say("done", H, [H, M])
    assert table.prompt.text.startswith(f"{per_room} each on {cards // per_room} rooms")


def test_skulls_deal_to_the_centre_and_to_each_small_room_alone():
    table = at_deck_roll([0] * 4).say(6, "done", S)
    assert "4 cards" in table.prompt.text
    table.say("done", [M, S])
    assert table.prompt.text == "Put 1 card face down: right room."
    table.say("done")
    assert (table.prompt.title, table.state.rooms_left) == ("Deal the other 18", 8)


def test_the_last_room_takes_the_remainder():
    table = at_deck_roll([0, 0]).say(2, "done", H, [H, H])
    assert table.prompt.text.startswith("3 each on 5 rooms, and 2 on one more")
    assert table.state.rooms_left == 6


def test_the_owner_can_change_the_cards_per_room():
    table = at_deck_roll([0, 0], cards={"dungeon-table": {"2 heroes": {"per_room": 2}}})
    assert table.say(1, "done", H, [H, H]).prompt.text.startswith("2 each on 8 rooms")


@pytest.mark.parametrize(("heroes", "cards", "centre"), [(1, 16, 2), (5, 20, 6), (6, 20, 7)])
def test_fame_6_counts_one_more_hero_and_stops_at_the_last_row(heroes, cards, centre):
    deal = at_deck_roll([6] * heroes).say(1, "done", S).state.deal
    assert (deal.cards, deal.centre) == (cards, centre)


def test_the_base_heroes_are_assumed_and_can_be_edited():
    table = Table(GAME, cards={"heroes": {"Elf": {"attack": 4}}}).say("single", 2, "Barbarian", "Elf")
    assert [(hero.attack, hero.defend, hero.body, hero.mind) for hero in table.state.party] == [
        (3, 2, 8, 2),
        (4, 2, 6, 4),
    ]
    barbarian, elf = GAME.view(table.state).panels[0].rows[0]
    assert [next(stat.assumed for stat in one.stats if stat.label == "AD") for one in (barbarian, elf)] == [
        True,
        False,
    ]
    card = CardRef(deck="heroes", name="Barbarian", field="attack")
    assert {entry.move.source for entry in table.match.journal.entries[1:] if entry.move.card == card} == {
        "assumed"
    }


def test_monsters_play_after_the_oldest_player_whoever_starts():
    table = at_deck_roll([0, 0, 0], ["tracking"]).say(
        1, "done", H, [H, H], "done", "done", "done", "h2", "h3"
    )
    assert table.state.turn_order == ["h2", "h3", "monsters", "h1"]
    assert table.say("end", "end").prompt.key == "turn/h1"
    assert table.say("end").state.round == 2


def test_untracked_play_asks_for_no_turn_order():
    table = at_deck_roll([0, 0]).say(1, "done", H, [H, H], "done", "done", "done")
    assert table.prompt.key == "table"
    assert "Monsters play after the oldest player" in told(table)


def test_newcomers_and_veterans_take_their_seats():
    table = next_quest(chronicle([1, 2, 3]), ["tracking"]).say("single").interrupt("Other heroes")
    table.say(["h1", "h3"], 1, "Elf", ["h1", "h4", "h3"])
    assert [hero.name for hero in table.state.party] == ["Barbarian", "Elf 2", "Elf"]
    assert table.say("done").state.average_fame == 2


def test_heroes_who_have_a_seat_are_suggested_last():
    table = Table(GAME).say("single", 3, "Barbarian", "Elf")
    assert table.prompt.suggestions == ("Dwarf", "Wizard", "Elf", "Barbarian")
