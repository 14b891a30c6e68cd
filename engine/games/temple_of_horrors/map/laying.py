"""Laying tiles. Only the sides that the rules leave open are asked, so a misfit cannot be entered."""

from collections.abc import Sequence

from engine.asking import Rule, choose, choose_from, several
from engine.games.temple_of_horrors.bestiary import KIND_BY_COLOUR
from engine.games.temple_of_horrors.decks import MAP_CARDS
from engine.games.temple_of_horrors.map.dungeon import (
    EAST,
    NORTH,
    START,
    WEST,
    Dungeon,
    Tile,
    on_table,
    place_name,
)
from engine.games.temple_of_horrors.state import Temple
from engine.games.temple_of_horrors.steps import step
from engine.maps.grid import SQUARE, cell_key
from engine.maps.search import Routes
from engine.prompts import Cell, Option

ROOM_NAMES = {
    "plain": "No symbol",
    "+1": "+1 movement",
    "+2": "+2 movement",
    "trap": "Trap Room",
    "danger": "Dangerous Room",
    "pool": "Holy Pool",
    "library": "Library",
    "laboratory": "Laboratory",
    "weapons": "Animated Weapons",
    "clue": "Clue Room",
    "tomb": "Tomb Room",
}
COLOUR_OPTIONS = tuple(
    Option(id=colour, label=colour.capitalize(), colour=colour) for colour in KIND_BY_COLOUR
)
_SYMBOL_OPTIONS = tuple(
    Option(id=kind, label=name, weight=3 if kind == "plain" else 1) for kind, name in ROOM_NAMES.items()
)


def side_option(cell: Cell, side: int) -> Option:
    name = SQUARE.directions[side]
    return Option(id=name, label=name.capitalize(), cell=cell, side=side)


def settled_sides(dungeon: Dungeon, cell: Cell) -> dict[int, bool]:
    """Whether each side that meets a tile must be a doorway. A Breach fits either."""
    return {
        side: SQUARE.opposite(side) in tile.doors
        for side, there in SQUARE.around(cell)
        if (tile := dungeon.tile(there)) and not dungeon.edge(cell, side).breach
    }


def _initials(sides: Sequence[int]) -> str:
    return " ".join(SQUARE.directions[side][0].upper() for side in sorted(sides))


def lay_tile(dungeon: Dungeon, cell: Cell, onward: Sequence[int] = ()) -> Rule[Tile]:
    """Creatures need a doorway on one of the `onward` sides."""
    key, title = f"tile/{cell_key(cell)}", f"Room at {place_name(cell)}"
    settled = settled_sides(dungeon, cell)
    if onward and not any(settled.get(side) or dungeon.edge(cell, side).breach for side in onward):
        exit_side = yield from choose_from(
            f"{key}/onward",
            title,
            onward,
            lambda side: side_option(cell, side),
            text="Equally short. Lead on which way?",
        )
        settled[exit_side] = True
    doors = [side for side, is_door in settled.items() if is_door]
    walls = [side for side, is_door in settled.items() if not is_door]
    needs = ", ".join(
        f"{name} {_initials(sides)}" for name, sides in (("doorway", doors), ("wall", walls)) if sides
    )
    colour = yield from choose(
        f"{key}/colour", title, COLOUR_OPTIONS, text=f"Needs {needs}. Colour?" if needs else "Colour?"
    )
    free = [side for side, there in SQUARE.around(cell) if side not in settled and on_table(there)]
    options = [side_option(cell, side) for side in free]
    ticked = yield from several(
        f"{key}/doors", title, options, text="Other doorways?" if doors else "Doorways?"
    )
    kind = yield from choose(f"{key}/kind", title, _SYMBOL_OPTIONS, text="Symbol?")
    doors += [side for side in free if SQUARE.directions[side] in ticked]
    dungeon.tiles[cell_key(cell)] = Tile(doors=sorted(doors), colour=colour, kind=kind)
    return dungeon.tiles[cell_key(cell)]


def retell_tile(dungeon: Dungeon, cell: Cell) -> Rule[None]:
    """Mends a tile that was entered wrongly. Its neighbours fit it on the table, so their sides follow."""
    key, title, tile = (
        f"retell/{cell_key(cell)}",
        f"Room at {place_name(cell)}",
        dungeon.tiles[cell_key(cell)],
    )
    sides = {side: there for side, there in SQUARE.around(cell) if on_table(there)}
    options = [side_option(cell, side) for side in sides]
    before = [option.id for option in options if option.side in tile.doors]
    ticked = yield from several(f"{key}/doors", title, options, text="Doorways?", default=before)
    tile.doors = [side for side in sides if SQUARE.directions[side] in ticked]
    for side in settled_sides(dungeon, cell):
        neighbour, facing = dungeon.tiles[cell_key(sides[side])], {SQUARE.opposite(side)}
        neighbour.doors = sorted(set(neighbour.doors) - facing | (facing if side in tile.doors else set()))
    if cell == START:
        return
    tile.colour = yield from choose(
        f"{key}/colour", title, COLOUR_OPTIONS, text="Colour?", default=tile.colour
    )
    kind = yield from choose(f"{key}/kind", title, _SYMBOL_OPTIONS, text="Symbol?", default=tile.kind)
    tile.kind, tile.used = kind, tile.used and kind == tile.kind


@step
def lay_out_map(state: Temple) -> Rule[None]:
    sides = (NORTH, EAST, WEST)
    options = [side_option(START, side) for side in sides]
    dungeon = state.dungeon = Dungeon(tiles={cell_key(START): Tile(doors=list(sides), kind="start")})
    for hero in state.heroes:
        hero.room = cell_key(START)
    all_open = [option.id for option in options]
    ticked = yield from several(
        "start/doors", "Starting Room", options, fewest=1, text="Doorways?", default=all_open
    )
    dungeon.tiles[cell_key(START)].doors = [side for side in sides if SQUARE.directions[side] in ticked]
    card = yield from MAP_CARDS.pick(state, "map-card", "Which Map card?")
    places = []
    for name in [
        *(f"post{n + 1}" for n in range((yield from MAP_CARDS.number(state, card, "posts")))),
        "treasure",
    ]:
        north = yield from MAP_CARDS.number(state, card, f"{name}_north")
        places.append(cell_key(((yield from MAP_CARDS.number(state, card, f"{name}_east")), -north)))
    dungeon.treasure = places.pop()
    dungeon.posts = [place for place in dict.fromkeys(places) if place != cell_key(START)]
    dungeon.asleep = list(dungeon.posts)


def group_size(dungeon: Dungeon, cell: Cell) -> int:
    """Rooms of one colour that are connected to this one and to each other."""
    colour = dungeon.tiles[cell_key(cell)].colour

    def alike(here: Cell) -> list[Cell]:
        return [there for there in dungeon.connected(here) if dungeon.tiles[cell_key(there)].colour == colour]

    return len(Routes(cell, alike).distance)


def extent(dungeon: Dungeon) -> tuple[int, int]:
    """The rows and columns spanned by the rooms that are connected to the Start."""
    cells = Routes(START, dungeon.connected).distance
    columns = [x for x, _ in cells]
    return 1 - min(y for _, y in cells), 1 + max(columns) - min(columns)
