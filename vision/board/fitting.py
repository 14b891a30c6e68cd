"""Fits a cube's outline to the full picture: its top's four edges, and the foot of each side that shows.

All proposals are fitted at once. Lengths are in cube edges, unless a name says millimetres.
"""

from dataclasses import dataclass

import numpy as np

from vision.board.geometry import Array, View, lengths, sample
from vision.readings import Picture

_STEP = 1 / 32
_ALONG = np.array([-0.36, -0.24, -0.12, 0.12, 0.24, 0.36], np.float32)
"""Where each edge is crossed. Its two halves are measured apart, which gives the angle."""
_LEVER = np.array([-0.24, 0.24], np.float32)
_FACE = np.stack(np.meshgrid(*[np.linspace(-0.34, 0.34, 8, dtype=np.float32)] * 2), axis=-1).reshape(-1, 2)
_AXIS = np.array([0, 0, 0, 1, 1, 1])
_FAR, _NEAR, _FOOT = (slice(first, None, 3) for first in range(3))
"""Each axis has three edges: the top's far and near ones, seen from the camera, and the near side's foot."""


@dataclass(frozen=True)
class Fits:
    centres: Array
    """Of the footprints, in millimetres."""
    angles: Array
    sides: Array
    """(n, 4), from 0 to 1: how clearly each side of the square shows."""
    scatter: Array
    """How far the measured edges are from a perfect cube's."""


def _axes(angles: Array) -> Array:
    cos, sin = np.cos(angles), np.sin(angles)
    return np.stack([cos, sin, -sin, cos], axis=-1).reshape(-1, 2, 2).astype(np.float32)


def face_points(centres: Array, angles: Array, cube_mm: float, spread: float = 1.0) -> Array:
    """An 8x8 lattice over each square, clear of its edges."""
    return np.asarray(centres[:, None] + _FACE @ _axes(angles) * (cube_mm * spread))


@dataclass(frozen=True)
class CubeFitter:
    picture: Picture
    view: View
    cube_mm: float
    faint: float
    """The change of colour that half counts as an edge."""

    def tops(self, centres: Array, angles: Array, spread: float = 1.0) -> Array:
        points = face_points(centres, angles, self.cube_mm, spread)
        return sample(self.picture, self.view.at_height(self.cube_mm), points)

    def fit(self, centres: Array, angles: Array, reach: float) -> Fits:
        """One step towards the best cube within `reach` of each proposal."""
        axes = _axes(angles)
        # At the height of the tops, a foot appears this far from its top edge.
        lean = (self.view.nadir - centres) / self.view.height_mm
        leans = np.einsum("nai,ni->na", axes, lean).astype(np.float32)
        towards = np.where(leans < 0, np.float32(-1), np.float32(1))
        outward = towards[:, _AXIS] * np.array([-1, 1, 1] * 2, np.float32)
        span = round(reach / _STEP) + 3
        strengths = self._edge_strengths(centres, angles, lean, outward, span)

        # A sliver of a side blurs into the top's edge, and a shadow's edge can pass for a foot.
        trust = np.ones(outward.shape, np.float32)
        trust[:, _FOOT] = np.clip(np.abs(leans) * 10 - 0.5, 0, 0.6)
        clarity = strengths / (strengths + self.faint)
        votes = (clarity * strengths**0.15).sum(axis=2) * trust[..., None]
        votes = np.where(outward[..., None] > 0, votes, votes[..., ::-1]).reshape(-1, 2, 3, 2 * span + 1)
        shifts = votes.sum(axis=2)[..., 3:-3].argmax(axis=2) + 3 - span

        nearby = (shifts[:, _AXIS] * outward).astype(int)[..., None, None] + np.arange(-3, 4)
        local = np.take_along_axis(strengths, nearby + span, axis=3)
        peaks = local[..., 1:-1].max(axis=3)
        mass = np.maximum(local - 0.6 * peaks[..., None], 0) + 1e-6
        found = (mass * nearby).sum(axis=3) / mass.sum(axis=3) * outward[..., None] * _STEP
        shown = peaks**2 / (peaks**2 + self.faint**2)
        trust[:, _NEAR] = 0.5
        trust[:, _FOOT] *= 0.4
        change, scatter = _solve(found, shown * trust[..., None])

        sides = shown.mean(axis=2)
        near = np.maximum(sides[:, _NEAR], sides[:, _FOOT] * np.minimum(trust[:, _FOOT] * 4, 0.9))
        moved = centres + np.einsum("na,nai->ni", change[:, :2], axes) * self.cube_mm
        return Fits(moved, angles + change[:, 2], np.hstack([sides[:, _FAR], near]), scatter)

    def _edge_strengths(self, centres: Array, angles: Array, lean: Array, outward: Array, span: int) -> Array:
        """(n, edge, half, offset): the change of colour met on the way out across each edge."""
        axes = _axes(angles)
        normals = axes[:, _AXIS] * outward[..., None] * self.cube_mm
        tangents = axes[:, 1 - _AXIS] * self.cube_mm
        middles = centres[:, None] + normals / 2
        middles[:, _FOOT] += lean[:, None] * self.cube_mm
        offsets = (np.arange(-span - 3, span + 2) * _STEP).astype(np.float32)
        # As complex numbers, so that numpy's inner loops run along the offsets.
        start, normal, tangent = (
            np.ascontiguousarray(part, np.float32).view(np.complex64) for part in (middles, normals, tangents)
        )
        points = (start + tangent * _ALONG)[..., None] + (normal * offsets)[:, :, None]
        pairs = points.view(np.float32).reshape(len(centres), 36 * len(offsets), 2)
        colours = sample(self.picture, self.view.at_height(self.cube_mm), pairs)
        lines = colours.reshape(-1, 6, 2, 3, len(offsets), 3)
        profiles = (lines[:, :, :, 0] + lines[:, :, :, 1] + lines[:, :, :, 2]) / 3
        changes = lengths(profiles[..., 4:, :] - profiles[..., 2:-2, :])
        # An edge of the top is where the top's own colour ends, not any change beyond that.
        paint = self.tops(centres, angles, spread=0.45).mean(axis=1)
        departure = lengths(profiles[..., :-4, :] - paint[:, None, None, None])
        gate = 1 / (1 + (departure / (2 * self.faint + 0.3 * changes)) ** 4)
        gate[:, _FOOT] = 1
        return np.asarray(np.maximum(changes - 0.35 * self.faint, 0) * gate)


def _solve(found: Array, weights: Array) -> tuple[Array, Array]:
    """The slide along each axis and the turn that best explain the half edges, and what is left over."""
    design = np.zeros((6, 2, 3))
    design[:3, :, 0], design[3:, :, 1] = 1, 1
    design[:3, :, 2], design[3:, :, 2] = -_LEVER, _LEVER
    terms, found, weights = design.reshape(12, 3), found.reshape(-1, 12), weights.reshape(-1, 12) + 1e-4
    robust = weights
    for _ in range(3):
        weighted = terms.T * robust[:, None]
        change = np.linalg.solve(weighted @ terms + 1e-4 * np.eye(3), weighted @ found[..., None])[..., 0]
        squares = (found - change @ terms.T) ** 2
        robust = weights / (1 + squares / 0.025**2)
    return change, np.sqrt((weights * squares).sum(axis=1) / weights.sum(axis=1))
