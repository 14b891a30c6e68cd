"""A histogram for each die, from the rolls that the camera read, and whether the die looks fair."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Final, Literal, NamedTuple

from device.store import Store
from engine.dice import Die, Face
from engine.journal import Answer, Journal
from engine.prompts import Roll

LEAST_EXPECTED = 5
"""Rolls of the rarest face, below which the chi-squared test is not to be trusted."""
FALSE_ALARMS = 0.01
"""The chance of calling any die biased when all are fair."""
TAIL_MARGIN = 2
"""With few rolls the test accuses up to a third more often than its p says."""
BIASED: Final = "looks biased"
Z_95 = NormalDist().inv_cdf(0.975)


class Seen(NamedTuple):
    die: Die
    colour: str | None
    face: Face
    overruled: bool = False
    """The face is the players' word against the camera's."""


Rolls = Counter[Seen]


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
    colour_unsure: bool = False
    """These are the rolls left over from a split by colour. Otherwise no colour means every colour."""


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
    """The count under None is of the rolls where the players overruled the camera."""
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
    if p_value < FALSE_ALARMS / TAIL_MARGIN / dice_judged:
        often = "under once in a million tries" if p_value < 1e-6 else f"once in {1 / p_value:,.0f} tries"
        reason = f"A fair die is this uneven {often}. A face that the camera misreads would look the same."
        return Histogram(*facts, p_value, BIASED, reason)
    room = max(one.high / one.fair for one in faces)
    reason = f"That is no proof: a face could still come up {room:.1f} times as often as it should."
    return Histogram(*facts, p_value, "no sign of bias", reason)


def _counts(rolls: Rolls, *, with_overruled: bool = False) -> Counter[Face | None]:
    counts = Counter[Face | None]()
    for seen, count in rolls.items():
        counts[None if seen.overruled and not with_overruled else seen.face] += count
    return counts


def _histograms_of(die: Die, rolls: Rolls, kinds: int) -> list[Histogram]:
    """Both the colour that is seen and the chance of a misreading can depend on the face. So no part of a
    kind's rolls is called biased unless all of them together are, at the faces that the players gave."""
    uneven = histogram(die, None, _counts(rolls, with_overruled=True), kinds).verdict == BIASED
    numbered = isinstance(die.faces[0], int)
    colours = {seen.colour for seen in rolls if seen.colour and numbered}
    whole = histogram(die, next(iter(colours)) if len(colours) == 1 else None, _counts(rolls), kinds)
    if whole.verdict == BIASED and not uneven:
        reason = "The camera misreads some faces more than others. With your corrections they are even."
        whole = replace(whole, verdict="no sign of bias", reason=reason)
    if len(colours) < 2:
        return [whole]
    by_colour = defaultdict[str | None, Rolls](Rolls)
    for seen, count in rolls.items():
        by_colour[seen.colour][seen] = count
    parts = [
        histogram(die, colour, _counts(one), kinds * len(by_colour)) for colour, one in by_colour.items()
    ]
    if uneven == any(part.verdict == BIASED for part in parts):
        return [replace(part, colour_unsure=part.colour is None) for part in parts]
    return [whole]


def histograms_of(rolls: Rolls) -> list[Histogram]:
    kinds = defaultdict[Die, Rolls](Rolls)
    for seen, count in rolls.items():
        kinds[seen.die][seen] = count
    found = [one for die, of_it in kinds.items() for one in _histograms_of(die, of_it, len(kinds))]
    return sorted(found, key=lambda one: -one.rolls)


def _rolls_in(journal: Journal) -> Rolls:
    rolls = Rolls()
    for position in range(len(journal)):
        entry = journal[position]
        move = entry.move
        if isinstance(entry.asked, Roll) and isinstance(move, Answer) and isinstance(move.value, list):
            for seen, face in zip(move.seen, move.value, strict=False):
                if seen and isinstance(face, Face):
                    rolls[Seen(entry.asked.die, seen.colour, face, seen.value != face)] += 1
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
        rolls = Rolls()
        for of_a_match in counted.values():
            rolls.update(of_a_match)
        return histograms_of(rolls)
