"""Rooms with a black symbol, which a hero may Search or Activate once, and the Treasure Room."""

from collections.abc import Callable

from engine.asking import Rule, choose
from engine.game import task
from engine.games.temple_of_horrors.bestiary import strongest_first
from engine.games.temple_of_horrors.capacity import no_space
from engine.games.temple_of_horrors.decks import ADVENTURES
from engine.games.temple_of_horrors.encounters import place_guardian, wake_guard_post
from engine.games.temple_of_horrors.map.dungeon import START, crow_distance
from engine.games.temple_of_horrors.map.laying import ROOM_NAMES, group_size
from engine.games.temple_of_horrors.menus import Entry, entry, hero_option, room_option, submenu, which_pack
from engine.games.temple_of_horrors.moving import arrive, cannot_pay, danger_check, trap_check
from engine.games.temple_of_horrors.quests import gain_xp, room_quest
from engine.games.temple_of_horrors.rolling.procedure import roll_for_bands
from engine.games.temple_of_horrors.rolling.scoring import BLACK, ORANGE, RED
from engine.games.temple_of_horrors.state import Hero, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.stock import main_action
from engine.games.temple_of_horrors.treasure import PERIOD_LIMITS, fetch_loot, find_shard, treasure_check
from engine.kit.figures import pick_several
from engine.maps.grid import cell_key, cell_of
from engine.maps.search import Routes

GROUP_BEYOND_PLAYERS = {"clue": 4, "tomb": 1}
TELEPORT_RANGE = 4
WEAPONS_RANGE = 3
_SLAYS = {BLACK: ("leader", "elite", "minion"), RED: ("elite", "minion"), ORANGE: ("minion",)}


def _company(state: Temple, hero: Hero, title: str, among: list[Hero]) -> Rule[list[Hero]]:
    """The hero, and those of `among` who share the room."""
    if state.dungeon:
        return state.heroes_in(hero.room)
    near = [other for other in among if other is not hero and not state.in_melee(other)]
    text = "Who else is in the room?"
    others = yield from pick_several(f"company/{hero.id}", title, near, hero_option, fewest=0, text=text)
    return [hero, *others]


def _pool(state: Temple, hero: Hero) -> Rule[None]:
    bathers = yield from _company(
        state, hero, "Holy Pool", [one for one in state.living if one.hp < one.max_hp]
    )
    state.tell(", ".join(str(one.health.heal(one.max_hp)) for one in bathers), verdict="HEALED", tone="good")


def _library(state: Temple, hero: Hero) -> None:
    state.do_next(task(find_shard, [one.id for one in state.heroes_in(hero.room)] or [hero.id]))


def teleport_targets(state: Temple, room: str) -> list[str]:
    assert state.dungeon
    return [
        key
        for key, tile in state.dungeon.tiles.items()
        if key not in (room, cell_key(START))
        and (tile.kind == "laboratory" or crow_distance(cell_of(room), cell_of(key)) <= TELEPORT_RANGE)
    ]


def _laboratory(state: Temple, hero: Hero) -> Rule[None]:
    if state.dungeon:
        travellers = state.heroes_in(hero.room)
        options = [
            room_option(room, no_space(state, room, len(travellers)))
            for room in teleport_targets(state, hero.room)
        ]
        if options:
            room = yield from choose(f"teleport/{hero.id}", "Teleport to?", options)
            state.do_next(*(task(arrive, one.id, room) for one in travellers))
        else:
            state.tell("There is no room to teleport to")
    else:
        state.tell(
            "All here go up to 4 rooms, or to a Laboratory", verdict="TELEPORT", working=["Not to the Start"]
        )


def _weapons(state: Temple, hero: Hero) -> Rule[None]:
    rooms = [room for room in state.pack_rooms if any(one.rank != "boss" for one in state.creatures_in(room))]
    if state.dungeon:
        near = Routes(cell_of(hero.room), state.dungeon.connected, limit=WEAPONS_RANGE).distance
        rooms = [room for room in rooms if cell_of(room) in near]
    if not rooms:
        state.tell(f"No Minion or Leader within {WEAPONS_RANGE} rooms")
        return
    room = yield from which_pack(state, f"weapons/{hero.id}", "Which, within 3?", rooms)
    prey = strongest_first(one for one in state.creatures_in(room) if one.rank != "boss")
    counts = yield from roll_for_bands(state, hero, f"weapons/{hero.id}/roll", "Animated Weapons", len(prey))
    slain = []
    for band, ranks in _SLAYS.items():
        for victim in [one for one in prey if one.rank in ranks and one.hp][: counts[band]]:
            victim.health.hurt(victim.hp)
            victim.met(hero)
            slain.append(victim.name)
    state.tell(", ".join(slain) or "Nothing falls", verdict=f"{len(slain)} KILLED")


def _clue(state: Temple, hero: Hero) -> Rule[None]:
    rewards = {"clue": "Draw a Clue card", "xp": "Gain 1 XP"}
    uses_clues = yield from ADVENTURES.flag(state, state.adventure, "clues")
    if uses_clues and (yield from choose(f"clue/{hero.id}", "Clue Room", rewards)) == "clue":
        state.clues += 1
    else:
        state.tell(f"Clue Room: {gain_xp(state, 1)}", verdict="+1 XP", tone="good")


def _tomb(state: Temple, hero: Hero) -> Rule[None]:
    company = yield from _company(state, hero, "Tomb Room", state.living)
    room = hero.room or state.new_room()
    for one in company:
        one.room = room
    yield from place_guardian(state, room, "tomb")


ACTIVATIONS: dict[str, Callable[[Temple, Hero], Rule[None] | None]] = {
    "pool": _pool,
    "library": _library,
    "laboratory": _laboratory,
    "weapons": _weapons,
    "clue": _clue,
    "tomb": _tomb,
}


def _use_room(state: Temple, hero: Hero) -> None:
    main_action(state, hero)
    if state.dungeon:
        state.dungeon.tiles[hero.room].used = True
    state.note("Place a Deactivated token in the room")


@step
def activate_room(state: Temple, hero_id: str, kind: str) -> Rule[None]:
    hero = state.hero(hero_id)
    _use_room(state, hero)
    state.do_next(task(room_quest, kind))
    yield from ACTIVATIONS[kind](state, hero) or ()


@step
def search_room(state: Temple, hero_id: str) -> None:
    _use_room(state, state.hero(hero_id))
    state.do_next(task(treasure_check, "Search", [hero_id]))


@step
def open_treasure_room(state: Temple, hero_id: str) -> None:
    hero = state.hero(hero_id)
    main_action(state, hero)
    if state.dungeon:
        state.dungeon.treasure = None
    state.note("Flip the Treasure token")
    state.do_next(task(treasure_check, "Treasure Room", [hero.id], PERIOD_LIMITS[state.period]))


def _group_needed(state: Temple, kind: str) -> int:
    return state.players + GROUP_BEYOND_PLAYERS[kind] if kind in GROUP_BEYOND_PLAYERS else 0


def mapped_room_entries(state: Temple, hero: Hero) -> list[Entry]:
    assert state.dungeon
    tile, cost, entries = state.dungeon.tiles[hero.room], cannot_pay(state, hero, "action"), []
    if tile.kind in ACTIVATIONS and not tile.used:
        needed = _group_needed(state, tile.kind)
        size = group_size(state.dungeon, cell_of(hero.room)) if needed else 0
        warning = cost or (f"Group of {size}; needs {needed}" if size < needed else "")
        entries += [
            entry(
                "activate",
                f"Use {ROOM_NAMES[tile.kind]}",
                task(activate_room, hero.id, tile.kind),
                warning=warning,
                weight=4,
            ),
            entry("search", "Search", task(search_room, hero.id), warning=cost),
        ]
    if hero.room == state.dungeon.treasure:
        entries.append(
            entry("treasure", "Take the Treasure", task(open_treasure_room, hero.id), warning=cost, weight=4)
        )
    return entries


@step
def name_room(state: Temple, hero_id: str) -> Rule[None]:
    """Without the map: the players say what the hero has come upon."""
    hero = state.hero(hero_id)
    cost = cannot_pay(state, hero, "action")
    entries = [
        entry("treasure", "Treasure Room", task(open_treasure_room, hero.id), warning=cost),
        entry("trap", "Trap Room", task(trap_check, hero.id)),
        entry("danger", "Dangerous Room", task(danger_check, hero.id)),
        entry("search", "Search", task(search_room, hero.id), hint="Any black symbol", warning=cost),
        entry(
            "post",
            "Woke a Guard Post",
            task(wake_guard_post),
            hint="A hero is next to it, even diagonally",
            weight=0.4,
        ),
    ]
    for kind in ACTIVATIONS:
        hint = f"In a group of {needed}+" if (needed := _group_needed(state, kind)) else ""
        weight = 0.4 if kind == "tomb" else 1
        entries.append(
            entry(
                kind,
                ROOM_NAMES[kind],
                task(activate_room, hero.id, kind),
                hint=hint,
                warning=cost,
                weight=weight,
            )
        )
    left = {loot.room: loot.source for loot in state.loot if not state.creatures_in(loot.room)}
    entries += [
        entry(room, f"{source} loot", task(fetch_loot, room), weight=4) for room, source in left.items()
    ]
    yield from submenu(state, f"room/{hero.id}", f"{hero.name}'s room", entries)
