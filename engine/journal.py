"""A match's history: every move, what came of it, and the snapshots to restart from."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import accumulate
from typing import Annotated, Literal, Protocol

from pydantic import Field, JsonValue

from engine.data import Fact
from engine.dice import Face
from engine.prompts import CardRef, Notice, Prompt
from engine.state import CardValue, Ending

Source = Literal[
    "camera", "buttons", "page", "serial", "terminal", "device", "remembered", "rulebook", "assumed", "throw"
]
"""A "throw" is a preselected choice that dice were thrown at. It is one move with the roll that follows."""
AUTOMATIC_SOURCES = ("remembered", "rulebook", "assumed")
MAX_EARLIER_MOVES = 2_000
"""Kept for undoing corrections of corrections. Past it, undo takes back the corrected move itself."""


class Sighting(Fact):
    """What the camera made of one die, whatever the players then said it showed."""

    value: Face | None
    colour: str | None = None
    picture: str | None = None


class Trace(Fact):
    """How a card stood in the library before a move wrote there, for undo."""

    deck: str
    name: str
    last_use: int | None
    """None if the card was not there."""
    was: CardValue | None = None


class Start(Fact):
    type: Literal["start"] = "start"


class Answer(Fact):
    type: Literal["answer"] = "answer"
    key: str
    value: JsonValue
    source: Source
    card: CardRef | None = None
    seen: tuple[Sighting | None, ...] = ()
    also: dict[str, int] = Field(default_factory=dict)
    """Other fields of its card, which were accepted with it and went into the library."""
    way_back: str = ""
    """On an answer that the match assumed: the label of the interruption that asks after all."""
    trace: Trace | None = None


class Adjust(Fact):
    type: Literal["adjust"] = "adjust"
    dial: str
    change: int
    until: str | None = None


class Amend(Fact):
    """A new value for a card's field."""

    type: Literal["amend"] = "amend"
    card: CardRef
    value: CardValue | None
    """None asks for it again."""
    was: CardValue | None = None
    """What the library held before, for undo."""
    trace: Trace | None = None


class Interrupt(Fact):
    type: Literal["interrupt"] = "interrupt"
    id: str


class Resume(Fact):
    """Where other rules left off. The match goes on from this entry's snapshot, and then these moves."""

    type: Literal["resume"] = "resume"
    moves: "tuple[Move, ...]" = ()


Move = Annotated[Start | Answer | Adjust | Amend | Interrupt | Resume, Field(discriminator="type")]


class Entry(Fact):
    move: Move
    summary: str
    release: str
    """The rules that played it."""
    version: int = 1
    """Of the game's stored state, in the move and the snapshot."""
    notices: tuple[Notice, ...] = ()
    asked: Prompt | None = None
    """Kept for the answers that can be corrected."""
    snapshot: str | None = None
    """The state at the start of the step that this move opened, if it opened one."""
    ending: Ending | None = None
    displaced: "Displaced | None" = None
    """On the last entry of a correction: what undo puts back."""

    @property
    def automatic(self) -> bool:
        move = self.move
        return isinstance(move, Resume) or (isinstance(move, Answer) and move.source in AUTOMATIC_SOURCES)


class Displaced(Fact):
    """The moves that a correction replaced.

    What those had displaced in their turn is listed in `earlier`, since JSON nests only so deep.
    """

    position: int
    entries: tuple[Entry, ...]
    summary: str
    earlier: "tuple[Earlier, ...]" = ()
    """Each is followed by those that it held."""

    @classmethod
    def of(cls, position: int, entries: Sequence[Entry], summary: str) -> "Displaced":
        earlier: list[Earlier] = []
        for index, entry in reversed(list(enumerate(entries))):
            if held := entry.displaced:
                earlier.append(Earlier(depth=0, index=index, held=held.model_copy(update={"earlier": ()})))
                earlier += [one.model_copy(update={"depth": one.depth + 1}) for one in held.earlier]
        kept = sum(
            total <= MAX_EARLIER_MOVES for total in accumulate(len(one.held.entries) for one in earlier)
        )
        bare = tuple(entry.model_copy(update={"displaced": None}) for entry in entries)
        return cls(position=position, entries=bare, summary=summary, earlier=tuple(earlier[:kept]))

    def put_back(self) -> tuple[Entry, ...]:
        """The entries as they were, each with what it had displaced."""
        entries = list(self.entries)
        deeper: list[Earlier] = []
        for one in reversed(self.earlier):
            if one.depth:
                deeper.append(one.model_copy(update={"depth": one.depth - 1}))
                continue
            held, deeper = one.held.model_copy(update={"earlier": tuple(reversed(deeper))}), []
            entries[one.index] = entries[one.index].model_copy(update={"displaced": held})
        return tuple(entries)


class Earlier(Fact):
    """What the entry at `index` had displaced, `depth` corrections further back."""

    depth: int
    index: int
    held: Displaced


class Journal(Protocol):
    @property
    def revision(self) -> int:
        """Rises with every rewrite and never repeats, so it serves as the open prompt's id."""

    def __len__(self) -> int: ...

    def __getitem__(self, position: int) -> Entry: ...

    def rewrite(self, position: int, entries: Sequence[Entry]) -> None:
        """Replace everything from `position` on."""

    def transaction(self) -> AbstractContextManager[object]:
        """All or nothing, for the journal and the library together."""


class MemoryJournal:
    def __init__(self, entries: Sequence[Entry] = ()) -> None:
        self.entries = list(entries)
        self.revision = len(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, position: int) -> Entry:
        return self.entries[position]

    def rewrite(self, position: int, entries: Sequence[Entry]) -> None:
        self.entries[position:] = entries
        self.revision += 1

    def transaction(self) -> AbstractContextManager[object]:
        return nullcontext()
