"""Joins straight edges into card shapes, where glare, a shadow or another card breaks an outline."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards import quads
from vision.cards.quads import Quad
from vision.readings import Picture

Floats = NDArray[np.float32]

_MOST_LINES = 56
_MOST_SHAPES = 24


def joined_shapes(grey: Picture, least_area: float) -> list[Quad]:
    """The best first."""
    found = cv2.createLineSegmentDetector(cv2.LSD_REFINE_NONE, 0.75, quant=1.2).detect(grey)[0]
    if found is None:
        return []
    reach = int(np.hypot(*grey.shape))
    points, ways, seen = _lines(np.asarray(found, np.float32).reshape(-1, 2, 2), reach)
    normals = ways[:, ::-1] * np.array([1, -1], np.float32)
    sines = ways @ normals.T
    gaps = ((points[None] - points[:, None]) * normals[None]).sum(axis=2)
    # How far along one line it crosses another.
    meets = gaps / np.where(abs(sines) > 0.85, sines, np.inf)
    # A shape is two pairs of nearly parallel lines, each of which shows between the other pair.
    first, second = np.nonzero(np.triu((abs(sines) < 0.3) & (abs(gaps) > 0.6 * np.sqrt(least_area))))
    starts, ends = (np.clip(meets[:, pair] + reach, 0, 2 * reach - 1).astype(int) for pair in (first, second))
    drawn = abs(np.take_along_axis(seen, ends, 1) - np.take_along_axis(seen, starts, 1))
    lengths = abs(ends - starts) + 1
    fits = (drawn > 0.4 * lengths) & (abs(sines[:, first]) > 0.85) & (abs(sines[:, second]) > 0.85)
    closed = fits[first] & fits[second]
    one, other = np.nonzero(np.triu(closed & closed.T))
    sides = np.stack([first[one], first[other], second[one], second[other]], axis=1)
    between = np.stack([other, one, other, one], axis=1)
    length, covered = lengths[sides, between], drawn[sides, between]
    width, height = length[:, ::2].mean(axis=1), length[:, 1::2].mean(axis=1)
    slenderness = np.maximum(width / height, height / width)
    share = covered.sum(axis=1) / length.sum(axis=1)
    likely = (slenderness > 1.2) & (slenderness < 1.65) & (share > 0.68) & (width * height > least_area)
    merit = (share - 0.5) * length.sum(axis=1)
    sides = sides[likely][np.argsort(-merit[likely])][: 10 * _MOST_SHAPES]
    corners = points[sides] + ways[sides] * meets[sides, sides[:, [3, 0, 1, 2]]][..., None]
    shapes: list[Quad] = []
    for quad in corners.astype(np.float32):
        shape = quads.top_first(quad if cv2.contourArea(quad, oriented=True) > 0 else quad[::-1])
        if len(shapes) < _MOST_SHAPES and not quads.among(shape, shapes, 0.07 * np.sqrt(quads.area(shape))):
            shapes.append(shape)
    return shapes


def _lines(segments: Floats, reach: int) -> tuple[Floats, Floats, NDArray[np.int64]]:
    """A point and a direction for each of the longest lines, and a running count of its pixels that show."""
    lengths = np.linalg.norm(segments[:, 1] - segments[:, 0], axis=1)
    left = segments[np.argsort(-lengths)][: int((lengths > 9).sum())]
    lines, seen = np.zeros((_MOST_LINES, 4), np.float32), np.zeros((_MOST_LINES, 2 * reach), bool)
    count = 0
    while len(left) and count < _MOST_LINES:
        start, end = left[0]
        way = (end - start) / np.hypot(*(end - start))
        along, beside = (left - start) @ way, (left - start) @ (way[::-1] * np.array([1, -1], np.float32))
        on_line = (abs(beside) < 1.5 + 0.012 * abs(along)).all(axis=1)
        for low, high in np.sort(along[on_line] + reach).astype(int).tolist():
            seen[count, low:high] = True
        lines[count] = (*start, *way)
        left, count = left[~on_line], count + 1
    return lines[:count, :2], lines[:count, 2:], seen[:count].cumsum(axis=1)
