"""The dice's shapes, each scaled so that its faces lie 1 from its centre."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

import numpy as np

from vision.render.camera import Floats

INRADIUS_MM = {"d4": 3.9, "d6": 8.0, "d8": 6.8, "d10": 7.4, "d100": 7.4, "d12": 9.0, "d20": 10.0}
# Half the side of a face's artwork, in radii of the circle inscribed in that face.
ART_REACH = {"d4": 1.7, "d6": 1.15, "d8": 1.5, "d10": 1.4, "d100": 1.4, "d12": 1.1, "d20": 1.4}
GOLDEN = (1 + 5**0.5) / 2


@dataclass(frozen=True)
class Solid:
    normals: Floats
    """Face i lies opposite face -1 - i."""
    centres: Floats
    ups: Floats
    """For each face, every direction in which a numeral's top may point."""
    reach: float
    edge_points: Floats
    radius: float


def _corners(kind: str, slender: float) -> Floats:
    signs = np.array(list(product((1.0, -1.0), repeat=3)))
    if kind == "d4":
        return np.array(signs[signs.prod(axis=1) > 0])
    if kind == "d6":
        return signs
    if kind == "d8":
        return np.vstack([np.eye(3), -np.eye(3)])
    if kind in ("d10", "d100"):
        turn, cos = np.arange(10) * np.pi / 5, np.cos(np.pi / 5)
        zigzag = (1 - cos) / (1 + cos) * slender * (-1.0) ** np.arange(10)
        return np.vstack([np.c_[np.cos(turn), np.sin(turn), zigzag], [[0, 0, slender], [0, 0, -slender]]])
    rectangle = signs[:4] * ((0, 1, GOLDEN) if kind == "d20" else (0, GOLDEN, 1 / GOLDEN))
    rectangles = np.vstack([np.roll(rectangle, shift, axis=1) for shift in range(3)])
    return rectangles if kind == "d20" else np.vstack([rectangles, signs])


def _face_normals(corners: Floats) -> Floats:
    a, b, c = corners[np.array(list(combinations(range(len(corners)), 3))).T]
    normals = np.cross(b - a, c - a)
    normals *= np.sign((normals * a).sum(axis=1))[:, None] / np.linalg.norm(normals, axis=1)[:, None]
    heights = (normals * a).sum(axis=1)
    outer = normals[((normals @ corners.T).max(axis=1) < heights + 1e-6) & (heights > 1e-6)]
    # Sorting puts opposite normals at opposite ends.
    unique: Floats = np.unique(outer.round(6) + 0.0, axis=0)
    return unique


@cache
def solid(kind: str, slender: float = 1.05) -> Solid:
    corners = _corners(kind, slender)
    normals = _face_normals(corners)
    corners = corners / (corners @ normals[0]).max()
    on_face = np.abs(normals @ corners.T - 1) < 1e-4
    edges = [
        (i, j) for i, j in combinations(range(len(corners)), 2) if (on_face[:, i] & on_face[:, j]).sum() == 2
    ]
    centres, ups = [], []
    for normal, mine in zip(normals, on_face, strict=True):
        sides = np.array([corners[[i, j]] for i, j in edges if mine[i] and mine[j]])
        along = sides[:, 1] - sides[:, 0]
        inward = np.cross(normal, along / np.linalg.norm(along, axis=1)[:, None])
        inward *= np.sign(((corners[mine].mean(axis=0) - sides[:, 0]) * inward).sum(axis=1))[:, None]
        # The inscribed circle's centre is equally far from every side.
        system = np.vstack([np.c_[inward, -np.ones(len(sides))], [*normal, 0]])
        *centre, inscribed = np.linalg.lstsq(system, [*(inward * sides[:, 0]).sum(axis=1), 1], rcond=None)[0]
        up = inward if kind == "d6" else corners[mine] - centre
        lengths = np.linalg.norm(up, axis=1)
        centres.append(centre)
        ups.append((up / lengths[:, None])[lengths > lengths.max() - 1e-3])
    steps = np.array([0, 0.07, 0.18, 0.33, 0.5, 0.67, 0.82, 0.93, 1])[:, None]
    edge_points = np.vstack([corners[i] * steps + corners[j] * (1 - steps) for i, j in edges])
    radius = float(np.linalg.norm(corners, axis=1).max())
    return Solid(normals, np.array(centres), np.array(ups), inscribed * ART_REACH[kind], edge_points, radius)


@cache
def long_solid(length: float, arched: bool) -> Solid:
    """A d4 that rolls on four long faces, which come first. The planes of its ends lie further than 1."""
    sides = np.array([(1.0, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0)])
    along = np.array([0, 0, 1.0])
    if arched:
        # Each end is half a cylinder, and the two lie crosswise.
        ends = [
            (sides[across] * np.cos(turn) + way * along * np.sin(turn)) / (1 + (length - 1) * np.sin(turn))
            for across, way in enumerate((1, -1))
            for turn in np.arange(1, 8) * np.pi / 8
        ]
    else:
        ends = [(0.8 * side + way * along) / (length + 0.8) for side in sides for way in (1, -1)]
    normals = np.vstack([sides, ends])
    triples = normals[np.array(list(combinations(range(len(normals)), 3)))]
    meetings = np.linalg.inv(triples[np.abs(np.linalg.det(triples)) > 1e-6]).sum(axis=2)
    corners = np.unique(meetings[(meetings @ normals.T).max(axis=1) < 1 + 1e-6].round(5), axis=0)
    centres = normals / (normals * normals).sum(axis=1)[:, None]
    ups = np.array([[along, -along]] * len(normals))
    rim = np.vstack([corners, *((a + b) / 2 for a, b in combinations(corners, 2))])
    rim = rim[(rim @ normals.T > 1 - 1e-4).sum(axis=1) > 1]
    return Solid(normals, centres, ups, ART_REACH["d6"], rim, float(np.linalg.norm(corners, axis=1).max()))
