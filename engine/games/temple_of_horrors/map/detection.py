"""What draws a pack: a hero in sight, else noise, else a hero nearby, else its home."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.games.temple_of_horrors.bestiary import strongest_first
from engine.games.temple_of_horrors.map.dungeon import Dungeon
from engine.games.temple_of_horrors.map.sight import heroes_seen_from
from engine.games.temple_of_horrors.state import Creature, Temple
from engine.maps.grid import SQUARE, cell_key, cell_of
from engine.maps.search import Routes
from engine.prompts import Cell


@dataclass(frozen=True)
class Lead:
    """One of the tied ways to go."""

    step: Cell
    goal: Cell
    reason: str


@dataclass(frozen=True)
class Lure:
    sense: str
    leads: tuple[Lead, ...] = ()

    @property
    def wandering(self) -> bool:
        return self.sense not in ("sight", "hearing")


def routes_anywhere(dungeon: Dungeon, start: Cell) -> Routes[Cell]:
    """No shortest way strays more than a space beyond what is on the table."""
    west, east, north = dungeon.bounds()
    west, east, north = min(west, start[0]) - 1, max(east, start[0]) + 1, min(north, start[1]) - 1
    return Routes(
        start, lambda cell: [(x, y) for x, y in dungeon.prowl(cell) if west <= x <= east and y >= north]
    )


def _leads(routes: Routes[Cell], goals: Iterable[Cell], what: dict[Cell, str]) -> tuple[Lead, ...]:
    leads: dict[Cell, Lead] = {}
    for goal in goals:
        for step in routes.on_the_way(goal):
            leads.setdefault(step, Lead(step, goal, f"{what[goal]} {_bearing(routes.start, goal)}"))
    return tuple(leads.values())


def _bearing(start: Cell, goal: Cell) -> str:
    east, north = goal[0] - start[0], start[1] - goal[1]
    legs = ((north, "north"), (-north, "south"), (east, "east"), (-east, "west"))
    return ", ".join(f"{rooms} {direction}" for rooms, direction in legs if rooms > 0)


def _by_sight(state: Temple, room: str) -> tuple[Lead, ...]:
    seen, (x, y) = heroes_seen_from(state, room), cell_of(room)
    leads = []
    for key in (key for key, distance in seen.items() if distance == min(seen.values())):
        goal = cell_of(key)
        step = x + (goal[0] > x) - (goal[0] < x), y + (goal[1] > y) - (goal[1] < y)
        leads.append(Lead(step, goal, f"sees {state.heroes_in(key)[0].name} {_bearing((x, y), goal)}"))
    return tuple(leads)


def _by_hearing(dungeon: Dungeon, routes: Routes[Cell], perception: int) -> tuple[Lead, ...]:
    noise = {
        cell: tile.noise
        for cell, distance in routes.distance.items()
        if 0 < distance <= perception and (tile := dungeon.tile(cell)) and tile.noise
    }
    nearest = routes.nearest(noise)
    loudest = [cell for cell in nearest if noise[cell] == max(noise[other] for other in nearest)]
    return _leads(routes, loudest, dict.fromkeys(loudest, "hears cubes"))


def _towards_heroes(state: Temple, routes: Routes[Cell]) -> tuple[Lead, ...]:
    heroes = {cell_of(hero.room): f"wanders towards {hero.name}" for hero in state.living}
    return _leads(routes, routes.nearest(heroes), heroes)


def _detect(state: Temple, room: str, perception: int) -> Lure | None:
    assert state.dungeon
    if leads := _by_sight(state, room):
        return Lure("sight", leads)
    routes = Routes(cell_of(room), state.dungeon.prowl, limit=perception + 1)
    if leads := _by_hearing(state.dungeon, routes, perception):
        return Lure("hearing", leads)
    return Lure("wandering", leads) if (leads := _towards_heroes(state, routes)) else None


def lure_of(state: Temple, pack: Sequence[Creature]) -> Lure:
    """A pack that is home, or cannot get there, has no leads."""
    assert state.dungeon
    room = pack[0].room
    if lure := _detect(state, room, max(creature.perception for creature in pack)):
        return lure
    chief = max(strongest_first(pack), key=lambda creature: (not creature.known, creature.base_hp))
    homes = state.dungeon.posts if chief.origin == "encounter" else [chief.home]
    if room in homes or not homes:
        return Lure("home")
    routes = routes_anywhere(state.dungeon, cell_of(room))
    nearest = routes.nearest(map(cell_of, homes))
    why = "heads for the Guard Post" if chief.origin == "encounter" else "heads home"
    return Lure("home", _leads(routes, nearest, dict.fromkeys(nearest, why)))


def sides_towards(dungeon: Dungeon, cell: Cell, goal: Cell) -> list[int]:
    """The sides of an empty space by which a shortest way to `goal` leaves it."""
    steps = routes_anywhere(dungeon, cell).on_the_way(goal)
    return [side for side, there in SQUARE.around(cell) if there in steps]


def sides_towards_heroes(state: Temple, cell: Cell) -> list[int]:
    """The same, for creatures that appear there: towards a hero in sight, or else the nearest."""
    assert state.dungeon
    leads = _by_sight(state, cell_key(cell)) or _towards_heroes(state, routes_anywhere(state.dungeon, cell))
    return [side for side, there in SQUARE.around(cell) if any(lead.step == there for lead in leads)]
