"""From distances to a face, and how far to trust it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from vision.teaching.files import Example
from vision.teaching.matching import Gallery, Look, Template

SURE = 0.9
FAMILIAR = 0.2
"""Beyond this distance a face is probably none of those taught."""
_NOISE = 0.01
"""Two pictures of one face differ by at least this much."""
_STEEPNESS = 5


@dataclass(frozen=True)
class Verdict:
    example: Example
    """The most alike."""
    distance: float
    confidence: float


class Lesson:
    """The examples of one kind, ready to compare dice with."""

    def __init__(self, looks: Mapping[Example, Look]) -> None:
        self.looks = looks
        self._gallery = Gallery([Template(look) for look in looks.values()])

    def has_plastic_of(self, look: Look) -> bool:
        return any(look.same_plastic(other) for other in self.looks.values())

    def judge(self, look: Look) -> Verdict:
        distances = dict(zip(self.looks, self._gallery.distances(look).tolist(), strict=True))
        nearest = min(distances, key=distances.__getitem__)
        best = distances[nearest]
        rival = min((far for other, far in distances.items() if other.face != nearest.face), default=FAMILIAR)
        odds = ((rival + _NOISE) / (best + _NOISE)) ** _STEEPNESS
        taught = 1 / (1 + math.exp(min(20 * (best - FAMILIAR) - 2, 50)))
        return Verdict(nearest, best, odds / (1 + odds) * taught)
