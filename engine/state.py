"""What every game's state has. A game subclasses `GameState` and keeps only plain data in it."""

from collections.abc import Iterable
from typing import TypeVar

from pydantic import Field, JsonValue, PrivateAttr

from engine.data import Fact, Part
from engine.dice import Face
from engine.errors import RefusalError
from engine.prompts import CardRef, Notice, Tone
from engine.tally import Tally

CardValue = int | str
P = TypeVar("P", bound=Part)


class Task(Fact):
    """A step that is still to be played. Saves hold its name and arguments."""

    step: str
    args: tuple[JsonValue, ...] = ()
    kwargs: dict[str, JsonValue] = Field(default_factory=dict)


class Modifier(Fact):
    """A timed change to the number whose dial id is `dial`."""

    dial: str
    amount: int
    until: str
    why: str = "card"


class Campaign(Fact):
    """What one match hands to the next."""

    label: str
    data: dict[str, JsonValue]
    version: int = 1
    """Of the game's stored state. The engine sets it as the match ends, and migrates `data` for the next."""

    def opened(self, kind: type[P]) -> P:
        """If `kind` has a `format` field, its default is the newest that this release knows."""
        known, found = kind.model_fields.get("format"), self.data.get("format")
        if known and isinstance(found, int) and found > known.default:
            raise RefusalError("This campaign was saved by a newer Tableside. Update it to play on")
        return kind.model_validate(self.data)


class Ending(Fact):
    title: str
    """One of the game's few kinds of ending, in at most 21 characters."""
    text: str = ""
    campaign: Campaign | None = None


class GameState(Part):
    switches: list[str] = Field(default_factory=list)
    campaign: Campaign | None = None
    """The campaign as it stood when this match began."""
    agenda: list[Task] = Field(default_factory=list)
    cards: dict[str, dict[str, dict[str, CardValue]]] = Field(default_factory=dict)
    """Deck, card, field: all that this match has learnt."""
    modifiers: list[Modifier] = Field(default_factory=list)
    habits: dict[str, str] = Field(default_factory=dict)
    """The last choice of each kind, to preselect next time."""
    tallies: dict[str, Tally] = Field(default_factory=dict)
    """By the hero's name. No rule reads them."""
    ending: Ending | None = None
    """Setting it ends the match when the current step returns."""
    _notices: list[Notice] = PrivateAttr(default_factory=list)
    _abandoned: bool = PrivateAttr(default=False)
    _again: tuple[Task, ...] | None = PrivateAttr(default=None)
    _read: set[tuple[str, str, str]] = PrivateAttr(default_factory=set)

    def begin_step(self) -> None:
        self._again, self._read = None, set()

    def note_read(self, deck: str, name: str, field: str) -> None:
        self._read.add((deck, name, field))

    def step_has_read(self, card: CardRef) -> bool:
        return (card.deck, card.name, card.field) in self._read

    def do_next(self, *tasks: Task) -> None:
        """Put tasks, in this order, ahead of all that is pending."""
        self.agenda[:0] = tasks

    def abandon_step(self) -> None:
        """For an adjustment or interruption that makes the open question moot: go on with the agenda."""
        self._abandoned = True

    def let_step_wait(self, again: tuple[Task, ...] | None) -> None:
        """From now on the open step may be dropped, and taken up `again`. None: it must finish."""
        self._again = again

    @property
    def step_can_wait(self) -> bool:
        return self._again is not None

    def cut_in(self, *tasks: Task) -> bool:
        """Play `tasks` at once if the open step can wait, else straight after it. Returns whether at once."""
        again, self._again = self._again, None
        self.do_next(*tasks, *(again or ()))
        if again is not None:
            self.abandon_step()
        return again is not None

    def take_abandonment(self) -> bool:
        abandoned, self._abandoned = self._abandoned, False
        return abandoned

    def tally(self, hero: str) -> Tally:
        return self.tallies.setdefault(hero, Tally())

    def switched_on(self, switch: str) -> bool:
        return switch in self.switches

    def bonus(self, dial: str) -> int:
        return sum(modifier.amount for modifier in self.modifiers if modifier.dial == dial)

    def expire(self, until: str, dials_starting: str = "") -> None:
        self.modifiers = [
            modifier
            for modifier in self.modifiers
            if not (modifier.until == until and modifier.dial.startswith(dials_starting))
        ]

    def tell(
        self,
        text: str,
        *,
        verdict: str = "",
        roll: Iterable[Face] = (),
        working: Iterable[object] = (),
        tone: Tone = "plain",
    ) -> None:
        """Show an outcome or an instruction on the OLED, and log it."""
        lines = tuple(map(str, working))
        self._notices.append(Notice(text=text, verdict=verdict, roll=tuple(roll), working=lines, tone=tone))

    def note(self, text: str, *, working: Iterable[object] = ()) -> None:
        """Log something without holding up the OLED."""
        self._notices.append(Notice(text=text, working=tuple(map(str, working)), quiet=True))

    def tell_again(self, notices: Iterable[Notice]) -> None:
        self._notices += notices

    def take_notices(self) -> tuple[Notice, ...]:
        notices = tuple(self._notices)
        self._notices.clear()
        return notices
