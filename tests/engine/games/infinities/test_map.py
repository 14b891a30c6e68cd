import pytest

from engine.game import task
from engine.games.infinities import GAME
from engine.games.infinities.actions.movement import move, warp_by_card
from engine.games.infinities.actions.turns import take_turn
from engine.games.infinities.control import destroy_token, offer_control
from engine.games.infinities.decks import WALL_LAYOUTS
from engine.games.infinities.leader import level, tiles_held
from engine.games.infinities.map.geometry import around, bearing, reach
from engine.games.infinities.map.tiles import destroy_tile, orientations, place_tile, warp_tile
from engine.games.infinities.modes.skirmish import claim_box
from engine.games.infinities.rounds.rift import roll_the_rift
from engine.games.infinities.rounds.turn_order import set_turn_order
from engine.games.infinities.state import Tile
from engine.games.infinities.units import attack
from engine.testing import Table
from tests.engine.games.infinities.support import (
    IDLE,
    TRACKED,
    allowed,
    blue,
    cell,
    drawn,
    names,
    play,
    red,
    told,
    units,
    warning,
)

NEW_TILES = {
    "rift": {"Rift": {"top_type": "none", "walls": "none"}},
    "tiles": {
        "Dune": {
            "top_type": "energy",
            "top_influence": 2,
            "bottom_type": "power",
            "bottom_influence": 4,
            "walls": "0",
        },
        "Apex": {"top_type": "will", "top_influence": 4, "bottom_influence": 1, "walls": "none"},
    },
}
CROSSROADS = """
              Bb|3
    Fb@2                Cb
              Ab@1|2
    Eb                  Db
"""
CORRIDOR = """
    A?@1                Cb                  Eb
              Bb____              Db                  Fb@2
"""


def corridor(here="b", wall="", *switches):
    """`here` is the first tile's type, and `wall` is added to the second."""
    return drawn(CORRIDOR.replace("?", here).replace("____", wall.ljust(4)), *switches)


def moving(state, **kwargs):
    return play(state, task(move, "p1", **kwargs), cards=NEW_TILES)


def beside(state, side):
    return around(state.players[0].at)[side][1]


def reached(state):
    return names(state, reach(state, state.players[0]).distance)


def test_inf_e8_walls_on_either_tile_block_a_standard_move_and_standees_block_any():
    state = drawn(CROSSROADS)
    table = moving(state, basic=False)
    assert names(state, allowed(table)) == "CE"
    assert warning(table, cell(state, "B")) == warning(table, cell(state, "D")) == "A wall is in the way"
    assert cell(state, "F") not in [option.id for option in table.prompt.options]
    assert beside(state, 3) in allowed(table)


def test_a_half_move_crosses_a_wall_and_ends_the_move():
    state = drawn(CROSSROADS)
    table = moving(state)
    assert names(state, allowed(table)) == "BCDE"
    table.say(cell(state, "B"), "no")
    assert (red(table).at, table.prompt.key) == (cell(state, "B"), IDLE)
    assert told(table)[-1] == "Red: 1 north, through a wall"


def test_a_standard_move_goes_two_spaces_and_the_second_is_no_half_move():
    state = drawn(CROSSROADS)
    table = moving(state).say(cell(state, "E"), "no", cell(state, "A"), "no")
    assert table.prompt.key == IDLE
    picture = GAME.view(table.state).map
    assert (len(picture.path), picture.reason) == (3, "Red: 1 south-west, 1 north-east")
    assert warning(moving(corridor(wall="|1")).say(cell(corridor(), "B"), "no"), cell(corridor(), "C"))


def test_the_power_event_bypasses_walls_only_while_inside():
    state = corridor("p", "|15")
    table = moving(state, basic=False)
    assert cell(state, "B") in allowed(table)
    assert warning(table.say(cell(state, "B"), "no"), cell(state, "C"))


def test_discovery_draws_from_the_current_world_and_keeps_walls_out_of_the_path():
    state = drawn(CROSSROADS)
    south = beside(state, 3)
    table = moving(state).say(south)
    assert table.prompt.text == "Draw from Sands of Varra"
    table.say("Dune", "bottom")
    assert (allowed(table), warning(table, "0")) == (set("12345"), "A wall is in your path")
    table.say("3", "open")
    assert table.state.tiles[south] == Tile(name="Dune", world="varra", side="bottom", walls=[3], owner="p1")
    assert (table.state.stacks, level(table.state, red(table), "power")) == ({"varra": 22, "genesis": 23}, 2)


def test_a_tile_that_is_already_in_play_is_queried():
    state = drawn(CROSSROADS)
    table = moving(state).say(beside(state, 3), "C")
    assert table.prompt.text == "It is already in play."
    assert names(table.say("again", "Apex", "top").state, [red(table).at]) == "Apex"


def test_the_rift_is_not_offered_as_a_tile_to_draw():
    table = Table(GAME, cards=NEW_TILES, switches=["map"]).say("skirmish", 2, "Red", "Blue", [])
    assert set(table.say("tutorial", 1, "done", "done", "varra").prompt.suggestions) == {"Dune", "Apex"}


def test_on_the_rift_either_stack_can_be_drawn():
    state = drawn("Rr@1")
    assert allowed(moving(state).say(beside(state, 0))) == {"varra", "genesis"}


def test_an_empty_stack_closes_the_empty_spaces():
    state = corridor()
    state.stacks["varra"] = 0
    assert allowed(moving(state)) == {cell(state, "B"), "stop"}


def test_every_way_of_walling_a_hex_has_exactly_one_layout():
    ways = [tuple(walls) for layout in WALL_LAYOUTS for walls in orientations(layout)]
    assert len(ways) == len(set(ways)) == 2**6


@pytest.mark.parametrize(
    ("here", "wall", "expected"),
    [("b", "", "ABCD"), ("b", "|1", "AB"), ("b", "|5", "A"), ("p", "|15", "ABCD")],
)
def test_reach_is_a_clear_path_of_3_tiles(here, wall, expected):
    assert reached(corridor(here, wall)) == expected


def test_reach_bends_round_walls_passes_standees_and_stops_at_gaps():
    state = drawn(
        """
    Ab@1|3
              Bb@2
    Cb                                      Fb

    Db

    Eb
        """
    )
    assert reached(state) == "ABCD"


@pytest.mark.parametrize(("power_tiles", "expected"), [(1, "ABCD"), (2, "ABCDE"), (3, "ABCDEX")])
def test_power_3_reaches_4_and_power_4_ignores_walls(power_tiles, expected):
    state = corridor()
    state.tiles[beside(state, 0)] = Tile(name="X", world="varra", walls=[3])
    state.cards["tiles"]["P"] = {"top_type": "power"}
    for far in range(power_tiles):
        state.tiles[f"-9,{far}"] = Tile(name="P", world="varra", owner="p1")
    assert reached(state) == expected


def test_an_attack_beyond_reach_is_warned_of():
    state = corridor("b", "", TRACKED)
    state.players[0].dice, state.players[1].group = ["power"], units("Guard")
    assert warning(play(state, task(take_turn, "p1")), "attack") == "No unit in reach"
    table = play(state, task(attack, "p1"))
    assert warning(table, "unit1") == "Beyond reach 3"
    table.match.adjust("p1/reach", 2, "round")
    assert "unit1" in allowed(table)


def test_the_agility_event_warps_in_reach_and_can_take_over_a_token():
    assert "warp" not in allowed(moving(corridor()))
    state = corridor("a", "", TRACKED)
    state.tiles[cell(state, "D")].owner, state.players[0].dice = "p2", ["agility"]
    table = play(state, task(take_turn, "p1")).say("move", "warp")
    assert names(state, allowed(table)) == "BCD"
    table.say(cell(state, "D"), "p2", "stop")
    assert (table.state.tiles[cell(state, "D")].owner, red(table).triggers) == ("p1", 2)
    assert table.prompt.key == "react/p2"


def test_the_energy_event_comes_from_the_tile():
    state = corridor("e", "", TRACKED)
    state.players[0].dice = ["boost"]
    assert "play" in allowed(play(state, task(take_turn, "p1")))


def test_entering_does_not_take_over_a_token():
    state = corridor(wall="*2")
    assert moving(state).say(cell(state, "B")).prompt.key == "move/p1/1"


def test_a_cards_warp_can_discover_a_tile_that_leaves_a_way_in():
    state = corridor()
    north_of_c = around(cell(state, "C"))[0][1]
    table = play(state, task(warp_by_card, "p1"), cards=NEW_TILES).say("p1")
    assert names(state, allowed(table)) == "BCD"
    assert warning(table, around(cell(state, "D"))[3][1]) == "Beyond reach 3"
    assert warning(table.say(north_of_c, "Dune", "top"), "3")
    assert red(table.say("0")).at == north_of_c


def test_a_tile_placed_without_moving_must_be_in_reach_too():
    state = corridor()
    table = play(state, task(place_tile, "p1"), cards=NEW_TILES).say(beside(state, 0), "Dune", "top")
    assert warning(table, "3")
    assert red(table.say("0")).at == cell(state, "A")


def test_a_warped_tile_carries_its_standee_and_token_to_an_empty_space():
    state = drawn(CROSSROADS.replace("Fb@2  ", "Fb@2*2"))
    cards, south = {"tiles": {"F": {"walls": "none"}}}, beside(state, 3)
    table = play(state, task(warp_tile, "p1"), cards=cards).say(cell(state, "F"))
    assert not names(state, [option.id for option in table.prompt.options])
    table.say(south)
    assert (blue(table).at, table.state.tiles[south].owner) == (south, "p2")
    assert cell(state, "F") not in table.state.tiles


def test_a_destroyed_tile_returns_to_its_stack_with_its_token():
    state = corridor(wall="*2")
    state.stacks["varra"] = 10
    table = play(state, task(destroy_tile, "p1")).say(cell(state, "B"))
    assert (table.state.stacks["varra"], tiles_held(table.state, blue(table)).total()) == (11, 0)
    assert reached(table.state) == "A"


def test_destroying_a_token_needs_reach_and_lowers_the_level():
    state = drawn(
        """
    Ab@1                Cp*2
              Bp*2|1
        """
    )
    table = play(state, task(destroy_token, "p1"))
    assert names(state, allowed(table)) == "B"
    assert "Blue Power 3->2" in told(table.say(cell(state, "B")))


def test_the_fifteenth_tile_takes_a_token_from_another():
    state = drawn(
        """
    Ap*1                Bb*1                Cb*1                Db*1
              Eb*1                Fb*1                Gb*1
    Hb*1                Ib*1                Jb*1                Kb*1
              Lb*1                Mb*1                Nb*1
    Oe@1
        """
    )
    table = play(state, task(offer_control, "p1", cell(state, "O"), "entry")).say("open")
    assert len(table.prompt.options) == 14
    table.say(cell(state, "A"))
    assert tiles_held(table.state, red(table)) == {"boost": 13, "energy": 1}


def test_the_rift_flips_matching_tiles_and_levels_and_turn_order_follow():
    state = drawn(
        """
    Ape5@1*1|2          Cpp*1
              Rr
    Bwp3@2*2            Dpa
        """
    )
    table = play(state, task(roll_the_rift), task(set_turn_order)).say("C")
    assert table.prompt.text == "A, C, D"
    after = table.say("done").state
    assert names(after, [key for key, tile in after.tiles.items() if tile.side == "bottom"]) == "ACD"
    assert after.tiles[red(table).at] == Tile(name="A", world="varra", side="bottom", walls=[2], owner="p1")
    assert [level(after, red(table), one) for one in ("energy", "power")] == [2, 2]
    assert (after.order, table.prompt.key) == (["p2", "p1"], IDLE)


@pytest.mark.parametrize(("switches", "expected"), [((), ["p2", "p1"]), (("z-first",), ["p1", "p2"])])
def test_the_map_breaks_ties_by_tile_name(switches, expected):
    state = drawn("Zb@1                Ab@2", *switches)
    assert play(state, task(set_turn_order)).state.order == expected


def test_a_placeholder_name_cannot_break_a_tie():
    state = drawn("Zb@1                Ab@2")
    state.tiles[cell(state, "Z")].name = "Tile 7"
    state.cards["tiles"]["Tile 7"] = state.cards["tiles"]["Z"]
    assert play(state, task(set_turn_order)).prompt.type == "order"


def test_a_box_needs_a_standee_in_its_world():
    assert allowed(play(corridor(), task(claim_box)).say("p1")) == {"0", "2"}


def test_set_up_lays_the_higher_influence_side_beside_the_rift():
    table = Table(GAME, cards=NEW_TILES, switches=["map"]).say("skirmish", 2, "Red", "Blue", [])
    table.say("tutorial", 1, "done", "done", "varra", "Dune", "genesis", "Apex", "done")
    assert (table.state.order, len(allowed(table))) == (["p2", "p1"], 6)
    table.say("0,1", "0,-1")
    assert warning(table, "3")
    state = table.say("0").state
    assert state.tiles["0,-1"] == Tile(name="Dune", world="varra", side="bottom", walls=[0], owner="p1")
    assert (level(state, red(table), "power"), state.stacks) == (2, {"varra": 22, "genesis": 22})


def test_dropping_the_map_in_mid_move_keeps_levels_and_the_token_on_offer():
    state = drawn(
        """
    Ap@1*1
              Be
        """
    )
    table = moving(state).say(cell(state, "B"))
    table.match.interrupt("drop-map")
    table.say("open")
    assert (red(table).held, red(table).tile_type) == ({"power": 1, "energy": 1}, "energy")
    assert GAME.view(table.state).map is None
    assert "power" in allowed(table)


@pytest.mark.parametrize(
    ("goal", "words"), [("0,0", "here"), ("0,-2", "2 N"), ("2,-3", "1 N 2 NE"), ("-1,1", "1 SW")]
)
def test_bearings(goal, words):
    assert bearing("0,0", goal) == words


def test_a_player_named_after_a_colour_keeps_it_and_the_others_get_their_own():
    state = drawn("Aa@1*2    \n          Be@2")
    state.players[0].name, state.players[1].name = "Ann", "red"
    tokens = GAME.view(state).map.cells[0].tokens
    assert [(token.name, token.colour) for token in tokens] == [("Ann", "blue"), ("red's token", "red")]
