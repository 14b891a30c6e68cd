"""Lays a die's emblem over each example, at every turn, and measures what still differs."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.readings import Picture

Floats = NDArray[np.float32]
Points = NDArray[np.complex64]

FACE_PX = 64
_RADIUS_PX = 21.0
_from_middle = np.hypot(*(np.indices((FACE_PX, FACE_PX)) - (FACE_PX - 1) / 2)) / _RADIUS_PX
_MIDDLE, _RIM = _from_middle < 0.9, abs(_from_middle - 1) < 0.12
_BLACK = 30
_SAME_TINT, _TINT_COST = 0.3, 0.25
_TURNS = 32
_RINGS = (np.arange(8) + 0.7) / 8
_POLAR = (_RINGS[:, None] * np.exp(2j * np.pi * np.arange(_TURNS) / _TURNS)).astype(np.complex64)
_POLAR_WEIGHTS = np.repeat(_RINGS**0.5, _TURNS).astype(np.float32)
_SHIFTS = np.array(
    [0, *(0.1 * np.exp(2j * np.pi * np.arange(6) / 6)), *(0.2 * np.exp(2j * np.pi * np.arange(12) / 12))]
)
_ZOOMS = np.array([0.86, 1, 1.16])
_axis = np.linspace(-1.05, 1.05, 23)
_GRID = (_axis + 1j * _axis[:, None]).astype(np.complex64)
_DISC = _GRID[abs(_GRID) <= 1.06]
_WEIGHTS = np.exp(-0.8 * abs(_DISC) ** 2).astype(np.float32)
_BASIS = np.stack([np.ones(len(_DISC)), _DISC, _DISC.conj()]).astype(np.complex64)
"""A pose is three complex numbers: place, turn with size, and slant."""
_PEAKS = 3
_REFINED = 40
_STEPS = 5
_FLAT = 5.0
"""Grey levels of contrast below which a face counts as blank."""
_SOFT, _FINE, _BROAD = 1.6, 0.9, 4.5
_KEEP_BROAD = 0.3
_SLANT_COST = 1.0


def _sample(plane: Floats, points: Points) -> Floats:
    flat = np.ascontiguousarray(points.reshape(-1, points.shape[-1]), np.complex64)
    where = flat.view(np.float32).reshape(*flat.shape, 2)
    sampled = cv2.remap(plane, where, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
    return np.asarray(sampled, np.float32)


def _unit(samples: Floats, weights: Floats) -> Floats:
    """Takes out brightness and contrast. A blank face stays short, so its noise is not magnified."""
    centred = (samples - (samples @ (weights**2 / (weights @ weights)))[..., None]) * weights
    energy = np.einsum("...i,...i->...", centred, centred) + _FLAT**2 * (weights @ weights)
    return np.asarray(centred / np.sqrt(energy)[..., None], np.float32)


def _hue(bgr: Floats) -> complex:
    blue, green, red = np.log(bgr).tolist()
    return complex(red - (green + blue) / 2, 0.87 * (green - blue))


class Look:
    """One picture of a top face, square on and `FACE_PX` wide, ready to compare."""

    def __init__(self, face: Picture) -> None:
        grey = cv2.cvtColor(face, cv2.COLOR_BGR2GRAY).astype(np.float32)
        soft, fine, broad = (
            np.asarray(cv2.GaussianBlur(grey, (0, 0), s), np.float32) for s in (_SOFT, _FINE, _BROAD)
        )
        self.soft = soft - 0.5 * broad
        self.fine = fine - (1 - _KEEP_BROAD) * broad
        pixels = face[_MIDDLE].astype(np.float32)
        self.body = np.median(face[_RIM], axis=0) + _BLACK
        contrast = abs(pixels + _BLACK - self.body).sum(axis=1)
        ink = pixels[contrast >= np.percentile(contrast, 90)].mean(axis=0) + _BLACK
        self.tint = _hue(ink / self.body)
        """The ink's colour against the body's, which no lamp changes."""

    def same_plastic(self, other: "Look") -> bool:
        ratio = self.body / other.body
        return bool(abs(_hue(ratio)) < 0.45 and abs(np.log(ratio.mean())) < 0.9)

    def points(self, unit_points: Points) -> Points:
        return np.asarray((FACE_PX - 1) / 2 * (1 + 1j) + _RADIUS_PX * unit_points, np.complex64)


class Template:
    def __init__(self, look: Look) -> None:
        self.tint = look.tint
        polar = _unit(_sample(look.soft, look.points(_POLAR)).ravel(), _POLAR_WEIGHTS).reshape(_POLAR.shape)
        self.turned = np.stack([np.roll(polar, turn, axis=1).ravel() for turn in range(_TURNS)])
        step = 0.04
        nudged = look.points(_DISC + np.array([0, step, -step, 1j * step, -1j * step])[:, None])
        soft = _unit(_sample(look.soft, nudged), _WEIGHTS)
        self.soft = soft[0]
        self.fine = _unit(_sample(look.fine, nudged[:1]), _WEIGHTS)[0]
        slope = (soft[1] - soft[2] + 1j * (soft[3] - soft[4])) / (2 * step)
        pulls = slope * _BASIS.conj()
        jacobian = np.vstack([pulls.real, pulls.imag])
        normal = jacobian @ jacobian.T
        solver = np.linalg.solve(normal + np.eye(6) * (0.02 * np.trace(normal) / 6 + 0.05), jacobian)
        self.solver = solver.astype(np.float32)


class Gallery:
    def __init__(self, templates: Sequence[Template]) -> None:
        self._turned = np.vstack([template.turned for template in templates])
        self._soft = np.stack([template.soft for template in templates])
        self._fine = np.stack([template.fine for template in templates])
        self._tints = np.array([template.tint for template in templates])
        self._solvers = np.stack([template.solver for template in templates])

    def distances(self, look: Look) -> Floats:
        """To each template: 0 for the same picture, and about 1 for an unrelated one."""
        which, poses = self._rough(look)
        solvers, wanted = self._solvers[which], self._soft[which]
        for _ in range(_STEPS):
            error = _unit(_sample(look.soft, look.points(poses @ _BASIS)), _WEIGHTS) - wanted
            real = -(solvers @ error[..., None])[..., 0].clip(-0.1, 0.1) * 1.2
            shift, grow, slant = (real[:, :3] + 1j * real[:, 3:]).T
            _, a, b = poses.T
            poses = poses + np.stack(
                [a * shift + b * shift.conj(), a * grow + b * slant.conj(), a * slant + b * grow.conj()],
                axis=1,
            )
        error = _unit(_sample(look.fine, look.points(poses @ _BASIS)), _WEIGHTS) - self._fine[which]
        strain = np.maximum(abs(poses[:, 2] / poses[:, 1]) - 0.08, 0) + np.maximum(
            abs(np.log(abs(poses[:, 1]))) - 0.25, 0
        )
        distances = np.ones(len(self._fine), np.float32)
        np.minimum.at(distances, which, (error * error).sum(axis=1) / 2 + _SLANT_COST * strain)
        distances += _TINT_COST * np.maximum(abs(self._tints - look.tint) - _SAME_TINT, 0)
        return distances

    def _rough(self, look: Look) -> tuple[NDArray[np.intp], Points]:
        """The likeliest templates, each with a pose to start from."""
        shifts, zooms = (grid.ravel() for grid in np.meshgrid(_SHIFTS, _ZOOMS))
        tries = _unit(
            _sample(look.soft, look.points(shifts[:, None] + zooms[:, None] * _POLAR.ravel())), _POLAR_WEIGHTS
        )
        scores = self._turned @ tries.T
        best_try = scores.argmax(axis=1).reshape(-1, _TURNS)
        by_turn = scores.max(axis=1).reshape(-1, _TURNS)
        peak = (by_turn >= np.roll(by_turn, 1, axis=1)) & (by_turn >= np.roll(by_turn, -1, axis=1))
        turns = np.argsort(np.where(peak, -by_turn, 1), axis=1)[:, :_PEAKS].ravel()
        which = np.repeat(np.arange(len(by_turn)), _PEAKS)
        # Every template's best turn goes before any second-best one of a like score.
        rank = by_turn[which, turns] - 0.04 * np.tile(np.arange(_PEAKS), len(by_turn))
        kept = np.argsort(-rank)[:_REFINED]
        which, turns = which[kept], turns[kept]
        chosen = best_try[which, turns]
        turn = zooms[chosen] * np.exp(2j * np.pi * turns / _TURNS)
        return which, np.stack([shifts[chosen], turn, 0 * turn], axis=1).astype(np.complex64)
