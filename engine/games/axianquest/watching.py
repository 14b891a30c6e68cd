"""Drops the open question when an adjustment or an interruption makes it pointless."""

from typing import TypeVar

from engine.asking import Rule
from engine.games.axianquest.state import Quest
from engine.state import Task

T = TypeVar("T")

MAP = "map"
ROUTE = "route"
"""A choice of squares that was worked out from how far a figure can move."""


def watching(state: Quest, rule: Rule[T], *watched: str) -> Rule[T]:
    """Play `rule`, but give up its step if one of the watched figures falls meanwhile."""
    state.watched = list(watched)
    result = yield from rule
    state.watched, state.without_map = [], []
    return result


def on_the_map(state: Quest, rule: Rule[T], *watched: str, otherwise: Task | None = None) -> Rule[T]:
    """As `watching`; and if the map is dropped meanwhile, go on with `otherwise`."""
    state.without_map = [otherwise] if otherwise else []
    return (yield from watching(state, rule, MAP, *watched))


def give_up_if(state: Quest, reason: str) -> None:
    if reason in state.watched:
        give_up(state)


def give_up(state: Quest) -> None:
    state.watched, state.without_map = [], []
    state.abandon_step()
