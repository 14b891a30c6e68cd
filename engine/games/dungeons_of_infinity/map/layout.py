"""Which tiles join which. Places are cell keys, with the Starting Tile at the origin."""

from collections.abc import Iterator, Sequence

from engine.games.dungeons_of_infinity.state import Doorway, Dungeon
from engine.maps.grid import SQUARE, cell_key, cell_of
from engine.maps.search import Routes

NORTH, EAST, SOUTH, WEST = SQUARE.sides


def beyond(place: str, side: int) -> str:
    return cell_key(SQUARE.step(cell_of(place), side))


def edge(place: str, other: str) -> str:
    return "|".join(sorted((place, other)))


def token_on(state: Dungeon, place: str, side: int) -> Doorway | None:
    return state.doorways.get(edge(place, beyond(place, side)))


def joined(state: Dungeon, place: str, side: int) -> bool:
    """Both tiles have a doorway in the shared wall."""
    other = state.tiles.get(beyond(place, side))
    return other is not None and side in state.tiles[place].doors and SQUARE.opposite(side) in other.doors


def is_open_ground(state: Dungeon, place: str) -> bool:
    """No tile lies there, and one may: nothing goes south of the Starting Tile."""
    return place not in state.tiles and cell_of(place)[1] <= 0


def unexplored(state: Dungeon, place: str) -> list[int]:
    return [side for side in state.tiles[place].doors if is_open_ground(state, beyond(place, side))]


def neighbours(state: Dungeon, place: str) -> Iterator[str]:
    """The adjacent tiles that no Doorway Token cuts off."""
    for side in state.tiles[place].doors:
        if joined(state, place, side) and not token_on(state, place, side):
            yield beyond(place, side)


def would_close(state: Dungeon, place: str, doors: Sequence[int]) -> bool:
    """Whether a tile with these doorways would leave nowhere to explore."""
    if any(is_open_ground(state, beyond(place, side)) for side in doors):
        return False
    return not any(
        beyond(other, side) != place
        and not ((token := token_on(state, other, side)) and token.kind == "wall")
        for other in state.tiles
        for side in unexplored(state, other)
    )


def line(state: Dungeon, place: str, side: int, length: int) -> list[str]:
    """The tiles straight ahead, as far as the first wall or Doorway Token."""
    tiles = [place]
    while len(tiles) <= length and joined(state, tiles[-1], side) and not token_on(state, tiles[-1], side):
        tiles.append(beyond(tiles[-1], side))
    return tiles[1:]


def within(state: Dungeon, place: str, tile_range: int) -> list[str]:
    return list(Routes(place, lambda here: neighbours(state, here), limit=tile_range).distance)


def in_sight(state: Dungeon, place: str, tile_range: int) -> list[str]:
    """Straight lines, which a hero or an enemy in a tile between cuts short."""
    seen = [place]
    for side in SQUARE.sides:
        for there in line(state, place, side, tile_range):
            seen.append(there)
            if state.formations_at(there) or any(hero.place == there for hero in state.heroes):
                break
    return seen


def other_teleporter(state: Dungeon, place: str) -> str | None:
    if state.tiles[place].kind != "teleporter":
        return None
    return next((at for at, tile in state.tiles.items() if tile.kind == "teleporter" and at != place), None)


def hazard_at(state: Dungeon, place: str) -> str:
    """Ice covers a Chasm or a Flood."""
    hazard = state.tiles[place].hazard
    return "" if hazard != "lava" and place in state.ice_path else hazard


def refuges(state: Dungeon, place: str) -> list[str]:
    """The nearest tiles to which an Exhausted hero may fall back."""
    routes = Routes(place, lambda here: neighbours(state, here))
    return routes.nearest(
        there
        for there in routes.distance
        if there != place
        and not (state.formations_at(there) or state.tiles[there].rope or hazard_at(state, there))
    )
