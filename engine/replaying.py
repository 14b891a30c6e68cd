"""Rebuilds a match from its journal: the last snapshot, and the few moves after it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from engine.errors import RefusalError
from engine.game import Game, S
from engine.journal import Entry, Journal, Move, Resume
from engine.runner import Runner


@dataclass(frozen=True)
class OpenStep(Generic[S]):
    game: Game[S]
    release: str
    entries: Sequence[Entry]
    """From the one that holds the step's snapshot."""
    snapshot: str

    @classmethod
    def before(cls, end: int, journal: Journal, game: Game[S], release: str) -> "OpenStep[S]":
        entries = [journal[end - 1]]
        while (snapshot := entries[0].snapshot) is None:
            entries.insert(0, journal[end - 1 - len(entries)])
        return cls(game, release, entries, game.migrations.snapshot(snapshot, entries[0].version))

    @property
    def moves(self) -> list[Move]:
        opening, *later = self.entries
        kept = opening.move.moves if isinstance(opening.move, Resume) else ()
        made = [(move, opening) for move in kept] + [(entry.move, entry) for entry in later]
        return [self.game.migrations.move(move, entry.version) for move, entry in made]

    def begun(self, on_step: Callable[[str], None] | None = None) -> Runner[S]:
        return Runner(self.game, self.snapshot, self.release, on_step)

    def replayed(self, on_step: Callable[[str], None] | None = None) -> Runner[S] | None:
        """None if the moves no longer fit the rules."""
        runner = self.begun(on_step)
        runner.state.take_notices()
        try:
            for move in self.moves:
                runner.play(move)
        except RefusalError:
            return None
        return runner
