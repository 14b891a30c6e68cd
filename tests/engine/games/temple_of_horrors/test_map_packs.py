import pytest

from engine.game import task
from engine.games.temple_of_horrors import GAME
from engine.games.temple_of_horrors.encounters import encounter_check
from engine.games.temple_of_horrors.hours import dismiss_packs, end_hour
from engine.games.temple_of_horrors.map.detection import lure_of
from engine.games.temple_of_horrors.map.prowling import move_pack, move_packs
from engine.testing import run
from tests.engine.games.temple_of_horrors.scene import (
    add,
    ids,
    mapped,
    minions,
    play,
)

CORRIDOR = """
    +---+---+---+---+---+---+
    |* C r   r   r   r   r x|
    +---+---+---+---+---+---+
"""


def prowl(drawing, kind="goblin", ranks=("minion",), heroes=("Cleric",), **placing):
    state, marks = mapped(drawing, *heroes, initiative=["cleric", "melee", "creatures"])
    add(state, kind, *ranks, room=marks["x"], **placing)
    return state, marks


def moved(state, marks):
    return play(state, task(move_pack, marks["x"]))


def path(table):
    return table.state.dungeon.path


def sense(drawing):
    state, _ = prowl(drawing)
    return lure_of(state, state.creatures).sense


@pytest.mark.parametrize(("kind", "x"), [("goblin", 3), ("spectre", 2)])
def test_a_pack_runs_at_a_hero_in_sight(kind, x):
    table = moved(*prowl(CORRIDOR, kind))
    assert path(table)[-1] == (x, 0)
    assert GAME.view(table.state).map.reason.endswith("sees Cleric 5 west")


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("|* C r       r   r   r x|", "sight"),
        ("|* C r           r   r x|", "home"),
        ("|* C     r       r   r x|", "home"),
        ("|* C r  |r   r   r   r x|", "home"),
        ("|* C r  ?r   r   r   r x|", "home"),
        ("|* C r  #r   r   r   r x|", "sight"),
    ],
)
def test_what_stops_a_creatures_sight(row, expected):
    assert sense(CORRIDOR.replace(CORRIDOR.splitlines()[2].strip(), row)) == expected


def test_the_move_is_told_in_words():
    state, marks = prowl(CORRIDOR)
    run(move_pack(state, marks["x"]))
    (notice,) = state.take_notices()
    assert (notice.text, notice.working) == ("Goblin: 2 west", ("Sees Cleric 5 west",))


def test_a_full_room_stops_sight():
    state, _ = prowl(CORRIDOR)
    minions(state, "spider", 6, room="3,0")
    assert lure_of(state, state.creatures[:1]).sense == "home"


def test_a_pack_waits_at_a_barrier_which_the_hours_end_wears_down():
    state, marks = prowl(CORRIDOR.replace("r   r   r x", "r  #r   r x"))
    state.dungeon.build_on((4, 0), 3).barrier = 2
    table = moved(state, marks)
    assert (path(table), "waits at the Barrier" in table.state.dungeon.reason) == ([(5, 0), (4, 0)], True)
    assert play(table.state, task(end_hour)).state.dungeon.edge((4, 0), 3).barrier == 1


def test_the_shadow_ignores_barriers():
    assert path(moved(*prowl(CORRIDOR.replace("r   r x", "r  #r x"), "", (), boss="Shadow")))[-1] == (3, 0)


FORK = """
    +---+---+---+---+---+
    |r 1 r   r x r   r 2|
    +---+---+---+---+   +
    |* C|           |r  |
    +---+           +---+
"""


def test_of_equally_near_noise_the_loudest_draws_and_is_then_detected():
    table = moved(*prowl(FORK))
    assert (path(table)[-1], table.state.dungeon.tiles["4,-1"].noise) == ((4, -1), 0)
    assert "hears cubes 2 east" in table.state.dungeon.reason


def test_the_nearest_noise_beats_the_loudest():
    assert path(moved(*prowl(FORK.replace("r 1 r   r x", "r   r 1 r x"))))[1] == (1, -1)


def test_only_tied_ways_are_offered():
    table = moved(*prowl(FORK.replace("r 2", "r 1")))
    assert {(one.id, one.cell) for one in table.prompt.options} == {("west", (1, -1)), ("east", (3, -1))}


@pytest.mark.parametrize(("ranks", "expected"), [(["minion"], "home"), (["minion", "elite"], "hearing")])
def test_the_best_perception_hears(ranks, expected):
    state, _ = prowl(FORK.replace("r 1 r   r x r  ", "r x r   r   r  "), ranks=ranks)
    assert lure_of(state, state.creatures).sense == expected


def test_toh_e37_a_spectre_hears_gains_a_move_and_then_sees():
    drawing = """
    +---+---+---+---+
    |y x y1  y   y 1|
    +---+---+   +---+
            |y  |
            +   +
            |* C|
            +---+
    """
    table = moved(*prowl(drawing, "spectre"))
    assert path(table) == [(-2, -2), (-1, -2), (0, -2), (0, -1), (0, 0)]
    assert (
        table.state.dungeon.reason == "Spectre: hears cubes 3 east, then sees Cleric 2 south; reaches Cleric"
    )


BEND = """
    +---+---+---+
    |r   r   r x|
    +   +---+---+
    |r  |
    +   +
    |* C|
    +---+
"""


def test_a_wandering_pack_moves_one_room_towards_a_hero_within_perception_plus_one():
    assert path(moved(*prowl(BEND))) == [(2, -2), (1, -2)]


def test_a_wanderer_that_sights_a_hero_uses_its_full_move():
    assert path(moved(*prowl(BEND.replace("r   r x", "r x r  "))))[-1] == (0, -1)


def test_toh_e38_a_pack_crossing_an_empty_space_needs_a_tile_that_leads_on():
    drawing = """
    +---+   +
    |r x
    +---+   +
        |r 1|
    +---+   +
    |* C r  |
    +---+---+
    """
    table = moved(*prowl(drawing))
    assert table.prompt.text == "Needs doorway S W. Colour?"
    assert ids(table.say("green")) == ["north", "east"]
    assert path(table.say([], "plain")) == [(0, -2), (1, -2), (1, -1)]


def test_packs_merge_sum_their_tokens_and_move_on_next_round():
    state, marks = prowl(CORRIDOR)
    minions(state, "spider", 1, room="4,0")
    table = play(state, task(move_packs, [marks["x"], "4,0"])).say(marks["x"])
    assert ([one.room for one in table.state.creatures], table.state.tokens) == (["4,0"] * 2, {"4,0": 4})


def test_toh_e9_the_strongest_enter_a_full_room_and_the_rest_lend_hp():
    state, marks = prowl(
        CORRIDOR.replace("* C r   r", "* C r x r").replace("r x|", "r  |"), ranks=("minion", "leader")
    )
    minions(state, "skeleton", 4, room="0,0")
    creatures = moved(state, marks).state.creatures
    assert [(one.title, one.room, one.crowd) for one in creatures[:3]] == [
        ("Elemental", "0,0", 1),
        ("Goblin", "1,0", 0),
        ("Skeleton", "0,0", 1),
    ]


HIDDEN = """
    +---+---+---+---+---+
    |* C|r   r x r   r P|
    +---+---+---+---+---+
"""


def test_a_lost_encounter_heads_for_a_guard_post_and_is_removed_if_it_idles():
    state, marks = prowl(HIDDEN)
    state.dungeon.asleep, state.line = [], {"goblin": 1}
    table = moved(state, marks)
    assert (path(table)[-1], len(play(table.state, task(dismiss_packs)).state.creatures)) == ((3, 0), 1)
    state = table.state
    state.creatures[0].moved = False
    state = play(state, task(move_pack, "3,0"), task(dismiss_packs)).state
    assert (state.creatures, state.line, state.heroes[0].xp) == ([], {"goblin": 0}, 0)


def test_a_guard_that_idles_at_home_goes_back_to_sleep():
    state, marks = mapped(HIDDEN, "Cleric")
    state.dungeon.asleep = []
    add(state, "skeleton", "leader", room=marks["P"], origin="post")
    assert play(state, task(move_pack, marks["P"]), task(dismiss_packs)).state.dungeon.asleep == [marks["P"]]


def test_a_creature_wakes_a_guard_post_only_by_entering_it():
    assert moved(*prowl(HIDDEN)).state.dungeon.asleep == ["4,0"]
    assert moved(*prowl(HIDDEN.replace("r x r  ", "r   r x"))).prompt.title == "Draw 3 Boss cards"


def test_the_elite_goblin_shoots_along_its_line_of_sight():
    state, _ = prowl(CORRIDOR, ranks=["elite"])
    assert play(state).state.heroes[0].hp == 5


LANDING = """
    +---+---+   +
    |b   r C g  |
    +---+   +---+
        |* M|
        +---+
"""


def encounter(*answers):
    state, _ = mapped(LANDING, "Cleric", "Mage")
    state.heroes[0].cubes_placed = 2
    return play(state, task(encounter_check)).say("yes", *answers)


def test_toh_e38_an_encounter_lands_by_the_noisiest_hero_and_takes_the_rooms_colour():
    assert [(one.title, one.room) for one in encounter("west", 1).state.creatures] == [
        ("Goblin", "-1,-1")
    ] * 2


def test_an_encounter_behind_the_start_lands_opposite_on_a_tile_that_leads_to_the_heroes():
    table = encounter("south", 2)
    assert (table.prompt.title, ids(table)) == ("Room at N3", ["east", "south"])
    assert table.say("south").prompt.text == "Needs doorway S. Colour?"


def test_an_encounter_past_the_tables_edge_lands_opposite():
    assert encounter("east", 3, "no").prompt.title == "Room at N1 W3"
