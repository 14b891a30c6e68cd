"""How something out of turn gets in: at once if the open question can wait, else after the open step.

A step says where it can wait, and an adjustment or a rule calls `state.cut_in`.
"""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from engine.asking import Rule
from engine.game import Interruption, S, task
from engine.state import GameState, Task

P = ParamSpec("P")
T = TypeVar("T")


def can_wait(state: GameState, question: Rule[T], *again: Task) -> Rule[T]:
    """Ask `question`. If something cuts in, the step is dropped, and `again` is played after it."""
    state.let_step_wait(again)
    answer = yield from question
    state.let_step_wait(None)
    return answer


def pausable(rule: Callable[Concatenate[S, P], Rule[None]]) -> Callable[Concatenate[S, P], Rule[None]]:
    """For a step that asks first and changes things last, so that it can be dropped and begun again."""

    @wraps(rule)
    def pausing(state: S, /, *args: P.args, **kwargs: P.kwargs) -> Rule[None]:
        return can_wait(state, rule(state, *args, **kwargs), task(rule, *args, **kwargs))

    return pausing


def out_of_turn(id: str, label: str, first: Task, *then: Task, weight: float = 1) -> Interruption:
    """An interruption that takes steps of its own, and so cuts in rather than running on top."""
    return Interruption(id, label, first, weight, cuts_in=True, then=then)
