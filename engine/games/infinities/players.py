"""Picking a player, and guessing who acts next."""

from collections.abc import Sequence

from engine.asking import Rule, choose
from engine.games.infinities.decks import WHOM
from engine.games.infinities.state import Infinities, Player
from engine.kit.effects import Line
from engine.kit.figures import pick
from engine.prompts import Option


def player_option(player: Player) -> Option:
    return Option(id=player.id, label=player.name)


def choose_player(
    state: Infinities, key: str, title: str, among: Sequence[Player] = (), default: str | None = None
) -> Rule[Player]:
    default = default or state.actor or state.last_actor
    return pick(state, key, title, among or state.in_order, player_option, default=default)


def concerned(state: Infinities, key: str, title: str, player_id: str, line: Line) -> Rule[Player]:
    """Whom a card's effect is for."""
    if line.deck and (yield from line.says(state, "whom", choose(key, "It is for", WHOM))) == "self":
        return state.player(player_id)
    return (yield from choose_player(state, key, title, default=player_id))


def has_just_empowered(state: Infinities) -> bool:
    return state.habits.get("table") == "empower"


def to_act(state: Infinities) -> Player:
    """Untracked, it is a guess: whoever follows the last player to call on the device."""
    if state.last_actor not in state.order:
        return state.in_order[0]
    at = state.order.index(str(state.last_actor))
    still = state.tracking or state.actor or has_just_empowered(state)
    return state.in_order[at if still else (at + 1) % len(state.order)]
