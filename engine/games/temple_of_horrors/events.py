"""What an Adventure, a card or the table can bring about outside a hero's action."""

from engine.asking import Rule, choose, number
from engine.game import Interruption, task
from engine.games.temple_of_horrors.capacity import enter, remove
from engine.games.temple_of_horrors.encounters import make_room
from engine.games.temple_of_horrors.endings import declare_result
from engine.games.temple_of_horrors.experience import lower_stat
from engine.games.temple_of_horrors.killing import settle
from engine.games.temple_of_horrors.map.laying import retell_tile
from engine.games.temple_of_horrors.menus import (
    Entry,
    cut_in,
    entry,
    room_option,
    submenu,
    which_hero,
    which_pack,
)
from engine.games.temple_of_horrors.moving import arrive
from engine.games.temple_of_horrors.mustering import place_any
from engine.games.temple_of_horrors.packs import pack_gives_up, pack_reaches_heroes, packs_meet
from engine.games.temple_of_horrors.quests import SIZE_GROUP, complete_quest, measure_map, next_size_quest
from engine.games.temple_of_horrors.rolling.procedure import play_card_on_roll
from engine.games.temple_of_horrors.saves import other_save
from engine.games.temple_of_horrors.state import Temple
from engine.games.temple_of_horrors.steps import step
from engine.maps.grid import cell_key, cell_of
from engine.prompts import Option


def _which_room(state: Temple, key: str) -> Rule[str]:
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
def add_creatures(state: Temple) -> Rule[None]:
    room = (yield from _which_room(state, "new/room")) if state.dungeon else state.new_room()
    yield from place_any(state, room, "adventure")


@step
def remove_creatures(state: Temple) -> Rule[None]:
    if state.pack_rooms:
        remove(
            state,
            state.creatures_in((yield from which_pack(state, "remove", "Remove which?", state.pack_rooms))),
        )


@step
def put_hero(state: Temple) -> Rule[None]:
    hero = yield from which_hero(state, "put/hero", "Move whom?")
    state.do_next(task(arrive, hero.id, (yield from _which_room(state, "put/room")) if state.dungeon else ""))


@step
def put_pack(state: Temple) -> Rule[None]:
    if state.dungeon and state.pack_rooms:
        source = yield from which_pack(state, "put/pack", "Move which?", state.pack_rooms)
        room = yield from _which_room(state, "put/room")
        if room != source and (pack := state.creatures_in(source)):
            enter(state, pack, room)


@step
def correct_tile(state: Temple) -> Rule[None]:
    if state.dungeon:
        newest_first = [room_option(room) for room in reversed(state.dungeon.tiles)]
        room = yield from choose("correct/room", "Correct which tile?", newest_first)
        yield from retell_tile(state.dungeon, cell_of(room))
        state.do_next(task(measure_map))


def _events(state: Temple) -> list[Entry]:
    """Nothing here moves anybody while a melee's blows are being traded."""
    events = [entry("save", "Saving throw", task(other_save))]
    if any(any(hero.tracks.values()) for hero in state.living):
        events.append(entry("lower", "Lower a stat", task(lower_stat)))
    if not state.dungeon and (quest := next_size_quest(state)):
        events.append(entry("size", "Map size quest done", task(complete_quest, SIZE_GROUP, quest)))
    if state.clash:
        return events
    events.append(entry("new", "New creatures", task(add_creatures), weight=0.5))
    if state.dungeon:
        events.append(entry("tile", "Correct a tile", task(correct_tile)))
        events.append(entry("put-hero", "Put a hero elsewhere", task(put_hero)))
        events += [entry("put-pack", "Put a pack elsewhere", task(put_pack))] * bool(state.creatures)
    else:
        events += [entry("put-hero", "Take a hero out", task(put_hero), hint="Of a melee")] * bool(
            state.melee_rooms
        )
        events += [entry("reach", "A pack reaches heroes", task(pack_reaches_heroes))] * bool(
            state.free_packs
        )
        events += [entry("meet", "Two packs meet", task(packs_meet), weight=3)] * (len(state.free_packs) > 1)
        events += [
            entry("give-up", "A pack gives up", task(pack_gives_up), hint="Home, and idle all Hour")
        ] * bool(state.free_packs)
    return events + [entry("remove", "Remove a pack", task(remove_creatures), hint="No reward")] * bool(
        state.creatures
    )


@step
def pick_event(state: Temple) -> Rule[None]:
    ending = entry("result", "Adventure over", task(declare_result), weight=state.hour / 20)
    yield from submenu(state, "events", "What happens?", [ending, *_events(state)])


def events_entry(weight: float) -> Entry:
    return entry("events", "Events or ending...", task(pick_event), weight=weight)


@step
def begin_event(state: Temple, name: str) -> None:
    cut_in(state, *next(one.tasks for one in _events(state) if one.option.id == name), task(settle))


@step
def ask_to_drop_map(state: Temple) -> None:
    cut_in(state, task(drop_map), task(settle))


@step
def drop_map(state: Temple) -> None:
    """Rooms keep their ids, which now only say who stands with whom."""
    if not state.dungeon:
        return
    state.dungeon = None
    state.tell("The map is off. Move the packs yourselves")
    if not state.counted:
        for hero in state.heroes:
            for pool in hero.pools.values():
                pool.stock, pool.reserve, pool.on_map = pool.owned, 0, 0


def interruptions(state: Temple) -> list[Interruption]:
    if not state.initiative or not state.living:
        return []
    offered = []
    if state.roller:
        offered.append(Interruption("card", "Play a card", task(play_card_on_roll, state.roller)))
    offered.append(Interruption("result", "Adventure over", task(declare_result), weight=state.hour / 40))
    if state.menu:
        offered += [
            Interruption(one.option.id, one.option.label, task(begin_event, one.option.id))
            for one in _events(state)
        ]
    if state.dungeon:
        offered.append(Interruption("drop-map", "Drop the map", task(ask_to_drop_map), weight=0.1))
    return offered
