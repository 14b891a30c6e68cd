"""Walls, reach and legal moves. Nothing here asks or changes anything."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.games.infinities.decks import TYPE_LABELS
from engine.games.infinities.leader import has_event, reach_limit, type_of
from engine.games.infinities.state import Infinities, Player
from engine.maps.grid import HEX, cell_key, cell_of
from engine.maps.search import Routes
from engine.prompts import Option

ORIGIN = "0,0"
SIDE_NAMES = ("N", "NE", "SE", "S", "SW", "NW")


def around(key: str) -> list[tuple[int, str]]:
    return [(side, cell_key(cell)) for side, cell in HEX.around(cell_of(key))]


def walled(state: Infinities, key: str, side: int, beyond: str) -> bool:
    """A wall on either tile's edge closes it."""
    there = state.tiles.get(beyond)
    return side in state.tiles[key].walls or (there is not None and HEX.opposite(side) in there.walls)


def occupied(state: Infinities) -> set[str]:
    return {player.at for player in state.players if player.at}


def empty_spaces(state: Infinities) -> list[str]:
    beside = (beyond for key in state.tiles for _, beyond in around(key))
    return [key for key in dict.fromkeys(beside) if key not in state.tiles]


def stacks_open_to(state: Infinities, player: Player) -> list[str]:
    """Discovery draws from the current tile's world, or from either on the Rift."""
    world = state.tiles[player.at].world if player.at else ""
    return [one for one, left in state.stacks.items() if left and world in ("", one)]


def reach(state: Infinities, player: Player) -> Routes[str]:
    """Walls and empty spaces break the path; standees do not."""
    assert player.at
    through_walls = has_event(state, player, "power")

    def exits(key: str) -> list[str]:
        return [
            beyond
            for side, beyond in around(key)
            if beyond in state.tiles and (through_walls or not walled(state, key, side, beyond))
        ]

    return Routes(player.at, exits, limit=reach_limit(state, player))


def spaces_in_reach(state: Infinities, player: Player) -> dict[str, list[int]]:
    """Each empty space in reach, with the sides of which a new tile there must leave one open."""
    through_walls, most = has_event(state, player, "power"), reach_limit(state, player)
    spaces: dict[str, list[int]] = {}
    for key, distance in reach(state, player).distance.items():
        for side, beyond in around(key):
            if distance < most and beyond not in state.tiles:
                if through_walls:
                    spaces[beyond] = []
                elif side not in state.tiles[key].walls:
                    spaces.setdefault(beyond, []).append(HEX.opposite(side))
    return spaces


def out_of_reach(state: Infinities, player: Player) -> str:
    return f"Beyond reach {reach_limit(state, player)}"


def reach_warning(state: Infinities, player: Player, target: Player) -> str:
    if player.at and target.at and target.at not in reach(state, player).distance:
        return out_of_reach(state, player)
    return ""


@dataclass(frozen=True)
class Exit:
    key: str
    side: int
    blocked: bool
    """By a wall that this standee does not bypass."""


def exits(state: Infinities, player: Player) -> list[Exit]:
    """The neighbouring spaces with no standee, and with a tile or one to discover."""
    assert player.at
    taken, can_discover = occupied(state), bool(stacks_open_to(state, player))
    through_walls = has_event(state, player, "power")
    return [
        Exit(beyond, side, not through_walls and walled(state, player.at, side, beyond))
        for side, beyond in around(player.at)
        if beyond not in taken and (beyond in state.tiles or can_discover)
    ]


def warp_targets(state: Infinities, player: Player) -> list[str]:
    """Where the Agility event leads."""
    if not has_event(state, player, "agility"):
        return []
    taken = occupied(state)
    return [key for key in reach(state, player).distance if key not in taken]


def bearing(start: str, goal: str) -> str:
    """As the crow flies, in few letters: "2 N 1 NE"."""
    here, there = cell_of(start), cell_of(goal)
    legs = [0] * len(SIDE_NAMES)

    def distance(side: int) -> int:
        x, y = (end - now for end, now in zip(there, HEX.step(here, side), strict=True))
        return abs(x) + abs(y) + abs(x + y)

    while here != there:
        side = min(HEX.sides, key=distance)
        legs[side] += 1
        here = HEX.step(here, side)
    return " ".join(f"{count} {SIDE_NAMES[side]}" for side, count in enumerate(legs) if count) or "here"


def tile_option(state: Infinities, key: str, seen_from: str | None = None, warning: str = "") -> Option:
    where = bearing(seen_from, key) if seen_from else f"{bearing(ORIGIN, key)} of centre"
    if tile := state.tiles.get(key):
        label, hint = tile.name, f"{TYPE_LABELS[type_of(state, tile)]}, {where}"
    else:
        label, hint = where, "Empty space"
    return Option(id=key, label=label, hint=hint, cell=cell_of(key), warning=warning)


def in_reach(state: Infinities, player: Player, keys: Iterable[str]) -> list[Option]:
    """Those in reach come first. The rest carry a warning, since a card may say "anywhere"."""
    near = {*reach(state, player).distance, *spaces_in_reach(state, player)}
    warning = out_of_reach(state, player)
    options = [tile_option(state, key, player.at, "" if key in near else warning) for key in keys]
    return sorted(options, key=lambda option: bool(option.warning))
