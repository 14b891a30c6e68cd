import pytest

from engine.games.axianquest import GAME
from engine.games.axianquest.map.board import CORRIDOR, STANDARD
from engine.games.axianquest.map.passages import secret_door_exists
from engine.games.axianquest.map.terrain import Terrain
from tests.engine.games.axianquest.scenes import (
    H,
    S,
    chronicle,
    drawn,
    next_quest,
    offered,
    option,
    plot,
    seated,
)

EAST = "door/1"


def choosing_the_board(cards=None):
    return next_quest(chronicle([0, 0], plot()), ["map"], cards).say("done")


def test_the_standard_board():
    floor = STANDARD.floor
    assert (len(floor), len(STANDARD.numbers()), len(STANDARD.squares(CORRIDOR))) == (26 * 19, 22, 148)
    assert [len(STANDARD.squares(room)) for room in STANDARD.numbers("centre")] == [30]
    assert [len(STANDARD.squares(room)) for room in STANDARD.numbers("small")] == [6, 6]
    assert floor[17, 13] == floor[14, 13] != floor[17, 12]


def test_setting_the_board():
    table = choosing_the_board().say("standard", 2, "done", S, "done", [S, H], "done")
    assert not {"11", "13", "14"} & set(offered(table))
    table.say(["2", "3", "6", "7", "8"], "3")
    assert table.state.board.cards == {"11": 2, "13": 1, "2": 3, "3": 2, "6": 3, "7": 3, "8": 3}
    assert not set(table.state.board.cards) & set(offered(table))
    assert set(option(table, "1").area) == {(x, y) for x in range(1, 5) for y in range(1, 4)}
    table.say("1", "1,1", "2,1")
    assert {one.hint for one in table.prompt.options} == {"To the corridor", "To room 2", ""}
    table.say("4,1/5,1", "1,1/1,0", "h1", "h2")
    cells = {cell.cell: cell for cell in GAME.view(table.state).map.cells}
    assert cells[1, 1].sides == ("closed", "open", "open", "wall")
    assert (cells[1, 1].tokens[0].name, cells[1, 4].note) == ("Barbarian", "Solid stone")


def test_another_mat_is_data():
    room = {"row": 2, "width": 3, "height": 3, "role": "plain"}
    mat = {
        "mats": {"Cave": {"width": 12, "height": 10, "rooms": 2}},
        "mat-rooms": {"Cave room 1": room | {"column": 2}, "Cave room 2": room | {"column": 5}},
    }
    board = choosing_the_board(mat).say("mat", "Cave", 1, "done", ["2"], "1,1").state.board
    assert (len(board.layout.floor), board.cards, board.explored) == (120, {"2": 16}, [1])
    mat["mat-rooms"]["Cave room 2"]["column"] = 2
    assert choosing_the_board(mat).say("mat", "Cave").prompt.key == "map/board"


def test_a_hero_passes_friends_but_not_monsters_or_closed_doors():
    table = seated(drawn(".  .m .  .A .B . +1", ["Rat"])).say("move", [3, 3])
    assert set(offered(table)) == {"2,0", "3,0", "5,0"}
    table.say("5,0")
    assert (table.prompt.default, table.prompt.text[-6:]) == (EAST, "Move 4")


def test_targets_are_sorted_and_warned_of_by_reach_and_sight():
    table = seated(drawn("1m 2n 2  2A 2o", ["Rat", "Orc", "Goblin"]))
    assert option(table, "strike").label == "Attack Goblin"
    table.say("attack")
    assert [(one.id, bool(one.warning)) for one in table.prompt.options] == [("m2", False), ("m1", True)]


def test_monsters_go_anywhere_in_the_room_but_in_front_of_the_hero_and_then_to_the_start():
    table = seated(drawn("1  1A+2  2  2", cards=[2])).say(EAST)
    assert table.prompt.title == "Read its 2 cards"
    assert offered(table.say("furniture", ["4,0"], "monsters", "Orc", 2)) == ["3,0"]
    assert offered(table.say("3,0")) == ["0,0"]


def test_spare_furniture_can_go_to_a_room_with_cards():
    assert offered(seated(drawn("1A+2  3  4", cards=[2, 3], stone=[4])).say(EAST, "furniture")) == ["2,0"]


def test_a_new_rooms_door_leads_to_cards_or_a_corridor_and_is_required():
    picture = """
        1A+2  3
        1  2  4
        .  .  ."""
    table = seated(drawn(picture, cards=[2, 3], stone=[4])).say(EAST, "done")
    assert offered(table) == ["1,0/2,0", "1,1/1,2", "none"]
    assert option(table, "none").warning


def test_the_door_is_optional_once_every_room_can_be_reached():
    table = seated(drawn("3 +1A+2  .", cards=[2, 3])).say(EAST, "done")
    assert (offered(table)[0], option(table, "none").warning) == ("none", "")


def test_a_corridor_gets_doors_then_blocks_that_spare_the_way_then_wanderers():
    picture = """
        1A+.  .  .  .  .
        1  3  3  2  4  4"""
    state = drawn(picture, cards=[2], stone=[3, 4], discards=["Orc"])
    table = seated(state).say(EAST)
    assert offered(table) == ["3,0/3,1", "none"]
    assert offered(table.say("3,0/3,1")) == ["4,0", "5,0"]
    assert offered(table.say("5,0", S)) == ["3,0"]


def test_a_block_may_cut_one_of_two_ways_but_not_the_last():
    picture = """
        1A+.  .  .  2
        1  .  3  .  2
        1  .  .  .  2"""
    table = seated(drawn(picture, cards=[2], stone=[3])).say(EAST, "3,1/4,1", "3,2/4,2")
    assert "2,0" in offered(table)
    assert offered(table.say("2,0")) == ["3,0"]


@pytest.mark.parametrize(
    ("picture", "cards", "exists"),
    [
        ("1A 2", [2], True),
        ("1A+2", [2], False),
        ("1A+2  3", [2, 3], False),
        ("1A 2", [], False),
        ("1A/.  .# . +2", [2], True),
        ("1A/.  .  2", [2], True),
        ("1A+.  .  2", [2], False),
        ("1A+.  .# .  2", [2], True),
        ("1 /.  .# .A+2", [2], True),
        ("1 /.  .  .A+2", [2], False),
    ],
)
def test_a_secret_door_exists_only_with_no_way_on_or_no_way_back(picture, cards, exists):
    board = drawn(picture, cards=cards).board
    assert secret_door_exists(Terrain(board), board.places["h1"]) is exists


def test_a_secret_door_opens_like_any_other():
    table = seated(drawn("1A 2  2", cards=[2])).say("secret", "0,0/1,0")
    assert GAME.view(table.state).map.cells[0].sides[1] == "secret"
    assert table.say(EAST).prompt.title == "Read its 2 cards"


def test_a_secret_door_can_lead_through_a_block():
    assert seated(drawn("1 /.  .# .A")).say("secret", "2,0").state.board.blocks == []


def test_a_known_trap_leaves_the_rooms_cards():
    assert seated(drawn("1A+2", cards=[2])).say("disarm", "disarmed").state.board.cards == {"2": 1}


def test_the_map_can_be_made_to_match_the_table():
    table = seated(drawn("1A 1  1"))
    table.match.interrupt("edit")
    assert table.say("figure", "2,0").state.board.places["h1"] == (2, 0)


def test_dropping_the_map_in_a_corridor_still_rolls_for_wanderers():
    table = seated(drawn("1A+.  2", cards=[2])).say(EAST)
    table.match.interrupt("drop-map")
    assert table.say("1").prompt.key == "corridor/wanderers"


def test_a_door_with_a_block_behind_it_opens_up_no_corridor():
    table = seated(drawn("1A+.# .  2", cards=[2])).say(EAST)
    assert (table.prompt.key, table.state.board.doors[0].open) == ("turn/h1", False)
