"""What each hero has done in a match, for the recap at its end."""

from fractions import Fraction

from engine.data import Part


class Tally(Part):
    damage: int = 0
    best: int | None = None
    worst: int | None = None
    successes: int = 0
    expected: float | None = None
    """The successes that the odds gave. None without dice, since a flick has no odds."""

    def rolled(self, score: int, *, low_is_good: bool = False) -> None:
        scores = [one for one in (score, self.best, self.worst) if one is not None]
        self.worst, *_, self.best = sorted([score, *scores], reverse=low_is_good)

    def tried(self, successes: int, expected: Fraction) -> None:
        self.successes += successes
        self.expected = (self.expected or 0) + float(expected)
