"""Creature movement without the map: the players move the packs, and say what came of it."""

from engine.asking import Rule, choose
from engine.game import task
from engine.games.temple_of_horrors.bestiary import pack_name, pack_speed
from engine.games.temple_of_horrors.capacity import FULL, disband, enter, no_space
from engine.games.temple_of_horrors.menus import Entry, entry, hero_option, menu, which_pack
from engine.games.temple_of_horrors.moving import arrive
from engine.games.temple_of_horrors.mustering import Muster
from engine.games.temple_of_horrors.state import CREATURES_SEGMENT, Hero, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.stock import main_action
from engine.kit.figures import pick_several
from engine.prompts import Option


def move_in(state: Temple, source: str, room: str) -> None:
    pack = [creature for creature in state.creatures_in(source) if not creature.paralysed]
    if pack and len(entered := enter(state, pack, room)) < len(pack):
        bonus = ["Those inside: +1 HP"] if state.heroes_in(room) else []
        state.tell(". ".join([f"{FULL}: {len(pack) - len(entered)} stay outside", *bonus]), tone="warning")


def _reach(state: Temple, source: str) -> Rule[None]:
    # Until a melee shows otherwise, the party is taken to be together.
    melees = state.melee_rooms
    usual = state.heroes_in(state.beside.get(source, melees[0] if melees else "")) or state.living
    heroes = yield from pick_several(
        f"reach/{source}",
        "Who is in that room?",
        state.living,
        hero_option,
        default=usual,
        assume="" if melees else "Not all are there",
    )
    if not melees and 1 < len(heroes) == len(state.living):
        state.tell("They reach everyone")
    room = next((hero.room for hero in heroes if state.in_melee(hero)), None) or state.new_room()
    for hero in heroes:
        if hero.room != room:
            state.put(hero, room)
    move_in(state, source, room)


@step
def pack_reaches_heroes(state: Temple) -> Rule[None]:
    if state.free_packs:
        yield from _reach(state, (yield from which_pack(state, "reach", "Which pack?", state.free_packs)))


@step
def packs_meet(state: Temple) -> Rule[None]:
    if len(state.free_packs) > 1:
        mover = yield from which_pack(state, "meet/mover", "Which pack moved?", state.free_packs)
        others = [room for room in state.free_packs if room != mover]
        move_in(state, mover, (yield from which_pack(state, "meet/room", "Joining which?", others)))


@step
def pack_gives_up(state: Temple) -> Rule[None]:
    if state.free_packs:
        disband(state, (yield from which_pack(state, "give-up", "Which pack leaves?", state.free_packs)))


def hint_for(state: Temple, room: str) -> str:
    pack = state.creatures_in(room)
    hearing = (
        "" if any(one.rank == "boss" for one in pack) else f", hear {max(one.perception for one in pack)}"
    )
    return f"{pack_name(pack)}: move {pack_speed(pack)}{hearing}"


@step
def report_packs(state: Temple, rooms: list[str]) -> Rule[None]:
    """The black segment. `rooms` are the packs that may move."""
    if not (rooms := [room for room in rooms if room in state.free_packs]):
        return
    entries: list[Entry] = [
        entry("none", "No contact", weight=2),
        entry("reach", "They reach heroes", task(pack_reaches_heroes)),
    ]
    if len(state.free_packs) > 1:
        entries.append(entry("meet", "Two packs meet", task(packs_meet), weight=0.5))
    again = task(report_packs, rooms)
    text = "; ".join(hint_for(state, room) for room in rooms)
    near = any(room in state.beside and not state.is_full(state.beside[room]) for room in rooms)
    # A pack that has just been shot at has the shooter in sight.
    near = near or any(one.wounds for room in rooms for one in state.creatures_in(room))
    chosen = yield from menu(
        state,
        again,
        "packs",
        "Creatures move",
        entries,
        text=text,
        default="reach" if near else "none",
        throws=False,
    )
    if chosen.tasks and len(rooms) > 1:
        state.do_next(again)
    state.do_next(*chosen.tasks)


def _from_segment(state: Temple, segment: str) -> None:
    state.segment = state.initiative.index(segment) + 1


def hero_acts_now(state: Temple, hero: Hero) -> None:
    """Free exploring skips the segments; if this action starts a fight, the round goes on from the hero's."""
    state.last_actor = hero.id
    hero.main_used = False
    _from_segment(state, hero.id)


def charger(state: Temple) -> Hero:
    """The likeliest."""
    return max(state.living, key=lambda hero: ("melee" in hero.styles, hero.slots))


def _how_it_starts(state: Temple, key: str, room: str, *more: Option) -> Rule[str]:
    full = no_space(state, room)
    charges = [Option(id=hero.id, label=f"{hero.name} charges", warning=full) for hero in state.living]
    options = [Option(id="reach", label="They reach us", weight=2), *charges, *more]
    # A pack that is already about has its own entry for reaching the party.
    usual, assume = (charger(state).id, "Another hero charges") if room in state.pack_rooms else ("reach", "")
    return choose(key, "How does it start?", options, default=usual, assume=assume, throws=False)


@step
def start_melee(state: Temple, reached: bool = False) -> Rule[None]:
    if state.free_packs:
        room = yield from which_pack(state, "start/pack", "Against which?", state.free_packs)
        who = "reach" if reached else (yield from _how_it_starts(state, "start/who", room))
    else:
        room, muster = state.new_room(), Muster()
        yield from muster.ask_minions(state)
        more = [] if muster.has_chief else [Option(id="chief", label="Add Elite or Leader")]
        if (who := (yield from _how_it_starts(state, "start/who", room, *more))) == "chief":
            yield from muster.ask_chief(state)
            who = yield from _how_it_starts(state, "start/who/again", room)
        muster.place(state, room, "adventure")
    if who == "reach":
        _from_segment(state, CREATURES_SEGMENT)
        others = [other for other in state.free_packs if other != room]
        yield from _reach(state, room)
        state.do_next(task(report_packs, others))
    else:
        hero_acts_now(state, state.hero(who))
        main_action(state, state.hero(who))
        state.do_next(task(arrive, who, room, True))
