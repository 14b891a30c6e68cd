"""The lesson that goes with a practice fight: a throw, its verdict, a correction and an undo."""

from dataclasses import dataclass
from typing import Literal

from engine.game import Lesson
from engine.match import Change

Stage = Literal["throw", "correct", "undo", "done", "over"]


@dataclass(frozen=True)
class Tip:
    title: str
    on_device: str
    on_page: str


CORRECT = Tip(
    "3/4 Correct it",
    "Suppose that it was misread. Press back, choose Correct a roll, and change it.",
    "Suppose that it was misread. Tap the roll in the verdict above, and change it.",
)
UNDO = Tip(
    "4/4 Undo",
    "All that followed was worked out again. Now press undo to take the change back.",
    "All that followed was worked out again. Now tap Undo to take the change back.",
)
DONE = Tip(
    "That is all",
    "Finish the fight, or press back and choose Home for a real game.",
    "Finish the fight, or start a real game under Games.",
)


def tips(lesson: Lesson, stage: Stage) -> tuple[Tip, ...]:
    return {
        "throw": (Tip("1/4 Throw", lesson.throw, lesson.throw),),
        "correct": (Tip("2/4 The verdict", lesson.verdict, lesson.verdict), CORRECT),
        "undo": (UNDO,),
        "done": (DONE,),
    }.get(stage, ())


def stage_after(stage: Stage, change: Change, rewrite: str | None) -> Stage:
    """`rewrite` is "undo" or "correction", if the change was one. Nothing is forced: play may run ahead."""
    judged = not rewrite and any(notice.verdict for notice in change.notices)
    if stage in ("throw", "done") and judged:
        return "correct" if stage == "throw" else "over"
    if stage == "correct" and rewrite == "correction":
        return "undo"
    return "done" if stage == "undo" and rewrite == "undo" else stage
