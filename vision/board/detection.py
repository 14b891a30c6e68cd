"""Decides which fitted squares are cubes, and which are shadows, gaps or print."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.board.backdrop import Backdrop, Comparison
from vision.board.fitting import CubeFitter, face_points
from vision.board.geometry import Array, View, inset, lengths, project, sample, square
from vision.board.proposals import propose
from vision.readings import Picture


@dataclass(frozen=True)
class Detection:
    centre: Array
    """Of the footprint, in millimetres."""
    angle: float
    paint: Array
    sides: Array
    scatter: float
    squareness: float
    roughness: float
    """How far the top is from one flat colour, in faint edges."""
    foreign: float
    gain: float

    @property
    def distinct(self) -> bool:
        """Its colour alone tells it from the board."""
        return self.foreign > 0.3

    @property
    def merit(self) -> float:
        return float(self.sides.mean() + 0.5 * self.foreign - 0.2 * self.roughness - 3 * self.scatter)

    @property
    def well_fitted(self) -> bool:
        each_axis = np.maximum(self.sides[:2], self.sides[2:]).min()
        return bool(each_axis > 0.6 and self.sides.mean() > 0.6 and self.scatter < 0.035)

    @property
    def plausible(self) -> bool:
        if self.distinct:
            return bool(self.sides.mean() > 0.45 and self.roughness < 1.6)
        return bool(self.sides.mean() > 0.5 and self.roughness < 0.9 and self.squareness > 0.25)


def detect(
    picture: Picture, view: View, backdrop: Backdrop, comparison: Comparison, edge: float
) -> list[Detection]:
    cells, angles, squareness = propose(comparison)
    if not len(cells):
        return []
    to_cells = backdrop.grid.from_mm @ view.lean(edge)
    fitter = CubeFitter(picture, view, edge, faint=0.04 * float(comparison.white.max()) + 2)
    fits = fitter.fit(project(np.linalg.inv(to_cells), cells), angles, reach=0.22)
    kept = _first_of_each(fits.centres, fits.sides.mean(axis=1) > 0.25, edge / 8)
    if not len(kept):
        return []
    fits = fitter.fit(fits.centres[kept], fits.angles[kept], reach=0.06)
    fits = fitter.fit(fits.centres, fits.angles, reach=0.03)

    patches = fitter.tops(fits.centres, fits.angles).reshape(-1, 4, 2, 4, 2, 3).mean(axis=(2, 4))
    patches = patches.reshape(-1, 16, 3)
    paints = np.median(patches, axis=1)
    roughness = np.sort(lengths(patches - paints[:, None]), axis=1)[:, -3] / fitter.faint
    face = face_points(fits.centres, fits.angles, edge)
    foreign = sample(comparison.foreign, to_cells, face).mean(axis=1)
    gains = np.median(sample(comparison.gain, to_cells, face), axis=1)
    columns = fits.centres, fits.angles, paints, fits.sides, fits.scatter, squareness[kept], roughness
    found = [Detection(*row) for row in zip(*columns, foreign, gains, strict=True)]
    return _choose([d for d in found if d.plausible], backdrop, edge)


def _first_of_each(centres: Array, wanted: Array, within: float) -> Array:
    same = lengths(centres[:, None] - centres) < within
    return np.flatnonzero(wanted & ~np.tril(same & wanted, -1).any(axis=1))


def _choose(found: list[Detection], backdrop: Backdrop, edge: float) -> list[Detection]:
    """Cubes cannot overlap, and a dim square of the board's own colour beside one is its shadow."""
    chosen: list[Detection] = []

    def rank(d: Detection) -> float:
        return d.merit - (0 if d.distinct else 2 * max(0.0, 0.9 - d.gain))

    for cube in sorted(found, key=rank, reverse=True):
        if inset(cube.centre, backdrop.grid.size_mm) < -edge / 2 and not (cube.distinct and cube.well_fitted):
            continue
        neighbours = [other for other in chosen if math.dist(other.centre, cube.centre) < 2.2 * edge]
        if neighbours and not cube.distinct and cube.gain < 0.88:
            continue
        if all(_overlap(cube, other, edge) < 0.15 for other in neighbours):
            chosen.append(cube)
    return chosen


def _overlap(one: Detection, other: Detection, edge: float) -> float:
    first, second = (square(d.centre, d.angle, edge).astype(np.float32) for d in (one, other))
    return cv2.intersectConvexConvex(first, second)[0] / edge**2
