"""From distances to a face, and how far to trust it."""

import math
from dataclasses import dataclass

import numpy as np

from vision.teaching.matching import Gallery, Look, Template
from vision.teaching.store import EXAMPLES_USED, TaughtKind

SURE = 0.9
_NOISE = 0.01
"""Added to every distance: two pictures of one face differ by about this much."""
_ALIKE = 0.25


@dataclass(frozen=True)
class Verdict:
    face: str
    distance: float
    confidence: float


class Lesson:
    """One taught kind, ready to compare dice with."""

    def __init__(self, kind: TaughtKind, looks: list[Look]) -> None:
        self.kind = kind
        self._faces = np.array(
            [face for face, examples in kind.faces.items() for _ in examples[-EXAMPLES_USED:]]
        )
        self._gallery = Gallery([Template(look) for look in looks])

    def judge(self, look: Look) -> Verdict:
        distances = self._gallery.distances(look)
        nearest = sorted((float(distances[self._faces == face].min()), face) for face in self.kind.faces)
        (best, face), rival = nearest[0], nearest[1][0] if len(nearest) > 1 else _ALIKE
        odds = ((rival + _NOISE) / (best + _NOISE)) ** 5
        return Verdict(face, best, odds / (1 + odds) / (1 + math.exp(20 * (best - 0.35))))
