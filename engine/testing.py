"""A scripted table for tests of rules, in our games and in other people's.

table = Table(GAME, cards={"monsters": {"Rat": {"health": 1}}}).say("Rat", "strike", 7)
assert table.state.ending.title == "Victory"
"""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

from engine.asking import Rule
from engine.game import Game, S
from engine.journal import Entry, MemoryJournal, Start
from engine.library import MemoryLibrary
from engine.match import Match
from engine.prompts import CardRef, Notice, Prompt, Roll
from engine.state import Campaign, CardValue, GameState

T = TypeVar("T")
Cards = Mapping[str, Mapping[str, Mapping[str, CardValue]]]
"""{deck: {name: {field: value}}}"""


def run(rule: Rule[T], *answers: Any) -> T:
    """Play one rule with exactly these answers, and return its result. One die's face needs no list."""
    pending = list(answers)
    value = None
    try:
        while True:
            prompt = rule.send(value).build()
            assert pending, f"no answer left for {prompt}"
            value = _fitted(prompt, pending.pop(0))
            prompt.check(value)
    except StopIteration as finished:
        assert not pending, f"never asked for {pending}"
        result: T = finished.value
        return result


def _fitted(prompt: Prompt, value: Any) -> Any:
    return [value] if isinstance(prompt, Roll) and not isinstance(value, list) else value


def library_of(cards: Cards) -> MemoryLibrary:
    library = MemoryLibrary()
    for deck, named in cards.items():
        for name, fields in named.items():
            for field, value in fields.items():
                library.remember(CardRef(deck=deck, name=name, field=field), value)
    return library


def journal_at(state: GameState, version: int = 1) -> MemoryJournal:
    """A journal whose match stands at `state`, which needs an agenda."""
    snapshot = state.model_dump_json()
    return MemoryJournal(
        [Entry(move=Start(), summary="Start", release="", snapshot=snapshot, version=version)]
    )


class Table(Generic[S]):
    """A match, from its start or from a prepared state."""

    def __init__(
        self,
        game: Game[S],
        state: S | None = None,
        *,
        cards: Cards | None = None,
        switches: Sequence[str] = (),
        campaign: Campaign | None = None,
    ) -> None:
        journal = MemoryJournal() if state is None else journal_at(state, game.migrations.version)
        self.match = Match(game, journal, library_of(cards or {}), switches=switches, campaign=campaign)
        self.match.recall(assuming=True)

    @property
    def state(self) -> S:
        return self.match.state

    @property
    def prompt(self) -> Prompt | None:
        return self.match.prompt

    @property
    def notices(self) -> list[Notice]:
        journal = self.match.journal
        return [notice for position in range(len(journal)) for notice in journal[position].notices]

    def say(self, *answers: Any) -> Self:
        """Answer the next prompts, and check the game's invariants after each."""
        for value in answers:
            assert self.prompt, f"the game ended before {value!r}"
            self.match.answer(self.match.prompt_id, _fitted(self.prompt, value), "buttons")
            self.match.game.check(self.state)
        return self

    def throw(self, *faces: Any) -> Self:
        """Throw at the open menu, and answer the roll that this leads to."""
        self.match.take_throw(self.match.prompt_id)
        return self.say(*faces)

    def interrupt(self, label: str) -> Self:
        """By its label, so this is also the way back to a question that was assumed."""
        offered = {one.label: one.id for one in reversed(self.match.interruptions)}
        assert label in offered, f"{label!r} is not among {list(offered)}"
        self.match.interrupt(offered[label])
        return self
