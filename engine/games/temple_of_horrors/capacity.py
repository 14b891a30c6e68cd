"""Putting creatures into rooms, which hold only so many."""

from collections.abc import Sequence

from engine.games.temple_of_horrors.bestiary import (
    full_tokens,
    give_number,
    give_rank,
    pack_name,
    strongest_first,
)
from engine.games.temple_of_horrors.state import Creature, Origin, Rank, Temple
from engine.maps.grid import cell_key, cell_of

FULL = "The room is full"


def no_space(state: Temple, room: str, heroes: int = 1) -> str:
    """A warning, or nothing if that many heroes fit in."""
    return FULL if state.occupied(room) + heroes > state.capacity else ""


def _those_that_fit(state: Temple, room: str, creatures: Sequence[Creature]) -> list[Creature]:
    space = state.capacity - state.occupied(room)
    fitting = []
    for creature in strongest_first(creatures):
        if creature.size <= space:
            space -= creature.size
            fitting.append(creature)
    return fitting


def place(
    state: Temple,
    room: str,
    origin: Origin,
    kind: str,
    ranks: Sequence[Rank],
    boss: tuple[str, str] | None = None,
) -> list[Creature]:
    """A new band: `ranks` of one family, and a Boss by name and Period. Those that do not fit are ignored."""
    band = state.next_serial()

    def newcomer(title: str, period: str, rank: Rank) -> Creature:
        name = f"c{state.next_serial()}"
        return Creature(
            id=name,
            title=title,
            kind=kind,
            period=period,
            rank=rank,
            room=room,
            band=band,
            origin=origin,
            home=room,
        )

    wanted = [newcomer("", "", rank) for rank in ranks] + ([newcomer(*boss, "boss")] if boss else [])
    placed = _those_that_fit(state, room, wanted)
    for creature in placed:
        state.creatures.append(creature)
        if creature.rank == "boss":
            creature.known = False
            give_number(state, creature)
        else:
            give_rank(state, creature, creature.rank)
    if placed:
        state.tokens[room] = state.tokens.get(room, 0) + full_tokens(placed)
    if len(placed) < len(wanted):
        state.note(f"{FULL}: {len(wanted) - len(placed)} are not placed")
    count_crowds(state)
    return placed


def roll_call(creatures: Sequence[Creature]) -> str:
    titles = dict.fromkeys(creature.title for creature in reversed(creatures))
    return (
        " + ".join(pack_name([one for one in creatures if one.title == title]) for title in titles)
        or "nothing"
    )


def enter(state: Temple, pack: Sequence[Creature], room: str) -> list[Creature]:
    """Moves in as many as fit, and returns them. Movement tokens follow once the old room is empty."""
    source = pack[0].room
    entering = _those_that_fit(state, room, pack)
    for creature in entering:
        creature.room = room
    if not state.creatures_in(source):
        state.tokens[room] = state.tokens.get(room, 0) + state.tokens.pop(source, 0)
    state.beside.pop(source, None)
    if len(entering) < len(pack) and not state.dungeon:
        state.beside[source] = room
    count_crowds(state)
    return entering


def _neighbours(state: Temple, room: str) -> list[str]:
    if state.dungeon:
        return [cell_key(cell) for cell in state.dungeon.connected(cell_of(room))]
    return [outside for outside, inside in state.beside.items() if inside == room]


def count_crowds(state: Temple) -> None:
    """In a full room with heroes, +1 HP for each connected room that holds creatures."""
    for room in state.melee_rooms:
        if state.is_full(room):
            bonus = sum(bool(state.creatures_in(other)) for other in _neighbours(state, room))
            for creature in state.creatures_in(room):
                creature.crowd = max(creature.crowd, bonus)


def remove(state: Temple, gone: Sequence[Creature]) -> None:
    for creature in gone:
        creature.numbers.forget(state)
    ids = {creature.id for creature in gone}
    state.creatures = [creature for creature in state.creatures if creature.id not in ids]
    rooms = set(state.pack_rooms)
    state.tokens = {room: count for room, count in state.tokens.items() if room in rooms}
    state.beside = {outside: inside for outside, inside in state.beside.items() if outside in rooms}
    for hero in state.heroes:
        hero.stance.slots = [one for one in hero.stance.slots if one not in ids]
        hero.stance.exposed = [one for one in hero.stance.exposed if one not in ids]


def disband(state: Temple, room: str) -> None:
    """A pack that found nobody leaves, with no reward, and what brought it is undone."""
    pack = state.creatures_in(room)
    remove(state, pack)
    undone = []
    for creature in {creature.band: creature for creature in pack}.values():
        if any(other.band == creature.band for other in state.creatures):
            continue
        if creature.origin == "encounter":
            kind = creature.kind
            state.line[kind] = max(0, state.line.get(kind, 0) - 1)
            undone.append(f"{kind.capitalize()} token off the line")
        elif creature.origin in ("post", "tomb"):
            undone.append(f"Its {creature.origin} is active again")
            if state.dungeon and creature.origin == "post":
                state.dungeon.asleep.append(creature.home)
            elif state.dungeon:
                state.dungeon.tiles[creature.home].used = False
    state.tell(". ".join([f"Remove {pack_name(pack)}", *undone]), verdict="GONE")
