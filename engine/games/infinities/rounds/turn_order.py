"""Turn order by Influence, with tile names breaking ties."""

import re
from itertools import groupby

from engine.asking import Rule, number, order
from engine.games.infinities.decks import TILES, deck_of
from engine.games.infinities.leader import tile_under
from engine.games.infinities.state import Infinities, Player
from engine.games.infinities.steps import step
from engine.games.infinities.switches import Z_FIRST
from engine.kit.cutting_in import pausable

# The name that the buttons give a tile says nothing of the one printed on it.
PLACEHOLDER_NAME = re.compile(rf"{TILES.noun} \d+")


def _influence(state: Infinities, player: Player) -> Rule[int]:
    if tile := tile_under(state, player):
        return (yield from deck_of(tile).number(state, tile.name, f"{tile.side}_influence"))
    key, title = f"influence/{state.round}/{player.id}", f"{player.name}: Influence"
    text = "Of the tile you stand on." if state.round else "Of your tile."
    return (yield from number(key, title, 0, 5, default=player.influence, text=text, typical=(1, 5)))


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
    influence = {}
    for player in state.in_order:
        influence[player.id] = (yield from _influence(state, player)) if len(state.order) > 1 else 0
    ranked: list[str] = []
    by_influence = sorted(state.in_order, key=lambda player: -influence[player.id])
    for _, tied in groupby(by_influence, key=lambda player: influence[player.id]):
        a_to_z = yield from _alphabetically(state, list(tied))
        ranked += a_to_z[::-1] if state.switched_on(Z_FIRST.id) else a_to_z
    state.order = ranked
    if len(ranked) > 1:
        for player in state.in_order:
            player.influence = influence[player.id]
        state.tell("Turn order", working=[f"{at}. {one.name}" for at, one in enumerate(state.in_order, 1)])
