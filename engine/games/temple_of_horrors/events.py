"""What an Adventure, a card or the table can bring about outside a hero's action."""

from collections.abc import Iterator

from engine.asking import Rule
from engine.game import task
from engine.games.temple_of_horrors.capacity import remove
from engine.games.temple_of_horrors.endings import declare_result
from engine.games.temple_of_horrors.experience import lower_stat
from engine.games.temple_of_horrors.map.mending import correct_tile, put_pack, which_room
from engine.games.temple_of_horrors.menus import (
    Entry,
    entry,
    submenu,
    which_hero,
    which_pack,
)
from engine.games.temple_of_horrors.moving import arrive
from engine.games.temple_of_horrors.mustering import place_any
from engine.games.temple_of_horrors.packs import pack_gives_up, pack_reaches_heroes, packs_meet
from engine.games.temple_of_horrors.quests import SIZE_GROUP, complete_quest, next_size_quest
from engine.games.temple_of_horrors.saving_throws import other_save
from engine.games.temple_of_horrors.state import Temple
from engine.games.temple_of_horrors.steps import step


@step
def add_creatures(state: Temple) -> Rule[None]:
    room = (yield from which_room(state, "new/room")) if state.dungeon else state.new_room()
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
    state.do_next(task(arrive, hero.id, (yield from which_room(state, "put/room")) if state.dungeon else ""))


def _without_the_map(state: Temple) -> Iterator[Entry]:
    if state.melee_rooms:
        yield entry("put-hero", "Take a hero out", task(put_hero), hint="Of a melee")
    if state.free_packs:
        yield entry("reach", "A pack reaches heroes", task(pack_reaches_heroes))
        if len(state.free_packs) > 1:
            yield entry("meet", "Two packs meet", task(packs_meet), weight=3)
        yield entry("give-up", "A pack gives up", task(pack_gives_up), hint="Home, and idle all Hour")


def _on_the_map(state: Temple) -> Iterator[Entry]:
    yield entry("tile", "Correct a tile", task(correct_tile))
    yield entry("put-hero", "Put a hero elsewhere", task(put_hero))
    if state.creatures:
        yield entry("put-pack", "Put a pack elsewhere", task(put_pack))


def _comings_and_goings(state: Temple) -> Iterator[Entry]:
    yield entry("new", "New creatures", task(add_creatures), weight=0.5)
    yield from _on_the_map(state) if state.dungeon else _without_the_map(state)
    if state.creatures:
        yield entry("remove", "Remove a pack", task(remove_creatures), hint="No reward")


def events(state: Temple) -> Iterator[Entry]:
    """Nothing here moves anybody while a melee's blows are being traded."""
    yield entry("save", "Saving throw", task(other_save))
    if any(any(hero.tracks.values()) for hero in state.living):
        yield entry("lower", "Lower a stat", task(lower_stat))
    if not state.dungeon and (quest := next_size_quest(state)):
        yield entry("size", "Map size quest done", task(complete_quest, SIZE_GROUP, quest))
    if not state.clash:
        yield from _comings_and_goings(state)


@step
def pick_event(state: Temple) -> Rule[None]:
    ending = entry("result", "Adventure over", task(declare_result), weight=state.hour / 20)
    yield from submenu(state, "events", "What happens?", [ending, *events(state)])


def events_entry(weight: float) -> Entry:
    return entry("events", "Events or ending...", task(pick_event), weight=weight)
