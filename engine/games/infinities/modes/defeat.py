"""Leaving the game, by conceding or by missing a tie-break."""

from engine.games.infinities.state import Infinities, Player
from engine.games.infinities.units import remove_unit


def defeat(state: Infinities, player: Player) -> None:
    """All of the player's cards, tokens and dice leave the table, and so does the standee."""
    for unit in player.group:
        remove_unit(state, player, unit)
    player.numbers.forget(state)
    player.defeated, player.at = True, None
    player.dice, player.timeline, player.held = [], [], {}
    state.order.remove(player.id)
    for tile in state.tiles.values():
        if tile.owner == player.id:
            tile.owner = None
    for card in state.skirmish.cards if state.skirmish else []:
        card.claims = {box: claimant for box, claimant in card.claims.items() if claimant != player.id}
    state.agenda = [pending for pending in state.agenda if pending.args[:1] != (player.id,)]
    state.tell(f"{player.name} is defeated: remove all their pieces", tone="bad")
