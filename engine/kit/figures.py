"""Heroes, enemies and other figures: naming them, and picking one."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import count
from typing import TypeVar

from engine.asking import Lazy, Rule, choose_from, several
from engine.prompts import Option
from engine.state import GameState

F = TypeVar("F")

LABEL_WIDTH = 21


def versus(attacker: str, defender: str) -> str:
    return f"{attacker} v {defender}"


def unused_name(kind: str, taken: Collection[str]) -> str:
    names = (kind if number == 1 else f"{kind} {number}" for number in count(1))
    return next(name for name in names if name not in taken)


def usual(state: GameState, habit: str, options: Iterable[Option]) -> str | None:
    """What to preselect: the last choice while the rules allow it, and then the first that they do."""
    allowed = [option.id for option in options if not option.warning]
    return state.habits[habit] if state.habits.get(habit) in allowed else next(iter(allowed), None)


def pick(
    state: GameState,
    key: str,
    title: str,
    figures: Sequence[F],
    option: Callable[[F], Option],
    *,
    text: Lazy[str] = "",
    default: str | None = None,
    habit: str = "",
    assume: str = "",
) -> Rule[F]:
    """Does not ask when there is one figure.

    A `habit`, such as "hero/0/target", names the memory of this choice. The `usual` figure is then
    preselected, and a throw at the menu before this question takes it.
    """
    if habit:
        default = default or usual(state, habit, map(option, figures))
    figure = yield from choose_from(
        key, title, figures, option, text=text, default=default, routine=bool(habit), assume=assume
    )
    if habit:
        state.habits[habit] = option(figure).id
    return figure


def pick_several(
    key: str,
    title: str,
    figures: Sequence[F],
    option: Callable[[F], Option],
    *,
    default: Sequence[F] = (),
    fewest: int = 1,
    most: int | None = None,
    text: str = "",
    assume: str = "",
) -> Rule[list[F]]:
    options = [option(figure) for figure in figures]
    ticked = [option(figure).id for figure in default]
    ids = yield from several(
        key, title, options, fewest=fewest, most=most, text=text, default=ticked, assume=assume
    )
    return [figure for figure, offered in zip(figures, options, strict=True) if offered.id in ids]
