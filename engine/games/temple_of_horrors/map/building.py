"""Changing the map: Halls, Breaches, Barriers and Illusory Walls."""

from collections.abc import Callable

from engine.asking import Rule, choose, choose_from
from engine.game import task
from engine.games.temple_of_horrors.cards.shopping import pay_coins
from engine.games.temple_of_horrors.map.dungeon import START, Dungeon, Edge, edge_key, on_table, place_name
from engine.games.temple_of_horrors.map.laying import COLOUR_OPTIONS, side_option
from engine.games.temple_of_horrors.map.sight import hall_cells, rooms_in_range
from engine.games.temple_of_horrors.menus import Entry, entry, submenu
from engine.games.temple_of_horrors.moving import cannot_pay
from engine.games.temple_of_horrors.quests import measure_map
from engine.games.temple_of_horrors.state import Hero, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.stock import MANA, lacking, main_action, to_reserve
from engine.maps.grid import SQUARE, cell_key, cell_of
from engine.prompts import Cell, Option

HALLS = 4
CUBES_TO_BREACH = 3
_CORNERS = {"North-west": (-1, -1), "North-east": (0, -1), "South-west": (-1, 0), "South-east": (0, 0)}


def hall_sites(dungeon: Dungeon, room: str) -> dict[str, Cell]:
    """The 2x2 blocks around a room that a Hall can cover, by the corner of the room that they meet at."""
    x, y = cell_of(room)
    sites = {name: (x + east, y + south) for name, (east, south) in _CORNERS.items()}
    return {
        name: corner
        for name, corner in sites.items()
        if all(
            cell != START and (tile := dungeon.tile(cell)) and not tile.hall for cell in hall_cells(corner)
        )
    }


@step
def find_passage(state: Temple, hero_id: str) -> Rule[None]:
    hero, dungeon = state.hero(hero_id), state.dungeon
    if not dungeon or not (sites := hall_sites(dungeon, hero.room)):
        return
    name = yield from choose_from(
        f"hall/{hero.id}", "On which corner?", list(sites), lambda name: Option(id=name, label=name)
    )
    colour = yield from choose(f"hall/{hero.id}/colour", "Hall colour?", COLOUR_OPTIONS)
    main_action(state, hero)
    cells = hall_cells(sites[name])
    for cell in cells:
        tile = dungeon.tiles[cell_key(cell)]
        tile.hall, tile.colour = cell_key(sites[name]), colour
        for side in (side for side, there in SQUARE.around(cell) if there in cells):
            dungeon.edges.pop(edge_key(cell, side), None)
    state.tell(f"Four rooms become one {colour} Hall", working=["Clear its inner walls"])


def _sides(dungeon: Dungeon, room: str, work: str) -> list[int]:
    """Where each kind of work can be done."""
    cell = cell_of(room)
    tests: dict[str, Callable[[int, Edge], bool]] = {
        "breach": lambda side, edge: not dungeon.joined(cell, side) and on_table(SQUARE.step(cell, side)),
        "barrier": lambda side, edge: dungeon.joined(cell, side) and not edge.barrier and not edge.illusion,
        "illusion": lambda side, edge: dungeon.joined(cell, side) and not edge.illusion,
        "unbar": lambda side, edge: edge.barred,
        "dispel": lambda side, edge: edge.illusion,
    }
    return [side for side in SQUARE.sides if tests[work](side, dungeon.edge(cell, side))]


def _which_edge(dungeon: Dungeon, hero: Hero, work: str) -> Rule[Edge]:
    cell, sides = cell_of(hero.room), _sides(dungeon, hero.room, work)
    side = yield from choose_from(
        f"{work}/{hero.id}", "Which side?", sides, lambda side: side_option(cell, side)
    )
    return dungeon.build_on(cell, side)


@step
def dig_breach(state: Temple, hero_id: str) -> Rule[None]:
    hero = state.hero(hero_id)
    if not state.dungeon:
        return
    edge = yield from _which_edge(state.dungeon, hero, "breach")
    main_action(state, hero)
    edge.dug += 1
    edge.breach = edge.dug >= CUBES_TO_BREACH
    state.tell(
        "Flip the Breach: it is open" if edge.breach else f"Breach: {edge.dug} of {CUBES_TO_BREACH} cubes"
    )
    state.do_next(task(measure_map))


@step
def buy_tile(state: Temple, hero_id: str, work: str, price: int) -> Rule[None]:
    hero, dungeon = state.hero(hero_id), state.dungeon
    if not dungeon:
        return
    edge = yield from _which_edge(dungeon, hero, work)
    if not (
        yield from pay_coins(
            state, hero, "an Illusory Wall" if work == "illusion" else f"a {work.capitalize()}", price
        )
    ):
        return
    dungeon.sold = list(dict.fromkeys([*dungeon.sold, work]))
    if work == "breach":
        edge.breach = True
        state.do_next(task(measure_map))
    elif work == "barrier":
        edge.barrier = price
    else:
        edge.seen_by = [one.id for one in state.living if hero.room in rooms_in_range(dungeon, one.room)]
        edge.illusion = True


@step
def clear_doorway(state: Temple, hero_id: str, work: str) -> Rule[None]:
    hero = state.hero(hero_id)
    if not state.dungeon:
        return
    edge = yield from _which_edge(state.dungeon, hero, work)
    if work == "dispel":
        edge.illusion = False
    else:
        state.tell("The Barrier is removed", working=[f"{edge.barrier} Mana to reserve"])
        to_reserve(state, hero, MANA, edge.barrier)
        edge.barrier = 0


@step
def build(state: Temple, hero_id: str) -> Rule[None]:
    hero, dungeon = state.hero(hero_id), state.dungeon
    if not dungeon:
        return
    cost, cell = cannot_pay(state, hero, "action"), cell_of(hero.room)
    entries: list[Entry] = []
    if bars := [dungeon.edge(cell, side).barrier for side in _sides(dungeon, hero.room, "unbar")]:
        warning = lacking(state, hero, MANA, min(bars))
        entries.append(
            entry(
                "unbar", "Remove a Barrier", task(clear_doorway, hero.id, "unbar"), warning=warning, weight=4
            )
        )
    if _sides(dungeon, hero.room, "dispel"):
        entries.append(
            entry("dispel", "Remove Illusory Wall", task(clear_doorway, hero.id, "dispel"), weight=4)
        )
    for name, label, work, price in (
        ("barrier", "Barrier: 1 coin", "barrier", 1),
        ("barrier-2", "Barrier 2: 2 coins", "barrier", 2),
        ("illusion", "Illusory Wall: 1 coin", "illusion", 1),
        ("breach", "Breach: 1 coin", "breach", 1),
    ):
        if _sides(dungeon, hero.room, work):
            warning = "Sold until the refresh" if work in dungeon.sold else ""
            entries.append(entry(name, label, task(buy_tile, hero.id, work, price), warning=warning))
    if _sides(dungeon, hero.room, "breach"):
        entries.append(
            entry("dig", "Dig a Breach", task(dig_breach, hero.id), hint="1 of 3 Action cubes", warning=cost)
        )
    if hall_sites(dungeon, hero.room):
        halls = {tile.hall for tile in dungeon.tiles.values() if tile.hall}
        none_left = "No Hall tile is left" if len(halls) >= HALLS else ""
        entries.append(
            entry(
                "hall",
                "Find secret passage",
                task(find_passage, hero.id),
                warning=cost or none_left,
                weight=8,
            )
        )
    yield from submenu(state, f"build/{hero.id}", f"Walls at {place_name(cell)}", entries)


def weather_edges(state: Temple, dungeon: Dungeon) -> None:
    """The Hour's end: creatures wear Barriers down, illusions fade, and all cubes leave the map."""
    changes = []
    for key, edge in dungeon.edges.items():
        rooms = key.split("/")
        if edge.barrier and any(map(state.creatures_in, rooms)):
            edge.barrier -= 1
            changes.append(
                f"{'Flip' if edge.barrier else 'Remove'} the Barrier at {place_name(cell_of(rooms[0]))}"
            )
        if edge.illusion:
            changes.append("Remove the Illusory Wall")
        edge.illusion, edge.seen_by, edge.dug = False, [], 0
    dungeon.edges = {key: edge for key, edge in dungeon.edges.items() if edge != Edge()}
    for tile in dungeon.tiles.values():
        tile.noise = 0
    if changes:
        state.tell(". ".join(changes))
