"""Drives rules and matches in tests."""

from engine.game import Game
from engine.journal import Entry, MemoryJournal, Start
from engine.library import MemoryLibrary
from engine.match import Match
from engine.prompts import CardRef, Roll


def run(rule, *answers):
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
        return finished.value


def _fitted(prompt, value):
    return [value] if isinstance(prompt, Roll) and not isinstance(value, list) else value


def library_of(cards):
    """From {deck: {name: {field: value}}}."""
    library = MemoryLibrary()
    for deck, named in cards.items():
        for name, fields in named.items():
            for field, value in fields.items():
                library.remember(CardRef(deck=deck, name=name, field=field), value)
    return library


def journal_at(state):
    """A journal whose match stands at `state`, which needs an agenda."""
    return MemoryJournal([Entry(move=Start(), summary="Start", release="", snapshot=state.model_dump_json())])


class Table:
    """A match, from its start or from a prepared state."""

    def __init__(self, game: Game, state=None, *, cards=None, switches=(), campaign=None):
        journal = MemoryJournal() if state is None else journal_at(state)
        self.match = Match(game, journal, library_of(cards or {}), switches=switches, campaign=campaign)
        self.match.recall()

    @property
    def state(self):
        return self.match.state

    @property
    def prompt(self):
        return self.match.prompt

    @property
    def notices(self):
        return [notice for entry in self.match.journal.entries for notice in entry.notices]

    def say(self, *answers):
        for value in answers:
            assert self.prompt, f"the game ended before {value!r}"
            self.match.answer(self.match.prompt_id, _fitted(self.prompt, value), "buttons")
            self.match.game.check(self.state)
        return self
