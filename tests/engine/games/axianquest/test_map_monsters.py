from itertools import product

import pytest

from engine.games.axianquest import GAME
from engine.games.axianquest.map.terrain import Terrain
from tests.engine.games.axianquest.scenes import H, drawn, monsters_to_play, offered, option, seated, told


def monsters_turn(picture, *monsters, **more):
    return seated(monsters_to_play(drawn(picture, monsters, **more)))


@pytest.mark.parametrize(
    ("picture", "seen"),
    [
        ("1A 1  1  1m", True),
        ("1A 1  2  2m", False),
        ("1A 1 +2  2m", False),
        ("1A 1 /2  2m", True),
        (".A .# .  .m", False),
        ("1A 1B 1  1m", False),
        ("1A 1= 1  1m", True),
        ("1A 1B\n1C 1m", True),
        (".A .#\n.  .m", True),
        (".A .#\n.# .m", False),
        (".A .  .\n1  1  .m", False),
        ("1A 1 /2  2\n1  1  2  2\n1  1  2  2m", False),
    ],
)
def test_line_of_sight(picture, seen):
    board = drawn(picture, ["Rat"]).board
    assert Terrain(board).sees(board.places["m1"], board.places["h1"]) is seen


def test_sight_is_the_same_both_ways():
    picture = """
        .  .  .# .  .  .
        . /1  1A 1 /2  2
        .  1  1  1 +2  2
        .  .  .  .  .  ."""
    terrain = Terrain(drawn(picture).board)
    squares = [cell for cell in terrain.floor if terrain.walkable(cell)]
    assert all(terrain.sees(a, b) == terrain.sees(b, a) for a, b in product(squares, repeat=2))


def test_melee_goes_for_the_nearest_by_walking_and_shows_the_way():
    picture = """
        1A 2m 2  2  2B
        1  2  2  2  2
        1 /2  2  2  2"""
    table = monsters_turn(picture, "Rat")
    assert (table.prompt.text, option(table, "3,0").label) == ("It goes for Dwarf, the nearest.", "2 east")
    picture = GAME.view(table.state).map
    assert (picture.path, picture.reason) == (((1, 0), (2, 0), (3, 0)), "Rat goes for Dwarf, the nearest")
    assert table.say("3,0").prompt.key == "attack/m1/h2/attack"


def test_a_hero_with_no_free_square_beside_is_passed_over():
    table = monsters_turn(".A .n .m .  .  .B", "Rat", "Rat").say("m1")
    assert offered(table) == ["4,0"]


def test_only_the_tied_heroes_are_offered_to_the_youngest_player():
    table = monsters_turn(".C .  .A .  .m .  .B", "Rat")
    assert (offered(table), "youngest" in table.prompt.text) == (["h1", "h2"], True)


def test_only_the_tied_squares_are_offered():
    assert sorted(offered(monsters_turn("1m 1  1\n1  1A 1\n1  1  1", "Rat"))) == ["0,1", "1,0"]


def test_a_monster_out_of_reach_approaches_and_does_not_attack():
    table = monsters_turn(".m .  .  .  .  .  .A", "Rat").say("3,0")
    assert (table.prompt.key, table.state.board.places["m1"]) == ("turn/h1", (3, 0))


def test_a_monster_beside_a_hero_attacks_without_a_press():
    assert monsters_turn(".m .A", "Rat").prompt.key == "attack/m1/h1/attack"


def test_a_monster_opens_no_door():
    assert "Rat has no way to a hero" in told(seated(drawn("1m 1 +2  2A", ["Rat"])).say("end"))


def test_a_monster_queues_behind_another_at_a_held_door():
    table = monsters_turn("1m 1  1  1n/2A 2", "Rat", "Rat").say("all", "2,0")
    assert table.prompt.key == "attack/m2/h1/attack"


def test_furniture_is_walked_round():
    assert offered(monsters_turn("1m 1= 1A\n1  1  1", "Rat")) == ["2,1"]


def test_one_that_passes_heroes_goes_for_the_most_distant():
    table = monsters_turn(".m .A .  .  .B", "Bat")
    assert table.say("3,0").prompt.key == "attack/m1/h2/attack"


def test_one_that_passes_walls_does_too_but_strikes_through_none():
    table = monsters_turn("1A 1m 2  3B 3\n1  1  2  3  3", "Ghost")
    assert (offered(table), table.prompt.text) == (["3,1"], "It goes for Dwarf, the farthest.")


def test_a_shooter_attacks_the_nearest_in_sight_and_then_backs_off():
    table = monsters_turn("1A 1  1m 1  1  1  1\n1  1  1  1  1  1  1\n1B 1  1  1  1  1  1", "Archer")
    assert table.prompt.key == "attack/m1/h1/attack"
    assert sorted(offered(table.say(H))) == ["4,1", "5,0"]


def test_a_shooter_without_sight_moves_as_far_off_as_keeps_it_then_attacks_and_stays():
    picture = """
        .A .  .  .  .  .  .  .
        1  1  1  1  1  .m .  ."""
    table = monsters_turn(picture, "Archer")
    assert offered(table) == ["7,0"]
    assert table.say("7,0", H).prompt.key == "turn/h1"


def test_a_caster_casts_as_if_shooting():
    table = monsters_turn(".A .  .m .  .", "Shaman")
    assert table.prompt.title == "Shaman casts"
    assert offered(table.say("Hex", "done")) == ["4,0"]


def test_a_caster_that_can_get_no_sight_closes_in_and_keeps_its_spells():
    picture = """
        1A 1  2  2  2  2  2m
        1  1  2  2  2  2  2
        1  1 /2  2  2  2  2"""
    table = monsters_turn(picture, "Shaman")
    assert "goes for Barbarian" in table.prompt.text
    assert table.say("3,0").state.monsters[0].changes == {}


def test_a_caster_without_spells_fights_in_melee():
    state = monsters_to_play(drawn(".A .  .m .  .", ["Shaman"]))
    state.monsters[0].changes["spells"] = -2
    assert seated(state).say("1,0").prompt.key == "attack/m1/h1/attack"


def test_the_move_is_worked_out_again_after_an_adjustment():
    table = monsters_turn(".m .  .  .  .  .  .A", "Rat")
    table.match.adjust("m1/move", 2, "turn")
    assert offered(table) == ["5,0"]


def test_dropping_the_map_hands_the_monsters_turn_to_the_players():
    table = monsters_turn(".m .  .  .A", "Rat")
    table.match.interrupt("drop-map")
    assert (table.prompt.key, GAME.view(table.state).map) == ("monster/m1", None)
