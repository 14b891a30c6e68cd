"""After an answer is corrected, plays the later moves again for as long as they fit."""

from collections.abc import Sequence
from typing import Any

from engine.defaults import assumption
from engine.errors import RefusalError
from engine.journal import Answer, Entry, Move, Resume
from engine.runner import Runner
from engine.unasked import MAX_ASSUMED, Unasked


def replay_onto(
    runner: Runner[Any], later: Sequence[Entry], unasked: Unasked
) -> tuple[list[Entry], list[str]]:
    """Returns the new entries, and the summaries of the moves that no longer fit."""
    # Card values are facts, not moves: they are given whenever they are asked for, in any order.
    facts = {one.move.key: one.move for one in later if isinstance(one.move, Answer) and one.move.card}
    moves = [one for one in later if not (isinstance(one.move, Resume) or _is_fact(one.move))]
    new: list[Entry] = []

    def settle(*, assuming: bool, short_of: str = "") -> None:
        for _ in range(MAX_ASSUMED):
            if (prompt := runner.prompt) is None:
                return
            answer = facts.pop(prompt.key, None) or unasked.recall(prompt)
            if answer is None and assuming and prompt.key != short_of:
                answer = assumption(prompt)
            if answer is None:
                return
            new.append(runner.play(answer))

    for played, entry in enumerate(moves):
        move = entry.move
        if isinstance(move, Answer) and move.way_back:
            # What was assumed is assumed afresh, since the correction may have changed the default.
            settle(assuming=False)
            if runner.prompt and (afresh := assumption(runner.prompt)):
                new.append(runner.play(afresh))
            continue
        settle(assuming=isinstance(move, Answer), short_of=move.key if isinstance(move, Answer) else "")
        try:
            new.append(runner.play(move))
        except RefusalError:
            settle(assuming=True)
            return new, [entry.summary for entry in moves[played:] if not entry.automatic]
    settle(assuming=True)
    return new, []


def _is_fact(move: Move) -> bool:
    return isinstance(move, Answer) and move.card is not None
