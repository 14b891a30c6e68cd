"""How a rule asks: `target = yield from choose(...)`.

Any argument typed `Lazy` can be a lambda. Pass one whenever it depends on a number that the players
can adjust, since the open prompt is then built again.

Three arguments make a question cheaper:

- `assume="Other target"`: it is not asked. The match takes the default, and until the next move offers
  that label among the interruptions, to ask it after all. Say in the outcome what was assumed.
- `routine=True`: it is asked, but a throw at the menu before it takes its default too.
- A `choose` whose `default` leads to a roll is answered by throwing, unless `throws` is False.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from engine.dice import D20, Die, Face, chance
from engine.prompts import Choose, Cubes, Notice, Number, Option, Order, Prompt, Roll, Several, Text
from engine.working import Sum

T = TypeVar("T")
Lazy: TypeAlias = Callable[[], T] | T
Options = Sequence[Option] | Mapping[str, str]


@dataclass(frozen=True)
class Ask:
    build: Callable[[], Prompt]
    preview: Callable[[Any], Notice] | None = None
    """What an answer would come to, for a running score. It must not change the state."""


Rule = Generator[Ask, Any, T]


def _now(value: Lazy[T]) -> T:
    return value() if callable(value) else value


def _options(options: Lazy[Options]) -> tuple[Option, ...]:
    given = options() if callable(options) else options
    if isinstance(given, Mapping):
        return tuple(Option(id=option_id, label=label) for option_id, label in given.items())
    return tuple(given)


def choose(
    key: str,
    title: Lazy[str],
    options: Lazy[Options],
    *,
    text: Lazy[str] = "",
    default: Lazy[str | None] = None,
    assume: Lazy[str] = "",
    routine: bool = False,
    throws: bool = True,
) -> Rule[str]:
    """Returns the chosen id. `default` is preselected, so that the usual choice costs one press."""

    def build() -> Choose:
        offered = _options(options)
        wanted = default() if callable(default) else default
        preselected = next((option.id for option in offered if option.id == wanted), None)
        return Choose(
            key=key,
            title=_now(title),
            text=_now(text),
            options=offered,
            default=preselected,
            assume=_now(assume),
            routine=routine,
            throws=throws,
        )

    answer: str = yield Ask(build)
    return answer


def choose_from(
    key: str,
    title: str,
    items: Sequence[T],
    option: Callable[[T], Option],
    *,
    text: Lazy[str] = "",
    default: str | None = None,
    assume: str = "",
    routine: bool = False,
) -> Rule[T]:
    """Returns the chosen item, without asking when there is only one."""
    if len(items) == 1:
        return items[0]
    chosen = yield from choose(
        key,
        title,
        lambda: [option(item) for item in items],
        text=text,
        default=default,
        assume=assume,
        routine=routine,
    )
    return next(item for item in items if option(item).id == chosen)


def yes_no(
    key: str,
    title: str,
    *,
    text: Lazy[str] = "",
    default: bool = False,
    likely: float = 0.5,
    assume: Lazy[str] = "",
    routine: bool = False,
    throws: bool = False,
) -> Rule[bool]:
    """`likely` is how often the self-play bot says yes."""
    options = [Option(id="yes", label="Yes", weight=likely), Option(id="no", label="No", weight=1 - likely)]
    usually = "yes" if default else "no"
    answer = yield from choose(
        key, title, options, text=text, default=usually, assume=assume, routine=routine, throws=throws
    )
    return answer == "yes"


def instruct(key: str, title: str, text: str, *, routine: bool = False) -> Rule[None]:
    """Wait for one press while the players do something at the table."""
    yield from choose(key, title, {"done": "Done"}, text=text, routine=routine)


def several(
    key: str,
    title: str,
    options: Options,
    *,
    fewest: int = 0,
    most: int | None = None,
    text: str = "",
    default: Sequence[str] = (),
    assume: str = "",
    routine: bool = False,
) -> Rule[list[str]]:
    """Returns the ticked ids in the options' order, without asking when there is no choice."""
    offered = _options(options)
    if fewest >= len(offered):
        return [option.id for option in offered]
    if most == 0:
        return []
    most = len(offered) if most is None else min(most, len(offered))
    prompt = Several(
        key=key,
        title=title,
        text=text,
        options=offered,
        fewest=fewest,
        most=most,
        default=tuple(default),
        assume=assume,
        routine=routine,
    )
    answer: list[str] = yield Ask(lambda: prompt)
    return [option.id for option in offered if option.id in answer]


def order(
    key: str, title: str, options: Options, *, text: str = "", by_cubes: bool = False, assume: str = ""
) -> Rule[list[str]]:
    """The default is the options' own order."""
    offered = _options(options)
    if len(offered) < 2:
        return [option.id for option in offered]
    answer: list[str] = yield Ask(
        lambda: Order(key=key, title=title, text=text, options=offered, by_cubes=by_cubes, assume=assume)
    )
    return list(answer)


def number(
    key: str,
    title: str,
    low: int,
    high: Lazy[int],
    *,
    default: int | None = None,
    text: Lazy[str] = "",
    typical: tuple[int, int] | None = None,
    assume: Lazy[str] = "",
    routine: bool = False,
) -> Rule[int]:
    """Does not ask when only one number is possible."""
    if _now(high) <= low:
        return low

    def build() -> Number:
        top = max(low, _now(high))
        start = min(max(low if default is None else default, low), top)
        return Number(
            key=key,
            title=title,
            text=_now(text),
            low=low,
            high=top,
            default=start,
            typical=typical,
            assume=_now(assume),
            routine=routine,
        )

    answer: int = yield Ask(build)
    return answer


def words(
    key: str, title: str, default: str, *, text: str = "", suggestions: Sequence[str] = ()
) -> Rule[str]:
    prompt = Text(key=key, title=title, text=text, default=default, suggestions=tuple(suggestions))
    answer: str = yield Ask(lambda: prompt)
    return answer


def roll(prompt: Lazy[Roll]) -> Rule[list[Face]]:
    """The full form. A `Roll` has at least one die: for a pool that may be empty, see `roll_pool`."""
    answer: list[Face] = yield Ask(lambda: _now(prompt))
    return list(answer)


def roll_pool(count: Lazy[int], prompt: Callable[[int], Roll]) -> Rule[list[Face]]:
    """Roll `prompt(count)`; a pool of no dice asks nothing."""
    if _now(count) <= 0:
        return []
    faces = yield from roll(lambda: prompt(max(1, _now(count))))
    return faces if _now(count) > 0 else []


def roll_numbers(key: str, title: str, die: Die, count: int = 1, *, text: str = "") -> Rule[list[int]]:
    faces = yield from roll_pool(count, lambda n: Roll(key=key, title=title, text=text, die=die, count=n))
    return [int(face) for face in faces]


@dataclass(frozen=True)
class Check:
    rolled: int
    target: Sum

    @property
    def passed(self) -> bool:
        return self.rolled <= self.target.value

    def __str__(self) -> str:
        return f"{self.target}, rolled {self.rolled}"


def roll_under(key: str, title: str, target: Callable[[], Sum], die: Die = D20) -> Rule[Check]:
    """Roll one die, which passes at or below the target. The caller tells the outcome."""

    def build() -> Roll:
        needed = target()
        odds = chance(die, lambda total: total <= needed.value)
        return Roll(
            key=key, title=title, text=needed.explained, die=die, target=f"<= {needed.value}", odds=odds
        )

    (face,) = yield from roll(build)
    return Check(int(face), target())


def cubes(prompt: Lazy[Cubes], preview: Callable[[list[list[str]]], Notice]) -> Rule[list[list[str]]]:
    """`preview` gives the running score as its `verdict`, and any warning as its `text` and `tone`."""
    answer: list[list[str]] = yield Ask(lambda: _now(prompt), preview)
    return [list(cube) for cube in answer]
