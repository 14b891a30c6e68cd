"""Which face is up. Away from the lens's axis it is not the one in the middle of the die."""

import math
from dataclasses import dataclass

import numpy as np

from vision.dice.network import softmax
from vision.dice.pose import Facet, Pose

USUAL_FOV_DEG = 60.0
_SPREAD_DEG = 9.0


@dataclass(frozen=True)
class Top:
    facet: Facet
    share: float
    """How likely it is that this face, and no other, is the top one."""
    tilt_deg: float


def level_lean(centre: complex, width: int, height: int, fov_deg: float | None) -> complex:
    """How a level face leans there, under a camera that looks straight down."""
    across = width if fov_deg else max(width, height)
    focal = across / 2 / math.tan(math.radians(fov_deg or USUAL_FOV_DEG) / 2)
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
    return Top(pose.facets[best], float(shares[best]), float(tilts[best]))
