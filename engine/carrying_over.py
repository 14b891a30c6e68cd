"""Takes up a step that was begun under other rules, which may have asked other questions.

Each old answer goes to the question with its key, in whatever order they now come. The old moves stay in
the journal, for the log and for undo; one `Resume` entry after them says where that leaves the match.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from engine.defaults import assumption, fits
from engine.errors import RefusalError
from engine.journal import Answer, Entry, Move, Resume
from engine.prompts import Notice, Prompt
from engine.runner import Runner

STEP_RESTARTED = Notice(text="The rules were updated, so this step starts again", tone="warning")
MAX_UNASKED = 200
"""Rules that assume answers in a circle must not hang."""
Recall = Callable[[Prompt | None], Answer | None]


@dataclass(frozen=True, eq=False)
class _OldMove:
    move: Move
    summary: str
    version: int


def carry_over(runner: Runner[Any], entries: Sequence[Entry], recall: Recall) -> Entry | None:
    """Plays on `runner`, just made from the first entry's snapshot. None if all went as it did before."""
    notices = list(runner.state.take_notices())
    old_moves = _old_moves(runner, entries)
    played, left_out = _play_what_fits(runner, old_moves, recall)
    notices += [notice for entry in played for notice in entry.notices]

    told = {_gist(notice) for entry in entries for notice in entry.notices}
    news = [notice for notice in notices if _gist(notice) not in told]
    if left_out and len(left_out) == len(old_moves) and runner.steps_begun == 1:
        news.insert(0, STEP_RESTARTED)
    elif left_out:
        text = f"The rules were updated. Check the numbers: {'; '.join(left_out)} no longer counts"
        news.insert(0, Notice(text=text, tone="warning"))
    elif not _borne_out(_outcomes(entries[1:]), notices):
        news.insert(0, Notice(text="The rules were updated. Check the last result", tone="warning"))

    moves = [entry.move for entry in played]
    if not news and runner.steps_begun == 1 and moves == [old.move for old in old_moves]:
        return None
    step_start = max((at + 1 for at, entry in enumerate(played) if entry.snapshot), default=0)
    return runner.resuming_entry(Resume(moves=tuple(moves[step_start:])), news)


def _old_moves(runner: Runner[Any], entries: Sequence[Entry]) -> list[_OldMove]:
    opening, migrated = entries[0], runner.game.migrations.move
    kept = opening.move.moves if isinstance(opening.move, Resume) else ()
    return [
        *(_OldMove(migrated(move, opening.version), "An earlier move", opening.version) for move in kept),
        *(_OldMove(migrated(one.move, one.version), one.summary, one.version) for one in entries[1:]),
    ]


def _play_what_fits(
    runner: Runner[Any], old_moves: Sequence[_OldMove], recall: Recall
) -> tuple[list[Entry], list[str]]:
    """Returns the new entries, and the summaries of the moves that found no place."""
    waiting = list(old_moves)
    played: list[Entry] = []
    left_out: list[_OldMove] = []
    while (prompt := runner.prompt) and len(played) < len(old_moves) + MAX_UNASKED:
        # An adjustment or an interruption keeps its place: no later answer may pass it.
        answers = list(takewhile(lambda old: isinstance(old.move, Answer), waiting))
        due = next((old for old in answers if _answers(old.move, prompt)), None)
        if due is None and (given := recall(prompt) or _assumed(runner, prompt, answers)):
            played.append(runner.play(given))
            continue
        if due is None and len(answers) == len(waiting):
            break
        if due is None:
            left_out += answers
            del waiting[: len(answers)]
            due = waiting[0]
        waiting.remove(due)
        try:
            played.append(runner.play(due.move))
        except RefusalError:
            # What came after a refused move may have depended on it.
            left_out += [due, *(old for old in waiting if isinstance(old.move, Answer))]
            waiting = [old for old in waiting if old not in left_out]
    return played, [old.summary for old in (*left_out, *waiting) if not _is_card_value(old.move)]


def _answers(move: Move, prompt: Prompt) -> bool:
    return isinstance(move, Answer) and move.key == prompt.key


def _is_card_value(move: Move) -> bool:
    return isinstance(move, Answer) and move.card is not None


def _assumed(runner: Runner[Any], prompt: Prompt, later: Sequence[_OldMove]) -> Answer | None:
    value = runner.game.migrations.answer(prompt.key, later[0].version) if later else None
    if fits(prompt, value):
        return Answer(key=prompt.key, value=value, source="assumed")
    return assumption(prompt) if later else None


def _outcomes(entries: Iterable[Entry]) -> list[Notice]:
    return [notice for entry in entries for notice in entry.notices]


def _numbers(*texts: object) -> frozenset[str]:
    return frozenset(re.findall(r"\d+", " ".join(map(str, texts))))


def _gist(notice: Notice) -> object:
    """The same for two wordings of one outcome."""
    numbers = _numbers(notice.text)
    return (notice.verdict, numbers) if numbers or notice.verdict else notice.text


def _borne_out(old: Sequence[Notice], new: Sequence[Notice]) -> bool:
    """Every verdict and number that the players were told comes up again."""
    verdicts = {"", *(notice.verdict for notice in new)}
    numbers = _numbers(*((notice.text, notice.verdict, notice.roll, notice.working) for notice in new))
    return all(notice.verdict in verdicts and _numbers(notice.text) <= numbers for notice in old)
