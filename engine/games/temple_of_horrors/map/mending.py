"""Putting the map right when it and the table disagree, or dropping it."""

from engine.asking import Rule, choose, number
from engine.game import task
from engine.games.temple_of_horrors.capacity import enter
from engine.games.temple_of_horrors.encounters import make_room
from engine.games.temple_of_horrors.map.laying import retell_tile
from engine.games.temple_of_horrors.menus import (
    room_option,
    which_pack,
)
from engine.games.temple_of_horrors.quests import measure_map
from engine.games.temple_of_horrors.state import Temple
from engine.games.temple_of_horrors.steps import step
from engine.maps.grid import cell_key, cell_of
from engine.prompts import Option


def which_room(state: Temple, key: str) -> Rule[str]:
    """Any face-up room, or any other space by its position."""
    assert state.dungeon
    options = [*map(room_option, state.dungeon.tiles), Option(id="new", label="An empty space...")]
    room = yield from choose(key, "Which room?", options)
    if room == "new":
        north = yield from number(
            f"{key}/north", "Rooms north?", 0, 30, text="From the Start", typical=(0, 4)
        )
        east = yield from number(
            f"{key}/east", "Rooms east?", -30, 30, default=0, text="West is negative", typical=(-3, 3)
        )
        room = cell_key((east, -north))
        yield from make_room(state, room)
    return room


@step
def put_pack(state: Temple) -> Rule[None]:
    if state.dungeon and state.pack_rooms:
        source = yield from which_pack(state, "put/pack", "Move which?", state.pack_rooms)
        room = yield from which_room(state, "put/room")
        if room != source and (pack := state.creatures_in(source)):
            enter(state, pack, room)


@step
def correct_tile(state: Temple) -> Rule[None]:
    if state.dungeon:
        newest_first = [room_option(room) for room in reversed(state.dungeon.tiles)]
        room = yield from choose("correct/room", "Correct which tile?", newest_first)
        yield from retell_tile(state.dungeon, cell_of(room))
        state.do_next(task(measure_map))


@step
def drop_map(state: Temple) -> None:
    """Rooms keep their ids, which now only say who stands with whom."""
    if not state.dungeon:
        return
    state.dungeon = None
    state.tell("The map is off. Move the packs yourselves")
    for hero in state.heroes:
        for element, pool in hero.pools.items():
            if not state.counts(element):
                pool.stock, pool.reserve, pool.on_map = pool.owned, 0, 0
