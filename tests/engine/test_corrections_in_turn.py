from random import Random

from engine import journal
from engine.journal import Entry
from engine.testing import Table
from tests.engine.duel import GAME

ORC = {"monsters": {"Orc": {"health": 9}}}


def as_stored(match):
    return [Entry.model_validate_json(entry.model_dump_json()) for entry in match.journal.entries]


def correct(match, position, face):
    match.correct(match.plan_correction(position, [face], "page"))
    match.journal.entries = as_stored(match)


def test_a_hundred_corrections_of_any_rolls_are_stored_and_each_is_undone():
    match = Table(GAME, cards=ORC).say("Orc", "strike", 19, "strike", 19, "strike", 19).match
    rng, before = Random(0), []
    for _ in range(100):
        before.append(as_stored(match))
        correct(match, rng.choice((3, 5, 7)), rng.randint(13, 20))
    for expected in reversed(before):
        match.undo()
        assert match.journal.entries == expected


def test_only_the_latest_of_endless_corrections_are_kept(monkeypatch):
    monkeypatch.setattr(journal, "MAX_EARLIER_MOVES", 2)
    match = Table(GAME, cards=ORC).say("Orc", "strike", 20).match
    for face in range(13, 20):
        correct(match, 3, face)
    for face in (18, 17, 16):
        match.undo()
        assert match.journal[3].move.value == [face]
    match.undo()
    assert match.prompt.key == "strike/1"
