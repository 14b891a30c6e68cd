"""A histogram for each die, from the rolls that the camera read, and whether the die looks fair."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal

from device.store import Store
from engine.dice import Die, Face
from engine.journal import Answer, Journal
from engine.prompts import Roll

LEAST_EXPECTED = 5
"""Rolls of the rarest face, below which the chi-squared test is not to be trusted."""
FALSE_ALARMS = 0.01
"""The chance of calling any die biased when all are fair."""
Z_95 = NormalDist().inv_cdf(0.975)

Rolls = Counter[tuple[Die, str | None, Face | None]]
"""By die, colour and face. The face is None where the players overruled the camera."""


@dataclass(frozen=True)
class FaceCount:
    face: Face
    count: int
    fair: float
    low: float
    high: float


@dataclass(frozen=True)
class Histogram:
    kind: str
    colour: str | None
    rolls: int
    overruled: int
    faces: list[FaceCount]
    p_value: float | None
    verdict: Literal["too few rolls", "no sign of bias", "looks biased"]
    reason: str


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """95% bounds on a share."""
    spread = Z_95 * math.sqrt(count * (total - count) / max(total, 1) + Z_95**2 / 4)
    low, high = ((count + Z_95**2 / 2 + way * spread) / (total + Z_95**2) for way in (-1, 1))
    return max(0.0, low), min(1.0, high)


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The closed form for whole degrees of freedom, which spares the Pi SciPy."""
    if (half := statistic / 2) <= 0:
        return 1.0
    powers = (freedom / 2 - step for step in range(1, freedom // 2 + 1))
    series = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, series + math.erfc(math.sqrt(half)) * (freedom % 2))


def histogram(
    die: Die, colour: str | None, counts: Mapping[Face | None, int], dice_judged: int = 1
) -> Histogram:
    sides = Counter(die.faces)
    rolled = {face: counts.get(face, 0) for face in sides}
    total = sum(rolled.values())
    faces = [
        FaceCount(face, rolled[face], share / len(die.faces), *wilson_interval(rolled[face], total))
        for face, share in sides.items()
    ]
    facts = (die.kind, colour, total, counts.get(None, 0), faces)
    needed = math.ceil(LEAST_EXPECTED * len(die.faces) / min(sides.values()))
    if total < needed:
        return Histogram(*facts, None, "too few rolls", f"A verdict needs {needed}.")
    statistic = sum((one.count - total * one.fair) ** 2 / (total * one.fair) for one in faces)
    p_value = chi_squared_tail(statistic, len(faces) - 1)
    if p_value < FALSE_ALARMS / dice_judged:
        often = "under once in a million tries" if p_value < 1e-6 else f"once in {1 / p_value:,.0f} tries"
        reason = f"A fair die is this uneven {often}. A face that the camera misreads would look the same."
        return Histogram(*facts, p_value, "looks biased", reason)
    room = max(one.high / one.fair for one in faces)
    reason = f"That is no proof: a face could still come up {room:.1f} times as often as it should."
    return Histogram(*facts, p_value, "no sign of bias", reason)


def _rolls_in(journal: Journal) -> Rolls:
    rolls = Rolls()
    for position in range(len(journal)):
        entry = journal[position]
        move = entry.move
        if isinstance(entry.asked, Roll) and isinstance(move, Answer) and isinstance(move.value, list):
            for seen, face in zip(move.seen, move.value, strict=False):
                if seen:
                    rolls[entry.asked.die, seen.colour, seen.value if seen.value == face else None] += 1
    return rolls


class DiceTally:
    """Remembers each match's count, so that only matches played since are read again."""

    def __init__(self) -> None:
        self._counted: dict[tuple[int, str, int], Rolls] = {}

    def histograms(self, store: Store) -> list[Histogram]:
        counted = {}
        for saved in store.matches.saved():
            journal = store.matches.journal(saved.id)
            key = (saved.id, saved.started, journal.revision)
            counted[key] = self._counted[key] if key in self._counted else _rolls_in(journal)
        self._counted = counted
        dice = defaultdict[tuple[Die, str | None], Counter[Face | None]](Counter)
        for rolls in counted.values():
            for (die, colour, face), count in rolls.items():
                dice[die, colour][face] += count
        found = [histogram(die, colour, counts, len(dice)) for (die, colour), counts in dice.items()]
        return sorted(found, key=lambda one: -one.rolls)
