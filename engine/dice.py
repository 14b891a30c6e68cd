"""Dice and their exact odds."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from engine.data import Fact

Face = int | str


class Die(Fact):
    kind: str
    """What the camera calls it. Any name but a standard kind is a die that the owner teaches."""
    faces: tuple[Face, ...]
    """One entry a side, so a symbol on three sides stands three times."""
    deck: str | None = None
    """A deck with a card for each face, whose fields the owner gives while teaching the die."""

    @property
    def distinct_faces(self) -> tuple[Face, ...]:
        return tuple(dict.fromkeys(self.faces))


def numbered(sides: int) -> Die:
    return Die(kind=f"d{sides}", faces=tuple(range(1, sides + 1)))


D6, D10, D12, D20 = numbered(6), numbered(10), numbered(12), numbered(20)


def totals(die: Die, count: int = 1, score: Callable[[Face], int] = int) -> dict[int, Fraction]:
    """The chance of each total when `count` dice are scored face by face and added."""
    face_scores = Counter(map(score, die.faces))
    ways = Counter({0: 1})
    for _ in range(count):
        before, ways = ways, Counter()
        for total, ways_so_far in before.items():
            for points, sides in face_scores.items():
                ways[total + points] += ways_so_far * sides
    outcomes = len(die.faces) ** max(count, 0)
    return {total: Fraction(n, outcomes) for total, n in ways.items()}


def chance(
    die: Die, succeeds: Callable[[int], bool], count: int = 1, score: Callable[[Face], int] = int
) -> Fraction:
    return sum((p for total, p in totals(die, count, score).items() if succeeds(total)), Fraction(0))
