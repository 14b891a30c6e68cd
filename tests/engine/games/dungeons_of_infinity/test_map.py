import pytest

from engine.game import task
from engine.games.dungeons_of_infinity import GAME
from engine.games.dungeons_of_infinity.lord.events import charge, lord_event
from engine.games.dungeons_of_infinity.map import layout
from engine.games.dungeons_of_infinity.turns import begin_turn
from tests.engine.games.dungeons_of_infinity.scenes import ability, card, foes, lair, lord, mapped, play, turn

CARD = task(lord_event, 0, "a test")
CORRIDOR = "S-1-2-3-4-5"


def hunt(drawing, start, **heroes):
    """Each hero is given as (tile, Noise)."""
    state, at = mapped(drawing, *heroes)
    for hero in state.heroes:
        tile, noise = heroes[hero.name]
        hero.place = at[tile]
        card(state, "heroes", hero.name, noise=noise)
    lord(state, at[start])
    return state, at


def labels(game):
    return [option.label for option in game.prompt.options]


def test_doi_e23_tiles_join_only_through_two_doorways():
    state, at = mapped(
        """
        1-2
        | |
        S-3
        """,
        "Monk",
    )
    state.tiles[at["3"]].doors.remove(layout.WEST)
    assert list(layout.neighbours(state, at["S"])) == [at["1"]]
    assert turn(state).act("move").hero().place == at["1"]


def test_a_new_tile_turns_to_its_arrow_and_takes_its_contents_from_the_chart():
    state, _ = mapped("-S-", "Monk", threat=5)
    game = turn(state).act("move", "1,0", "Tile 8", "left+right", "body")
    tile = game.state.tiles["1,0"]
    assert (tile.doors, tile.risk, game.state.threat) == (
        [layout.NORTH, layout.SOUTH, layout.WEST],
        "body",
        6,
    )
    assert labels(game.act("move")) == ["North: new tile", "West: S"], "nothing lies south of the Start"
    assert "Tile 8" not in game.say("1,-1").options
    assert game.say("Tile 9", "ahead", "mist").prompt.key == "risk/mist"


def test_tiles_and_charts_are_remembered():
    state, _ = mapped("-S-", "Monk", casual=True)
    card(state, "tiles", "Tile 8", doors="ahead")
    card(state, "charts", "Chart", tile_8="chest")
    game = turn(state).act("move", "1,0", "Tile 8").act("chest", "item")
    assert (game.state.tiles["1,0"].risk, "chest" in game.options) == ("", False)


@pytest.mark.parametrize(
    ("drawing", "doors", "closes"),
    [("S-", "none", True), ("S-", "right", True), ("S-", "left", False), ("-S-", "none", False)],
)
def test_a_tile_that_would_close_the_dungeon_goes_back(drawing, doors, closes):
    state, _ = mapped(drawing, "Monk")
    game = turn(state).act("move", *["1,0"] * (drawing != "S-"), "Tile 17", doors)
    assert game.prompt.key.endswith("closes") == closes
    if closes:
        assert "Tile 17" in game.say("draw").options


@pytest.mark.parametrize("token", "x#c")
def test_doorway_tokens_stop_heroes(token):
    state, at = mapped(f"2-S{token}1", "Monk")
    assert turn(state).act("move").options[at["1"]].warning


def test_a_cave_in_seals_every_doorway_and_each_is_dug_alone():
    state, at = mapped("2-S-1", "Monk", casual=True)
    game = play(state, *[task(begin_turn, 0)] * 3)
    game.match.interrupt("effect")
    assert game.say("cave-in").warning("move") == "No way out of this tile"
    east = layout.edge(at["S"], at["1"])
    game.act("dig", east, "yes").act("dig", east, "yes")
    assert list(layout.neighbours(game.state, at["S"])) == [at["1"]]


def test_a_chasm_is_crossed_by_rope_in_a_later_turn():
    state, at = mapped(CORRIDOR, "Monk", casual=True)
    state.tiles[at["1"]].hazard = "chasm"
    game = play(state, *[task(begin_turn, 0)] * 3)
    assert game.warning("move")
    assert game.act("rope").warning("cross") == "Needs a whole turn"
    assert game.say("end").act("cross", at["2"]).hero().place == at["2"]
    assert not game.act("cut").state.tiles[at["1"]].rope


def test_lava_and_status_tokens_act_on_heroes_who_pass():
    state, at = mapped(CORRIDOR, "Monk", casual=True)
    state.tiles[at["1"]].hazard, state.tiles[at["2"]].tokens = "lava", ["health"]
    game = turn(state).act("run", at["2"])
    assert (game.hero().health, game.hero().place, game.prompt.title) == (10, at["2"], "Monk: 2 AP")


def test_heroes_teleport_unless_a_hazard_covers_the_far_tile():
    state, at = mapped("T-S-1-U", "Monk")
    state.heroes[0].place = at["T"]
    assert turn(state).act("teleport").hero().place == at["U"]
    state.tiles[at["U"]].hazard = "flood"
    assert turn(state).warning("teleport")


def test_an_exhausted_competitor_falls_back_to_the_nearest_safe_tile():
    state, at = mapped("4-3-S-1-2", "Monk", mode="competitive")
    foes(state, "Rat", place=at["1"])
    state.tiles[at["3"]].rope = True
    assert sorted(layout.refuges(state, at["S"])) == sorted([at["2"], at["4"]])


def test_doi_e23_tile_range_bends_but_line_of_sight_does_not():
    drawing = """
          3
          |
        S-1-2-4
        """
    state, at = mapped(drawing, "Ranger", "Fire Mage")
    assert set(layout.within(state, at["S"], 2)) == {at[tile] for tile in "S123"}
    assert layout.in_sight(state, at["S"], 2) == [at[tile] for tile in "S12"]
    foes(state, "Rat", place=at["2"])
    shot = ability(state, "Shot", tile_range=2)
    assert turn(state).act(shot).prompt.type == "roll"
    state.heroes[1].place = at["1"]
    assert "no target" in turn(state).act(shot).told


def test_an_ability_reveals_a_tile_and_its_enemies_wait_unsurprising():
    state, _ = mapped("S-1-", "Fire Mage", threat=5)
    light = ability(state, "Light", kind="reveal", tile_range=2)
    game = turn(state).act(light, "1", "Tile 2", "ahead", "mist", "surprise", "#H", "Rat")
    assert (game.state.formations[0].piled, game.state.formations[0].place, game.state.threat) == (
        True,
        "2,0",
        6,
    )


def test_ice_covers_a_chasm_but_stops_at_lava():
    state, at = mapped(CORRIDOR, "Ice Mage")
    state.tiles[at["1"]].hazard, state.tiles[at["3"]].hazard = "chasm", "lava"
    path = ability(state, "Frigid Path", kind="ice", tile_range=4)
    game = turn(state).act(path, "1", 2)
    assert (game.state.ice_path, game.warning("move")) == ([at["1"], at["2"]], "")


def test_the_lord_appears_on_the_cards_number():
    state, at = mapped(CORRIDOR, "Monk")
    assert play(state, CARD).say("none").state.lords == []
    assert lair(play(state, CARD).say(at["4"], "Lich").state) == "4"


@pytest.mark.parametrize(
    ("answers", "tile"),
    [(["highest"], "1"), (["closest"], "3"), (["lowest"], "3"), (["exact", 5], "1"), (["exact", 8], "1")],
)
def test_each_card_moves_the_lord_one_tile(answers, tile):
    state, _ = hunt("6-S-1-2-3-4", "2", Monk=("6", 5), Bard=("4", 2))
    assert lair(play(state, CARD).say(*answers).state) == tile


def test_ties_go_to_noise_then_distance_then_the_players():
    state, at = hunt("S-1-2-3-4", "2", Monk=("S", 2), Bard=("4", 4))
    assert lair(play(state, CARD).say("closest").state) == "3"
    state, at = hunt(CORRIDOR, "2", Monk=("5", 3), Bard=("S", 3), Thief=("4", 6))
    assert lair(play(state, CARD).say("lowest").state) == "1"
    state, at = hunt("S-1-2-3-4", "2", Monk=("S", 3), Bard=("4", 3), Thief=("4", 1))
    assert labels(play(state, CARD).say("closest")) == ["Monk", "Bard"]
    square = """
        1-2-4
        | |
        S-3
        """
    state, at = hunt(square, "2", Monk=("S", 3))
    assert set(play(state, CARD).say("highest").options) == {at["1"], at["3"]}


def test_tile_noise_and_the_lord_event_token_draw_the_lord():
    state, at = hunt(CORRIDOR, "2", Monk=("S", 5))
    state.tiles[at["5"]].tokens = ["lord"]
    game = play(state, CARD).say("highest")
    view = GAME.view(game.state).map
    assert (view.path, view.reason) == (((2, 0), (3, 0)), "Hunts 5 (loudest, Noise 6)")
    assert "1 east to 3" in game.told
    state.tiles[at["1"]].noise = 7
    assert lair(play(state, CARD).say("highest").state) == "1"


@pytest.mark.parametrize(("token", "tile", "left"), [("x", "1", 0), ("c", "1", 1), ("#", "2", 1)])
def test_the_lord_bursts_cave_ins_passes_doors_and_stops_at_walls(token, tile, left):
    state, _ = hunt(f"S-1{token}2", "2", Monk=("S", 3))
    game = play(state, CARD).say("highest")
    assert (lair(game.state), len(game.state.doorways)) == (tile, left)


@pytest.mark.parametrize(("hazard", "damage"), [("chasm", 0), ("flood", 0), ("lava", 3)])
def test_the_lord_never_stops_in_a_hazard(hazard, damage):
    state, at = hunt(CORRIDOR, "4", Monk=("S", 3))
    state.tiles[at["3"]].hazard = hazard
    game = play(state, CARD).say("highest")
    assert (lair(game.state), game.state.lords[0].damage) == ("2", damage)


def test_a_lord_that_lava_kills_is_said_to_die():
    state, at = hunt(CORRIDOR, "4", Monk=("S", 3))
    state.tiles[at["3"]].hazard, state.lords[0].damage = "lava", 27
    game = play(state, CARD).say("highest")
    assert game.state.lords == [] and "Lava: Lord dies" in game.told


def test_the_lord_teleports_to_hunt_but_not_to_rampage():
    state, _ = hunt("S-T-1-2-3-U-4", "U", Monk=("S", 3))
    assert lair(play(state, CARD).say("highest").state) == "T"
    assert lair(play(state, CARD).say("rampage", 11).state) == "1"


def test_the_lord_slides_to_the_end_of_the_ice_past_any_hero():
    state, at = hunt(CORRIDOR, "5", Monk=("S", 5), Bard=("3", 2))
    state.ice_path = [at[tile] for tile in "234"]
    assert lair(play(state, CARD).say("highest").state) == "2"
    junction = """
              6
              |
        S-1-2-3-4
        """
    state, at = hunt(junction, "6", Monk=("S", 5))
    state.ice_path = [at[tile] for tile in "1234"]
    assert lair(play(state, CARD).say("highest").state) == "1"


@pytest.mark.parametrize(("rolled", "tile"), [(1, "1"), (6, "4"), (11, "S")])
def test_a_rampage_runs_three_tiles_past_heroes_until_blocked(rolled, tile):
    state, _ = hunt(CORRIDOR, "1", Monk=("2", 3), Bard=("5", 3))
    game = play(state, CARD).say("rampage", rolled)
    assert (lair(game.state), game.stopped) == (tile, True)


def test_a_charge_runs_three_tiles_or_to_the_first_hero_however_silent():
    state, _ = hunt(CORRIDOR, "5", Monk=("S", 3))
    assert lair(play(state, task(charge)).say("highest").state) == "2"
    state, _ = hunt(CORRIDOR, "5", Monk=("S", 3), Bard=("3", 0))
    game = play(state, task(charge)).say("highest", 1)
    assert (lair(game.state), game.hero(1).health) == ("3", 17)


def test_the_lord_attacks_the_hero_it_came_for_before_a_louder_one():
    state, _ = hunt(CORRIDOR, "1", Monk=("S", 2), Bard=("S", 5))
    assert [hero.health for hero in play(state, CARD).say("lowest", 1).state.heroes] == [17, 20]


def test_a_ready_made_map_takes_walls_and_mist():
    state, _ = mapped("-S-", "Monk", casual=True)
    game = turn(state)
    game.match.interrupt("edit-map")
    game.say("lay", "0,0/1", "Tile 3", "ahead", "mist", "doorway", "0,0", "3", "wall", "done")
    assert game.act("move").options["-1,0"].warning == "A Wall is in the way"
    assert game.say("1,0").prompt.key == "risk/mist"


def test_the_map_can_be_dropped_in_mid_game():
    state, _ = hunt(CORRIDOR, "4", Monk=("S", 3))
    game = turn(state, 0, CARD)
    game.match.interrupt("drop-map")
    assert GAME.view(game.state).map is None
    assert game.say("end", "highest").prompt.title == "Move Lord"


def test_a_hero_may_slide_to_the_end_of_the_ice_until_it_is_removed():
    state, at = mapped(CORRIDOR, "Monk")
    state.ice_path = [at[tile] for tile in "123"]
    game = turn(state).act("move", at["3"])
    assert (game.hero().place, game.prompt.title) == (at["3"], "Monk: 3 AP")
    game.match.interrupt("edit-map")
    assert at["1"] not in game.say("ice", "done").act("move").options
