"""Proposes where cube tops may be: squares of edges that the empty board does not have."""

from functools import cache

import cv2
import numpy as np

from vision.board.backdrop import CELLS_PER_EDGE, Comparison, channel_sum
from vision.board.geometry import Array

_ANGLES = np.radians(np.arange(0, 90, 15))
_REACH = CELLS_PER_EDGE // 2 + 2
_MOST_CELLS = 3000
_MOST_PROPOSALS = 64
_WEAKEST = 0.2


@cache
def _templates() -> Array:
    """For each angle, weights on a window's (cos 2a, sin 2a) edges that sum to 1 on a perfect square."""
    y, x = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1]
    half = CELLS_PER_EDGE / 2
    templates = []
    for angle in _ANGLES:
        u, v = np.abs(x * np.cos(angle) + y * np.sin(angle)), np.abs(y * np.cos(angle) - x * np.sin(angle))
        first, second = (
            np.clip(1.2 - np.abs(a - half - 0.1), 0, 1) * np.clip(half - 0.3 - b, 0, 1)
            for a, b in ((u, v), (v, u))
        )
        sides = (first - second) / (first + second).sum()
        templates.append(np.dstack([sides * np.cos(2 * angle), sides * np.sin(2 * angle)]).ravel())
    return np.array(templates, np.float32).T


def _tensor(image: Array) -> tuple[Array, Array, Array]:
    dx, dy = (cv2.Scharr(image, cv2.CV_32F, *order, scale=1 / 16) for order in ((1, 0), (0, 1)))
    return channel_sum(dx * dx), channel_sum(dy * dy), channel_sum(dx * dy)


def new_edges(comparison: Comparison) -> tuple[Array, Array]:
    """How surely (0 to 1) each cell has an edge of its own, and that times (cos 2a, sin 2a) of its normal."""
    xx, yy, xy = _tensor(comparison.seen)
    old_xx, old_yy, old_xy = _tensor(comparison.expected)
    power = xx + yy + 1e-3
    cos, sin = (xx - yy) / power, 2 * xy / power
    # Only print that runs the same way explains an edge.
    printed = (old_xx + old_yy + (old_xx - old_yy) * cos + 2 * old_xy * sin) / 2
    printed = cv2.dilate(printed, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    excess = np.sqrt(power) - 1.15 * np.sqrt(np.abs(printed))
    noise = float(np.sqrt(np.median(power[::5, ::5])))
    excess = np.maximum(excess - 0.7 * noise, 0)
    strength = excess / (excess + (noise + 0.03 * float(comparison.white.max())))
    return strength, cv2.merge([strength * cos, strength * sin])


def propose(comparison: Comparison) -> tuple[Array, Array, Array]:
    """Cells (n, 2) as x and y, angles, and how square their new edges are; the likeliest first."""
    strength, edges = new_edges(comparison)
    side = 2 * _REACH + 1
    core = CELLS_PER_EDGE - 3
    filled = cv2.blur(comparison.foreign, (core, core))
    inner = cv2.blur(strength, (core, core))
    ring = (cv2.blur(strength, (side - 2, side - 2)) * (side - 2) ** 2 - inner * core**2) / (
        (side - 2) ** 2 - core**2
    )
    promise = (ring - 0.6 * inner + 0.25 * filled)[_REACH:-_REACH, _REACH:-_REACH]
    rows, columns = np.nonzero(promise > 0.14)
    if len(rows) > _MOST_CELLS:
        best = np.argpartition(-promise[rows, columns], _MOST_CELLS)[:_MOST_CELLS]
        rows, columns = rows[best], columns[best]
    windows = np.lib.stride_tricks.sliding_window_view(edges.reshape(len(edges), -1), (side, 2 * side))
    matches = windows[rows, 2 * columns].reshape(len(rows), 2 * side * side) @ _templates()
    rows, columns = rows + _REACH, columns + _REACH
    squareness = matches.max(axis=1)
    scores = squareness - 0.4 * inner[rows, columns] + 0.25 * filled[rows, columns]
    field = np.zeros_like(strength)
    field[rows, columns] = scores
    summits = cv2.dilate(field, np.ones((3, 3), np.uint8))[rows, columns]
    peaks = np.flatnonzero((scores >= summits) & (scores > _WEAKEST) & (squareness > 0.1))
    peaks = peaks[np.argsort(-scores[peaks])][:_MOST_PROPOSALS]
    cells = np.column_stack([columns[peaks], rows[peaks]]).astype(np.float32)
    return cells, _ANGLES[matches[peaks].argmax(axis=1)], squareness[peaks]
