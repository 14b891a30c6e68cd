"""Standees on the map, one space at a time, since each can bring a discovery and a token."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.asking import Rule, choose
from engine.games.infinities.decks import deck_of
from engine.games.infinities.leader import has_event
from engine.games.infinities.map.geometry import (
    SIDE_NAMES,
    Exit,
    empty_spaces,
    exits,
    in_reach,
    occupied,
    spaces_in_reach,
    stacks_open_to,
    tile_option,
    warp_targets,
)
from engine.games.infinities.map.tiles import discover
from engine.games.infinities.state import Infinities, Player
from engine.maps.grid import HEX, cell_of
from engine.prompts import Option


@dataclass(frozen=True)
class Arrival:
    spot: str
    how: str = "entry"
    ends_move: bool = False


def _exit_option(state: Infinities, way: Exit, half_move: bool) -> Option:
    tile = state.tiles.get(way.key)
    return Option(
        id=way.key,
        label=f"{SIDE_NAMES[way.side]}: {tile.name if tile else 'discover'}",
        hint="Half move: ends here" if way.blocked and half_move else "",
        warning="A wall is in the way" if way.blocked and not half_move else "",
        cell=cell_of(way.key),
    )


def _enter(state: Infinities, player: Player, key: str, ways_in: Sequence[int], why: str) -> Rule[None]:
    assert player.at
    if tile := state.tiles.get(key):
        yield from deck_of(tile).word(state, tile.name, f"{tile.side}_type")
    else:
        yield from discover(state, player, key, ways_in)
    if not state.path or state.path[-1] != cell_of(player.at):
        state.path = [cell_of(player.at)]
    state.path.append(cell_of(key))
    player.at = key
    state.reason = f"{player.name}: {HEX.in_words(state.path)}{why}"


def step_on_map(state: Infinities, player: Player, key: str, text: str, half: bool) -> Rule[Arrival | None]:
    """`half` is whether a half move is still possible. Returns None if the player stops."""

    def options() -> list[Option]:
        ways = sorted(exits(state, player), key=lambda way: way.blocked)
        offered = [_exit_option(state, way, half) for way in ways]
        if warp_targets(state, player):
            offered.append(Option(id="warp", label="Warp in reach", hint="Agility event"))
        return [*offered, Option(id="stop", label="Stop here", weight=0.3)]

    chosen = yield from choose(key, f"{player.name} moves", options, text=text)
    if chosen == "stop":
        return None
    if chosen == "warp":
        targets = [tile_option(state, target, player.at) for target in warp_targets(state, player)]
        goal = yield from choose(f"{key}/warp", "Warp where?", targets)
        yield from _enter(state, player, goal, (), ", by the Agility event")
        return Arrival(goal, "warp")
    way = next(way for way in exits(state, player) if way.key == chosen)
    any_way = way.blocked or has_event(state, player, "power")
    why = ", through a wall" if way.blocked else ""
    yield from _enter(state, player, chosen, () if any_way else [HEX.opposite(way.side)], why)
    return Arrival(chosen, ends_move=way.blocked and half)


def warp_on_map(state: Infinities, player: Player, by: Player) -> Rule[Arrival | None]:
    """A card's warp, measured from whoever played it. It can lead to an empty space."""
    taken = occupied(state)
    goals = [key for key in state.tiles if key not in taken]
    goals += empty_spaces(state) if stacks_open_to(state, player) else []
    if not goals:
        state.tell("Nowhere to warp to", tone="warning")
        return None
    goal = yield from choose(f"warp/{player.id}", f"{player.name} warps to", in_reach(state, by, goals))
    yield from _enter(state, player, goal, spaces_in_reach(state, by).get(goal, []), ", by a warp")
    return Arrival(goal)
