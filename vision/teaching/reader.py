"""One reader for standard dice, taught dice and corrections."""

from collections.abc import Sequence
from dataclasses import replace

from vision.dice import KINDS, DiceReader, Found
from vision.readings import DieReading, Picture
from vision.teaching.emblem import find_emblem, portrait
from vision.teaching.matching import Look
from vision.teaching.store import EXAMPLES_USED, TaughtDice, TaughtKind
from vision.teaching.verdict import SURE, Lesson


class TableReader:
    def __init__(self, standard: DiceReader, taught: TaughtDice) -> None:
        self._standard = standard
        self._taught = taught
        self._lessons: dict[str, Lesson] = {}

    def find(self, picture: Picture, die_px: float | None = None) -> list[Found]:
        return self._standard.find(picture, die_px)

    def read(self, picture: Picture, expect: str | None = None) -> list[DieReading]:
        return self.read_found([picture], self.find(picture), expect)

    def read_crop(self, picture: Picture, expect: str | None = None) -> list[DieReading]:
        return [
            self._second_opinion(die, portrait(picture), expect)
            for die in self._standard.read_crop(picture, expect)
        ]

    def read_found(
        self, pictures: Sequence[Picture], found: Sequence[Found], expect: str | None = None
    ) -> list[DieReading]:
        dice = self._standard.read_found(pictures, found, expect)
        return [self._second_opinion(die, portrait(pictures[-1], die.box), expect) for die in dice]

    def _lesson(self, kind: TaughtKind) -> Lesson:
        if kind.name not in self._lessons or self._lessons[kind.name].kind is not kind:
            examples = [example for of_face in kind.faces.values() for example in of_face[-EXAMPLES_USED:]]
            self._lessons[kind.name] = Lesson(kind, [Look(find_emblem(each.picture)) for each in examples])
        return self._lessons[kind.name]

    def _second_opinion(self, die: DieReading, picture: Picture, expect: str | None) -> DieReading:
        kind = self._taught.kind(expect) if expect else None
        if kind is None or kind.name in KINDS:
            return die
        verdict = self._lesson(kind).judge(Look(find_emblem(picture)))
        doubt = None if verdict.confidence >= SURE else "unclear"
        return replace(die, kind=kind.name, value=verdict.face, confidence=verdict.confidence, doubt=doubt)
