import pytest

from tests.engine.games.axianquest.scenes import (
    H,
    M,
    S,
    monsters_to_play,
    offered,
    option,
    quest,
    seated,
    told,
)

TRAPS = {"traps": {"Darts": {"attack": 2, "defended": "yes"}, "Gas": {"attack": 0}}}


def test_with_no_monster_about_each_movement_die_is_a_4():
    table = seated(quest())
    assert table.prompt.text.endswith("Move 8")
    assert "move" not in offered(table)
    table.match.adjust("h1/move_dice", 1, "turn")
    assert table.prompt.text.endswith("Move 12")


@pytest.mark.parametrize("state", [quest(["Orc"]), quest(switches=["tracking", "always-roll-moves"])])
def test_otherwise_movement_is_rolled(state):
    assert seated(state).say("move", [2, 5]).prompt.text.endswith("Move 7")


def test_a_room_is_set_up_then_gets_a_door_then_springs_its_trap_then_is_discarded():
    table = seated(quest()).say("room", "trap", "monsters", "Orc", 2, "clue", "done")
    assert "Add a door" in told(table)
    assert (table.prompt.title, table.state.discards) == ("Trap!", [])
    state = table.say("disarmed").state
    assert ([monster.name for monster in state.monsters], state.discards) == (["Orc", "Orc 2"], ["Orc"])
    assert (state.clues, state.rooms_left) == (1, 2)


def test_fame_6_reads_the_monster_counts_for_one_more_hero():
    assert "3 heroes" in seated(quest(average_fame=6)).say("room", "monsters", "Orc").prompt.text


def test_the_last_room_needs_no_door():
    assert seated(quest(rooms_left=1)).say("room", "done").prompt.key == "turn/h1"


def test_only_the_monster_in_a_cards_name_can_wander():
    table = seated(quest()).say("room", "monsters", "Orc", 1, "others", "Goblin", 1, "done")
    assert table.state.discards == ["Orc"]


def test_each_skull_for_a_corridors_doors_brings_the_top_discarded_monster():
    table = seated(quest(discards=["Orc", "Zombie"])).say("corridor", "2", [H, S])
    assert [monster.name for monster in table.state.monsters] == ["Zombie"]
    assert "Place Zombie by door 2" in told(table)


def test_no_door_needs_no_roll():
    assert seated(quest()).say("corridor", "0").prompt.key == "turn/h1"


def test_with_no_monster_discarded_the_heroes_are_lucky():
    table = seated(quest()).say("corridor", "1", S)
    assert (table.state.monsters, "LUCKY" in told(table)) == ([], True)


def test_shuffled_discards_can_give_any_of_their_monsters():
    table = seated(quest(switches=["tracking", "shuffle-discards"], discards=["Orc", "Zombie", "Orc"]))
    assert offered(table.say("corridor", "1", S)) == ["Orc", "Zombie"]
    assert table.say("Zombie").state.monsters[0].kind == "Zombie"


@pytest.mark.parametrize(
    ("switches", "words"), [((), "Place the top"), (["shuffle-discards"], "Place a random")]
)
def test_untracked_the_players_draw_the_wanderer(switches, words):
    assert words in told(seated(quest(switches=switches)).say("corridor", "1", S))


def test_a_wanderer_from_a_treasure_search_attacks_the_searcher():
    table = seated(quest(discards=["Orc"])).say("treasure", "wandering")
    assert table.prompt.key == "attack/m1/h1/attack"


def test_a_secret_door_is_found_only_by_the_stuck():
    assert "no secret door" in told(seated(quest()).say("secret", "no"))
    assert seated(quest()).say("secret", "yes").prompt.title == "Secret door found"


def test_searching_for_traps_is_not_allowed_and_costs_no_action():
    table = seated(quest())
    assert option(table, "traps").warning
    assert not table.say("traps").state.turn.acted


@pytest.mark.parametrize(("fame", "dice"), [(3, 2), (4, 3)])
def test_fame_4_adds_a_die_to_a_trap_that_attacks(fame, dice):
    table = seated(quest(average_fame=fame), TRAPS).say("room", "trap", "done", "sprung", "Darts", ["h1"])
    assert table.say([S] * dice, [H, M]).state.hero("h1").body == 8 - dice + 1


def test_but_none_to_a_trap_that_does_not():
    table = seated(quest(average_fame=4), TRAPS).say("room", "trap", "done", "sprung", "Gas")
    assert table.say("mind", "self", 1).state.hero("h1").mind == 1


def test_a_known_trap_is_discarded_or_else_goes_off_and_opens_the_door():
    assert seated(quest()).say("disarm", "disarmed").state.rooms_left == 3
    table = seated(quest(), TRAPS).say("disarm", "failed", "Gas", "done")
    assert (table.prompt.title, table.state.rooms_left) == ("Read the room's cards", 2)


@pytest.mark.parametrize(
    ("kind", "conduct"),
    [
        ("Orc", "Nearest hero with a free"),
        ("Bat", "Most distant"),
        ("Archer", "then backs off"),
        ("Shaman", "spell"),
    ],
)
def test_each_kind_of_monster_is_told_what_to_do(kind, conduct):
    assert conduct in seated(monsters_to_play(quest([kind]))).prompt.text


def test_a_caster_uses_up_its_spells_and_then_fights_in_melee():
    table = seated(monsters_to_play(quest(["Shaman"]))).say("cast/h2")
    assert table.prompt.text == "Draw 1 of its 2 spells, at Dwarf"
    table.say("Hex", "body", "one", 1, "done", "end", "end", "cast/h2", "Hex", "end", "end")
    assert offered(table) == ["attack/h1", "attack/h2", "none"]
    assert (table.prompt.default, table.state.hero("h2").body) == ("attack/h2", 5)


def test_monsters_play_in_any_order_and_once_each():
    table = seated(monsters_to_play(quest(["Orc", "Goblin"]))).say("other", "m2", "none")
    assert table.prompt.key == "monster/m1"
    assert table.say("none").prompt.key == "turn/h1"


def test_an_event_cuts_in_on_a_menu_but_waits_for_a_roll():
    table = seated(quest(["Orc"]))
    table.match.interrupt("monsters")
    table.say("Goblin", 1, "strike")
    table.match.interrupt("effect")
    assert table.say([H, H, H]).prompt.title == "Card effect"


def test_the_quest_can_end_in_the_middle_of_an_attack():
    table = seated(quest(["Orc"])).say("strike")
    table.match.interrupt("end")
    assert table.say("won").state.ending.title == "Quest completed"


@pytest.mark.parametrize(
    ("switches", "fame", "reminded"), [((), 4, False), ((), 5, True), (["tracking"], 5, False)]
)
def test_players_who_keep_the_bp_are_reminded_of_fame_5_in_each_room(switches, fame, reminded):
    assert (
        "+1 BP" in seated(quest(switches=switches, average_fame=fame)).say("room").prompt.text
    ) == reminded


def test_a_room_confirms_each_card_before_it_asks_for_the_next():
    table = seated(quest()).say("room")
    assert option(table, "done").label == "Nothing to enter"
    table.say("monsters", "Orc", 2, "trap")
    shown = [notice.text for notice in table.notices if not notice.quiet]
    assert shown == ["Place Orc, Orc 2", "The trap waits until the room is set up"]
    assert option(table, "done").label == "No more: discard"
