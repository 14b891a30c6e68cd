"""What a game hands to the engine."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from engine.asking import Rule
from engine.cards import Deck, NumberField
from engine.dials import Dial
from engine.dice import Die
from engine.prompts import CardRef
from engine.saves import Migrations
from engine.state import GameState, Task
from engine.view import View

S = TypeVar("S", bound=GameState)
P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., Rule[None] | None])

MAP_SWITCH = "map"
JUST_DICE = ".dice"
"""After a game's id, it makes the id of that game's loose rolls."""


class Steps:
    """A game's steps by name. `@step` registers a function of the state and of JSON arguments.

    A step is one attack, volley or draw: a generator cannot be saved, so resuming replays the open step.
    """

    def __init__(self) -> None:
        self.by_name: dict[str, Callable[..., Rule[None] | None]] = {}

    def __call__(self, function: F) -> F:
        if self.by_name.setdefault(function.__name__, function) is not function:
            raise ValueError(f"two steps are called {function.__name__}")
        return function


def task(step: Callable[Concatenate[S, P], Rule[None] | None], /, *args: P.args, **kwargs: P.kwargs) -> Task:
    return Task.model_validate({"step": step.__name__, "args": args, "kwargs": kwargs})


@dataclass(frozen=True)
class Switch:
    """A house rule or an optional part. All are off until the owner turns them on."""

    id: str
    label: str
    help: str


@dataclass(frozen=True)
class Interruption:
    """Something that players may do at any prompt. Its step runs, then the open prompt is built again."""

    id: str
    label: str
    task: Task
    weight: float = 1
    """How readily the self-play bot picks it; 0 is never."""
    cuts_in: bool = False
    """Its step, and `then` those, go through `state.cut_in` instead."""
    then: tuple[Task, ...] = ()
    ends_game: bool = False
    """It may do so with no further question, so the page asks first."""


@dataclass(frozen=True)
class LooseRoll:
    """A kind of roll that can be judged with no game set up."""

    id: str
    label: str
    numbers: tuple[NumberField, ...]
    play: Callable[[GameState, Mapping[str, int]], Rule[None]]
    """Asks for the roll and tells the verdict, given the numbers by name. The state holds only cards and
    house rules."""


@dataclass(frozen=True)
class Lesson:
    """What a newcomer is told during the practice, in plain words. Each fits five rows of the OLED."""

    throw: str
    verdict: str


@dataclass(frozen=True)
class Game(Generic[S]):
    id: str
    title: str
    state_type: type[S]
    """Every field needs a default: a match starts from `state_type()`."""
    steps: Steps
    first_task: Task
    view: Callable[[S], View]
    dials: Callable[[S], Sequence[Dial]]
    expiries: Mapping[str, str] = field(default_factory=dict)
    """Ids to labels of the moments at which the rules call `state.expire`."""
    decks: Sequence[Deck] = ()
    switches: Sequence[Switch] = ()
    symbol_dice: Sequence[Die] = ()
    interruptions: Callable[[S], Sequence[Interruption]] = lambda state: ()
    after_adjustment: Callable[[S, str], None] = lambda state, dial: None
    """Called with the dial's id, to clamp what depends on it or to put its consequences on the agenda."""
    check: Callable[[S], None] = lambda state: None
    """Asserts what must hold at every prompt. Self-play and tests call it."""
    practice: Task | None = None
    """Another first task: a ready-made scene to try, which asks for no card."""
    migrations: Migrations = field(default_factory=Migrations)
    table_keys: tuple[str, ...] = ()
    """How the keys begin of the set-up questions that "Same table as last time" answers, and of the habits
    that it keeps."""
    just_dice: Sequence[LooseRoll] = ()
    after_card_change: Callable[[S, CardRef], None] = lambda state, card: None
    """As `after_adjustment`, for a card's value that was changed in play."""
    glossary: Mapping[str, str] = field(default_factory=dict)
    """A line of explanation for each term, which the page gives wherever the term is tapped."""
    lesson: Lesson | None = None
    """It goes with `practice`."""

    @property
    def owner_id(self) -> str:
        """The game whose cards and house rules this one uses: itself, unless it is "just the dice"."""
        return self.id.removesuffix(JUST_DICE)

    def deck(self, name: str) -> Deck:
        return next(deck for deck in self.decks if deck.name == name)


AnyGame = Game[Any]
