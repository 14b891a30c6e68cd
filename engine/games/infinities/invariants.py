"""What holds at every prompt."""

from engine.games.infinities.leader import BASE_LIMIT, TOKENS, tiles_held
from engine.games.infinities.modes.skirmish import SHUFFLED_CARDS
from engine.games.infinities.state import MAX_TRIGGERS, WORLDS, Infinities

DICE = 4


def check(state: Infinities) -> None:
    assert sorted(state.order) == [player.id for player in state.players if not player.defeated]
    for player in state.players:
        held = tiles_held(state, player)
        assert 0 <= player.triggers <= MAX_TRIGGERS
        assert len(player.dice) <= DICE
        assert max(len(player.group), len(player.timeline)) <= BASE_LIMIT + 1
        assert held.total() <= TOKENS and min(held.values(), default=0) >= 0
        assert not player.defeated or not (player.dice or player.group or player.at or held.total())
        if state.round and not player.defeated:
            assert (player.at in state.tiles) == state.mapped
    standees = [player.at for player in state.players if player.at]
    assert len(set(standees)) == len(standees)
    if skirmish := state.skirmish:
        assert len(skirmish.cards) + skirmish.pile <= len(WORLDS) + SHUFFLED_CARDS
        assert all(claimant in state.order for card in skirmish.cards for claimant in card.claims.values())
