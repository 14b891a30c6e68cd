"""The black segment on the map: each pack moves room by room, looking and listening again in each."""

from collections.abc import Sequence

from engine.asking import Rule, choose_from
from engine.game import task
from engine.games.temple_of_horrors.bestiary import pack_name, pack_speed
from engine.games.temple_of_horrors.capacity import disband, enter
from engine.games.temple_of_horrors.decks import BOSSES
from engine.games.temple_of_horrors.encounters import wake_guard_post
from engine.games.temple_of_horrors.map.detection import Lead, lure_of, sides_towards
from engine.games.temple_of_horrors.map.dungeon import Dungeon, crow_distance
from engine.games.temple_of_horrors.map.laying import lay_tile
from engine.games.temple_of_horrors.menus import which_pack
from engine.games.temple_of_horrors.quests import measure_map
from engine.games.temple_of_horrors.state import Creature, Temple
from engine.games.temple_of_horrors.steps import step
from engine.maps.grid import SQUARE, cell_key, cell_of
from engine.prompts import Cell, Option

BONUS_ROOMS = {"+1": 1, "+2": 2}
# Packs further apart than this cannot get in each other's way within a move, so their order is not asked.
NEAR = 8


def _movers(state: Temple, room: str) -> list[Creature]:
    return [one for one in state.creatures_in(room) if not one.paralysed and not one.moved]


def _read_perception(state: Temple, pack: Sequence[Creature]) -> Rule[None]:
    for boss in (one for one in pack if one.rank == "boss" and not one.perception):
        boss.perception = yield from BOSSES.number(state, boss.title, "perception")


def _stopped_by_barrier(
    state: Temple, dungeon: Dungeon, pack: Sequence[Creature], here: Cell, there: Cell
) -> Rule[bool]:
    side = SQUARE.side_towards(here, there)
    if side is None or not dungeon.edge(here, side).barred:
        return False
    for one in pack:
        if one.rank != "boss" or not (yield from BOSSES.flag(state, one.title, "ignores_barriers")):
            return True
    return False


def _lead_option(here: Cell, lead: Lead) -> Option:
    name = SQUARE.in_words([here, lead.step]).removeprefix("1 ")
    return Option(id=name, label=name.capitalize(), hint=lead.reason.capitalize(), cell=lead.step)


def _prowl(
    state: Temple, dungeon: Dungeon, pack: list[Creature], path: list[Cell], reasons: list[str]
) -> Rule[str]:
    """Extends `path` and `reasons`, and returns what stopped the pack early, if anything did."""
    bonus = 0
    while True:
        here = path[-1]
        dungeon.tiles[cell_key(here)].noise = 0
        lure = lure_of(state, pack)
        for one in pack:
            one.waiting = not lure.leads
        if not lure.leads:
            return "waits"
        if len(path) > (1 if lure.wandering else pack_speed(pack)) + bonus:
            return ""
        options = {lead: _lead_option(here, lead) for lead in lure.leads}
        key, text = f"prowl/{pack[0].id}/{len(path)}", "A tie: the Lead player chooses"
        lead = yield from choose_from(key, pack_name(pack), lure.leads, options.__getitem__, text=text)
        if not reasons or reasons[-1].split()[0] != lead.reason.split()[0]:
            reasons.append(lead.reason)
        if (yield from _stopped_by_barrier(state, dungeon, pack, here, lead.step)):
            return "waits at the Barrier"
        room = cell_key(lead.step)
        if room not in dungeon.tiles:
            onward = sides_towards(dungeon, lead.step, lead.goal)
            yield from lay_tile(dungeon, lead.step, onward)
        residents = state.creatures_in(room)
        entered = enter(state, pack, room)
        if entered:
            if lead.step not in path:
                bonus += BONUS_ROOMS.get(dungeon.tiles[room].kind, 0)
            path.append(lead.step)
            dungeon.tiles[room].noise = 0
        if room in dungeon.asleep and entered:
            state.do_next(task(wake_guard_post, room))
            return "wakes the Guard Post"
        for one in residents:
            one.moved = True
        if len(entered) < len(pack):
            return f"full room: {len(pack) - len(entered)} stay out"
        if heroes := state.heroes_in(room):
            return f"reaches {', '.join(hero.name for hero in heroes)}"
        if residents:
            return f"joins {pack_name(residents)}"


@step
def move_pack(state: Temple, room: str) -> Rule[None]:
    dungeon, pack = state.dungeon, _movers(state, room)
    if not dungeon or not pack or state.heroes_in(room):
        return
    yield from _read_perception(state, pack)
    for one in pack:
        one.moved = True
    path: list[Cell] = [cell_of(room)]
    reasons: list[str] = []
    outcome = yield from _prowl(state, dungeon, pack, path, reasons)
    why = ", then ".join(reasons) or "detects nobody"
    dungeon.path, dungeon.reason = path, "; ".join(filter(None, (f"{pack_name(pack)}: {why}", outcome)))
    working = [line[0].upper() + line[1:] for line in (why, outcome) if line]
    if reasons:
        state.tell(f"{pack_name(pack)}: {SQUARE.in_words(path)}", working=working, tone="warning")
        state.do_next(task(measure_map))
    else:
        state.note(dungeon.reason)


@step
def move_packs(state: Temple, rooms: list[str]) -> Rule[None]:
    """`rooms` are the packs that have spent a Movement token and are yet to move."""
    if not state.dungeon or not (rooms := [room for room in rooms if _movers(state, room)]):
        return
    near = [room for room in rooms if crow_distance(cell_of(room), cell_of(rooms[0])) <= NEAR]
    first = yield from which_pack(state, f"first/{len(rooms)}", "Which moves first?", near)
    state.do_next(task(move_pack, first), task(move_packs, [room for room in rooms if room != first]))


def dismiss_idle_packs(state: Temple) -> None:
    """At the Hour's end, a pack that is still waiting to detect a hero is removed."""
    for room in state.free_packs:
        pack = state.creatures_in(room)
        if all(one.waiting for one in pack) and not lure_of(state, pack).leads:
            disband(state, room)
