"""Proposes where cube tops may be: squares of edges that the empty board does not have."""

from functools import cache

import cv2
import numpy as np

from vision.board.backdrop import CELLS_PER_EDGE, Comparison, Planes, dot, middle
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


def _tensor(planes: Planes) -> tuple[Array, Array, Array]:
    """The gradients' power, and its parts that vary as the cosine and sine of twice the angle."""
    dx, dy = ([cv2.Scharr(p, cv2.CV_32F, x, 1 - x, scale=1 / 16) for p in planes] for x in (1, 0))
    xx, yy = dot(dx, dx), dot(dy, dy)
    return xx + yy + 1e-3, xx - yy, 2 * dot(dx, dy)


def new_edges(comparison: Comparison) -> tuple[Array, Array]:
    """How surely (0 to 1) each cell has an edge of its own, and that times (cos 2a, sin 2a) of its normal."""
    power, cos, sin = _tensor(comparison.seen)
    old_power, old_cos, old_sin = _tensor(comparison.expected)
    cos, sin = cos / power, sin / power
    # Only print that runs the same way explains an edge.
    printed = np.abs(old_power + old_cos * cos + old_sin * sin)
    printed = cv2.dilate(printed, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    # Print that a cube hides explains nothing.
    hidden = cv2.dilate(cv2.blur(comparison.foreign, (3, 3)), np.ones((3, 3), np.uint8))
    noise = float(np.sqrt(middle(power[::5, ::5].ravel())))
    excess = np.maximum(np.sqrt(power) - 0.8 * np.sqrt(np.abs(printed * (1 - hidden))) - 0.5 * noise, 0)
    strength = excess / (excess + 0.7 * comparison.faint + 0.5 * noise)
    return strength, cv2.merge([strength * cos, strength * sin])


def propose(strength: Array, edges: Array, foreign: Array) -> tuple[Array, Array]:
    """Cells (n, 2) as x and y, and angles; the likeliest first."""
    side = 2 * _REACH + 1
    core = CELLS_PER_EDGE - 3
    filled = cv2.blur(foreign, (core, core))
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
    cells = np.column_stack([columns[peaks], rows[peaks]])
    return cells, _ANGLES[matches[peaks].argmax(axis=1)]


def propose_around(middles: list[Array], grid_size: tuple[int, int]) -> tuple[Array, Array]:
    """A spread of cells and angles round each place where something is known to lie."""
    spread = np.array([(-2, -2), (2, -2), (-2, 2), (2, 2)])
    cells = np.clip(np.rint(np.array(middles)[:, None] + spread), 0, np.subtract(grid_size, 1)).reshape(-1, 2)
    return np.repeat(cells.astype(int), len(_ANGLES), axis=0), np.tile(_ANGLES, len(cells))
