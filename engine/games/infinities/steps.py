"""The game's steps, and how something off-turn gets in between them.

A step that belongs to one player takes that player's id first, so that a defeat can drop it.
"""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Concatenate, ParamSpec

from engine.asking import Rule, choose_from
from engine.game import Steps, task
from engine.games.infinities.state import Infinities, Player
from engine.prompts import Option
from engine.state import Task

P = ParamSpec("P")

step = Steps()


def pausable(
    rule: Callable[Concatenate[Infinities, P], Rule[None]],
) -> Callable[Concatenate[Infinities, P], Rule[None]]:
    """A step that asks first and changes things last, so it can be set aside and begun again."""

    @wraps(rule)
    def noting_where(state: Infinities, /, *args: P.args, **kwargs: P.kwargs) -> Rule[None]:
        state.resume = task(rule, *args, **kwargs)
        yield from rule(state, *args, **kwargs)
        state.resume = None

    return step(noting_where)


def cut_in(state: Infinities, *tasks: Task) -> bool:
    """Play `tasks` at once if the open step can wait, else straight after it. Returns whether at once."""
    paused, state.resume = state.resume, None
    if paused:
        state.do_next(paused)
        state.abandon_step()
    state.do_next(*tasks)
    return paused is not None


def choose_player(
    state: Infinities, key: str, title: str, among: Sequence[Player] = (), default: str | None = None
) -> Rule[Player]:
    return choose_from(
        key,
        title,
        among or state.in_order,
        lambda player: Option(id=player.id, label=player.name),
        default=default or state.actor or state.last_actor,
    )
