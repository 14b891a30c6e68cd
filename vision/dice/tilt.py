"""How the camera is tilted, learnt from the dice alone.

Under a fixed camera some face of every die points the same way, which is up, while the others scatter.
Directions are unit vectors in the camera's frame: right, down the picture, and towards the lens.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.dice.layout import Floats
from vision.dice.pose import Pose

STEEPEST_DEG = 45
"""Past this the top faces are too foreshortened to read."""
_SIDES = {"d6": 6, "d8": 8, "d10": 10, "d100": 10, "d12": 12, "d20": 20}
_STEP_DEG, _REACH_DEG = 2.5, 70
_SCATTER_DEG = 6.0
"""Of a top face's direction, as the pose network gives it."""
_COCKED = 0.03
_MOST_WITNESSES = 5
"""The dice of one throw share their errors, so a larger pool proves no more."""
_NEAR_DEG, _SURE = 10.0, 0.99
_DRIFT_DEG = 1.5
KNOCKED = 0.002
"""The chance, at any one throw."""


def _direction(tilt: Floats) -> Floats:
    """From degrees of tilt, as a complex number that points the way."""
    angle = np.radians(np.abs(tilt))
    sideways = np.sin(angle) * np.exp(1j * np.angle(tilt))
    return np.stack([sideways.real, sideways.imag, np.cos(angle)], axis=-1).astype(np.float32)


_STEPS = np.arange(-_REACH_DEG, _REACH_DEG + 1, _STEP_DEG)
_TILTS = (_STEPS + 1j * _STEPS[:, None]).ravel()
_UPS = _direction(_TILTS)
_ANY = np.select([np.abs(_TILTS) <= STEEPEST_DEG + 5, np.abs(_TILTS) <= _REACH_DEG], [1.0, 0.2])
_ANY /= _ANY.sum()


@dataclass(frozen=True)
class Mount:
    tilt_deg: float = 0.0
    """From looking straight down."""
    toward_deg: float = 0.0
    """Where the far side of the table is in the picture, clockwise from the top."""
    fov_deg: float | None = None
    """The lens that these angles were worked out for. None is the usual one."""

    @cached_property
    def up(self) -> Floats:
        return _direction(np.asarray(self.tilt_deg * -1j * np.exp(1j * math.radians(self.toward_deg))))

    @property
    def too_steep(self) -> bool:
        return self.tilt_deg > STEEPEST_DEG + _SCATTER_DEG

    def apart_deg(self, other: "Mount") -> float:
        return math.degrees(math.acos(min(1.0, float(self.up @ other.up))))


@dataclass(frozen=True, eq=False)
class Witness:
    """What one die says of the tilt."""

    kind: str
    normals: Floats
    strengths: Floats
    sight: Floats
    """The way from the die to the lens."""

    @staticmethod
    def is_one(pose: Pose) -> bool:
        """A die of a plain kind that lies in the open."""
        return pose.kind in _SIDES and bool(
            pose.kinds.max() > 0.7 and pose.kinds[0] < 0.3 and pose.states[0] > 0.5
        )

    @classmethod
    def of(cls, pose: Pose, level: complex) -> "Witness":
        """`level` is how a face that is square to the lens's axis leans at the die's place."""
        leans = np.array([facet.lean for facet in pose.candidates])
        a, b = 1 + abs(level) ** 2, (leans * np.conj(level)).real
        upward = (b + np.sqrt(np.maximum(b * b - a * (np.abs(leans) ** 2 - 1), 0))) / a
        sideways = leans - upward * level
        normals = np.column_stack([sideways.real, sideways.imag, upward]).astype(np.float32)
        sight = np.array([-level.real, -level.imag, 1], np.float32)
        return cls(
            pose.kind,
            normals / np.linalg.norm(normals, axis=1, keepdims=True),
            np.array([facet.strength for facet in pose.candidates], np.float32),
            sight / np.linalg.norm(sight),
        )

    @cached_property
    def likelihoods(self) -> tuple[Floats, Floats]:
        """For each tilt, against a die that lies anyhow: with its top face among those seen, and without."""
        variance = math.radians(_SCATTER_DEG) ** 2
        near = np.exp((_UPS @ self.normals.T - 1) / variance) * np.minimum(1, 2 * self.strengths)
        fit = near.max(axis=1) * 2 / (_SIDES.get(self.kind, 8) * variance)
        # A top face that is seen almost edge on is often not made out.
        unseen = np.clip(2 * (0.65 - _UPS @ self.sight), 0, 0.7)
        upright_sides = np.ones_like(unseen)
        if self.kind == "d6":
            side = self.normals[self.strengths.argmax()]
            upright_sides = 4 * np.exp(-((_UPS @ side) ** 2) / (4 * variance))
        return (1 - _COCKED - unseen) * fit + _COCKED, unseen * upright_sides


@dataclass(frozen=True, eq=False)
class Belief:
    """The chance of each tilt."""

    chances: Floats
    evidence: float = 0.0
    """The log of how much likelier all the dice were than dice that lie anyhow."""

    @classmethod
    def unknown(cls) -> "Belief":
        """Straight down is the best first guess."""
        return cls(0.9 * _ANY + 0.1 * cls.of(Mount(), _SCATTER_DEG).chances)

    @classmethod
    def of(cls, mount: Mount, give_or_take_deg: float = 3.0) -> "Belief":
        chances = np.exp((_UPS @ mount.up - 1) / math.radians(give_or_take_deg) ** 2)
        return cls(chances / chances.sum())

    def after(self, throw: Sequence[Witness]) -> "Belief":
        telling = sorted(throw, key=lambda one: _SIDES[one.kind])
        chances = self.chances
        for witness in telling[:_MOST_WITNESSES]:
            chances = chances * np.add(*witness.likelihoods)
        return Belief(chances / chances.sum(), self.evidence + math.log(chances.sum()))

    def later(self, knocked: float = KNOCKED) -> "Belief":
        """By the next throw the stand may have sagged a little, or been knocked anywhere."""
        grid = self.chances.reshape(len(_STEPS), -1)
        sagged = cv2.GaussianBlur(grid, (5, 5), _DRIFT_DEG / _STEP_DEG).ravel()
        return Belief((1 - knocked) * sagged / sagged.sum() + knocked * _ANY, self.evidence)

    @cached_property
    def mount(self) -> Mount:
        around = self.chances * self._near(_UPS[self.chances.argmax()])
        tilt = complex(around @ _TILTS / around.sum())
        return Mount(round(abs(tilt), 1), round(math.degrees(np.angle(tilt * 1j)) % 360, 1) % 360)

    @property
    def sure(self) -> bool:
        return self.chance_of(self.mount) > _SURE

    def chance_of(self, mount: Mount) -> float:
        """That the tilt is about this one."""
        return float(self.chances @ self._near(mount.up))

    def chance_on_top(self, witness: Witness, normal: int) -> float:
        """That no other face of the die, seen or not, is nearer to level than this one."""
        seen, unseen = witness.likelihoods
        nearest = (_UPS @ witness.normals.T).argmax(axis=1) == normal
        return float(self.chances @ (nearest * seen / (seen + unseen)))

    @staticmethod
    def _near(up: Floats) -> Floats:
        return np.asarray(_UPS @ up > math.cos(math.radians(_NEAR_DEG)), np.float32)
