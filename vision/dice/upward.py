"""Which face is up. Away from the lens's axis it is not the one in the middle of the die."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.dice.network import softmax
from vision.dice.pose import Facet, Pose

_USUAL_FOV_DEG = 60.0
_SPREAD_DEG = 9.0
# The fewer its faces, the less likely that a die's top was mistaken.
_WITNESS = {"d6": 1.0, "d10": 0.7, "d12": 0.7, "d20": 0.3}
_TRUST_IN_MOUNT = 1.2


@dataclass(frozen=True)
class Top:
    facet: Facet
    share: float
    """How likely it is that this face, and no other, is the top one."""
    tilt_deg: float
    level: complex
    """The lean that the tilt was measured from."""


def level_lean(centre: complex, width: int, height: int, fov_deg: float | None) -> complex:
    """How a level face leans there, under a camera that looks straight down."""
    across = width if fov_deg else max(width, height)
    focal = across / 2 / math.tan(math.radians(fov_deg or _USUAL_FOV_DEG) / 2)
    return (centre - complex(width, height) / 2) / focal


def _tilt_deg(lean: complex, level: complex) -> float:
    """A unit normal with upward part u shows as its sideways part plus u times `level`. Solves for u."""
    a, b = 1 + abs(level) ** 2, (lean * level.conjugate()).real
    upward = (b + math.sqrt(max(b * b - a * (abs(lean) ** 2 - 1), 0))) / a
    return math.degrees(math.atan2(abs(lean - upward * level), upward))


def top(pose: Pose, level: complex) -> Top:
    tilts = np.array([_tilt_deg(facet.lean, level) for facet in pose.facets])
    strengths = np.array([facet.strength for facet in pose.facets])
    shares = softmax(-0.5 * (tilts / _SPREAD_DEG) ** 2 + 3 * np.log(strengths + 1e-6))
    best = int(shares.argmax())
    return Top(pose.facets[best], float(shares[best]), float(tilts[best]), level)


def tops(poses: Sequence[Pose], levels: Sequence[complex]) -> list[Top]:
    """A crooked camera makes all the dice lean alike, so each is judged against the others."""
    found = [top(pose, level) for pose, level in zip(poses, levels, strict=True)]
    for _ in range(2 if len(poses) > 1 else 0):
        errors = np.array([each.facet.lean for each in found]) - levels
        weights = np.array(
            [
                _WITNESS.get(pose.kind, 0) * each.share * (each.tilt_deg < 35)
                for pose, each in zip(poses, found, strict=True)
            ]
        )
        shared = (weights @ errors - weights * errors) / (weights.sum() - weights + _TRUST_IN_MOUNT)
        found = [top(pose, level) for pose, level in zip(poses, levels + shared, strict=True)]
    return found
