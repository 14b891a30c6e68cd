"""Turn order by Influence, with tile names breaking ties."""

import re
from collections.abc import Sequence
from itertools import groupby

from engine.asking import Rule, choose, order
from engine.games.infinities.decks import TILES, deck_of
from engine.games.infinities.leader import tile_under
from engine.games.infinities.state import Infinities, Player
from engine.games.infinities.steps import step
from engine.games.infinities.switches import Z_FIRST
from engine.kit.cutting_in import pausable
from engine.prompts import Option

# The name that the buttons give a tile says nothing of the one printed on it.
PLACEHOLDER_NAME = re.compile(rf"{TILES.noun} \d+")
LOCK_FIRST = "Then lock tile's die"
"""For a menu at which a throw passes over the Start phase."""


def order_options(state: Infinities, players: Sequence[Player], place: str) -> list[Option]:
    hint = f"Influence, then {'Z-A' if state.switched_on(Z_FIRST.id) else 'A-Z'}"
    return [
        Option(id=one.id, label=f"{one.name} {place}", hint=hint, weight=1 / len(players)) for one in players
    ]


def _as_told(state: Infinities) -> Rule[list[str]]:
    """The players see their tiles, and comparing those is quicker than entering them."""
    ranked = [one for one in state.order if one == state.goes_first]
    text = LOCK_FIRST if state.round else "By starting tile"
    while len(left := [player for player in state.in_order if player.id not in ranked]) > 1:
        key, options = (
            f"order/{state.round}/{len(ranked)}",
            order_options(state, left, "is next" if ranked else "goes first"),
        )
        ranked.append((yield from choose(key, "Turn order", options, text=text, default=left[0].id)))
    return ranked + [player.id for player in left]


def _by_the_map(state: Infinities) -> Rule[list[str]]:
    influence = {}
    for player in state.in_order:
        tile = tile_under(state, player)
        assert tile
        influence[player.id] = yield from deck_of(tile).number(state, tile.name, f"{tile.side}_influence")
    ranked: list[str] = []
    by_influence = sorted(state.in_order, key=lambda player: -influence[player.id])
    for _, tied in groupby(by_influence, key=lambda player: influence[player.id]):
        a_to_z = yield from _alphabetically(state, list(tied))
        ranked += a_to_z[::-1] if state.switched_on(Z_FIRST.id) else a_to_z
    return ranked


def _alphabetically(state: Infinities, tied: list[Player]) -> Rule[list[str]]:
    names = {one.id: tile.name for one in tied if (tile := tile_under(state, one))}
    real = {name.casefold() for name in names.values() if not PLACEHOLDER_NAME.fullmatch(name)}
    if len(real) == len(tied):
        return sorted(names, key=lambda player_id: names[player_id].casefold())
    options = {one.id: one.name for one in tied}
    key = f"tie/{state.round}/{'/'.join(options)}"
    return (yield from order(key, "Tied on Influence", options, text="Order by tile name, A to Z."))


@step
@pausable
def set_turn_order(state: Infinities) -> Rule[None]:
    if len(state.order) > 1:
        state.order = yield from (_by_the_map if state.mapped else _as_told)(state)
        report = state.tell if state.mapped else state.note
        report(f"Turn order: {', '.join(player.name for player in state.in_order)}")
    state.goes_first = None
