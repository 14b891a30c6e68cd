"""Plays the answers that the players need not give."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import JsonValue

from engine.defaults import as_last_time, assumption, default_of, is_thrown, thrown_at
from engine.game import AnyGame
from engine.journal import Answer, Entry
from engine.library import Library
from engine.prompts import Prompt
from engine.recall import recall
from engine.runner import Runner

MAX_ASSUMED = 200
"""In one move. After that the question is asked, so rules that assume in a circle cannot hang."""


@dataclass(frozen=True)
class Unasked:
    game: AnyGame
    library: Library
    same_table: list[Answer] = field(default_factory=list)
    """Last time's answers that are still to be given. Playing uses them up."""

    def recall(self, prompt: Prompt | None) -> Answer | None:
        if prompt is None or prompt.card is None:
            return None
        return recall(self.game.deck(prompt.card.deck), self.library, prompt)

    def play(self, runner: Runner[Any], asking: Prompt | None = None) -> list[Entry]:
        """Up to the next real question. What the players are `asking` to answer is not assumed."""
        entries: list[Entry] = []
        while prompt := runner.prompt:
            answer = self.recall(prompt) or as_last_time(self.same_table, prompt)
            if not answer and len(entries) < MAX_ASSUMED and not (asking and asking.key == prompt.key):
                answer = assumption(prompt)
            if not answer:
                break
            entries.append(runner.play(answer))
        return entries

    def throw(self, runner: Runner[Any], option: str | None) -> list[Entry]:
        """The moves by which a throw reaches its roll; none if it does not, and `runner` is then spoilt."""
        entries: list[Entry] = []
        value: JsonValue = thrown_at(runner.prompt, option)
        while runner.prompt and value is not None and len(entries) < MAX_ASSUMED:
            entries += [runner.play(Answer(key=runner.prompt.key, value=value, source="throw"))]
            entries += self.play(runner)
            if is_thrown(runner.prompt):
                return entries
            value = default_of(runner.prompt) if runner.prompt and runner.prompt.routine else None
        return []
