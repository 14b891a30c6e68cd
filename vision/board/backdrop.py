"""What the empty board would look like under today's light, and where a picture differs from that."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.board.geometry import Array, Grid, View, inset, resizing, warp
from vision.board.learning import Board
from vision.board.zones import PRINTED, ZONE_PX_PER_MM
from vision.readings import Picture

CELLS_PER_EDGE = 8
DEEPEST_SHADOW = 0.33
"""Anything darker than this share of the expected level is an object."""

_MARGIN_EDGES = 2
_STRIDE = 4
_SUM = np.ones((1, 3), np.float32)


@dataclass(frozen=True)
class Comparison:
    """Rasters on the backdrop's grid."""

    seen: Array
    expected: Array
    gain: Array
    """Seen over expected brightness: below 1 in a shadow."""
    foreign: Array
    """From 0 to 1: how surely the colour is neither the board's nor its shadow's."""
    white: Array
    """B, G, R of the white zone."""


def channel_sum(image: Array) -> Array:
    return cv2.transform(image, _SUM)


class Backdrop:
    def __init__(self, board: Board) -> None:
        self.grid = Grid(board.size_mm, CELLS_PER_EDGE / board.cube_mm, _MARGIN_EDGES * board.cube_mm)
        self.inset = inset(self.grid.places, board.size_mm)
        cover = np.clip(self.inset * self.grid.px_per_mm + 0.5, 0, 1).astype(np.float32)
        self._cover = cover, 1 - cover
        self._empty = self._flatten(board.picture, board.view)
        probed = np.zeros(self.inset.shape, bool)
        probed[::_STRIDE, ::_STRIDE] = True
        self._probes = np.flatnonzero(probed & (self.inset > 1.5))
        self._table = np.flatnonzero(probed & (self.inset < -3))
        places = self.grid.places.reshape(-1, 2)[self._probes]
        columns, rows = (places * ZONE_PX_PER_MM).astype(int).T
        self._whites = board.zones[rows, columns] == PRINTED.index("white")
        x, y = np.moveaxis(self.grid.places / board.size_mm * 2 - 1, -1, 0)
        waves = np.dstack([x, y, x * y, x * x, y * y]).astype(np.float32)
        self._coarse_waves = cv2.resize(waves, (12, 20), interpolation=cv2.INTER_LINEAR)
        inks = self._empty.reshape(-1, 3)[self._probes].astype(np.float64) / 128
        mixing = np.column_stack([inks, np.ones(len(inks))])
        slopes = waves.reshape(-1, 5)[self._probes]
        self._inks = inks
        self._terms = np.stack([np.hstack([mixing, slopes * inks[:, [c]]]) for c in range(3)])

    def _flatten(self, picture: Picture, view: View) -> Array:
        image: Array = picture
        to_image, density = view.to_picture, view.px_per_mm / self.grid.px_per_mm
        while density > 4.8:
            even = image[: image.shape[0] // 2 * 2, : image.shape[1] // 2 * 2]
            image = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            to_image, density = resizing(0.5) @ to_image, density / 2
        width, length = self.grid.size
        double = warp(image, to_image @ self.grid.to_mm @ resizing(0.5), (2 * width, 2 * length))
        return cv2.resize(double, self.grid.size, interpolation=cv2.INTER_AREA).astype(np.float32)

    def _relight(self, probes: Array) -> Array:
        """Fits a change of colour and a smooth change of level. It is too stiff to explain away a hand."""
        target = probes.T.astype(np.float64)[..., None] / 128
        start = np.median((probes / 128 + 0.05) / (self._inks + 0.05), axis=0)
        misfit = probes.T / 128 - start[:, None] * self._inks.T
        for _ in range(3):
            squares = (misfit**2).sum(axis=0)
            weights = 1 / (1 + squares / (4 * np.median(squares) + 1e-4)) ** 2
            weighted = self._terms.transpose(0, 2, 1) * weights
            fit = np.linalg.solve(weighted @ self._terms + 1e-3 * np.eye(9), weighted @ target)
            misfit = (target - self._terms @ fit)[..., 0]
        mixing = (fit[:, :4, 0] * (1, 1, 1, 128)).astype(np.float32)
        slope = cv2.resize((self._coarse_waves @ fit[:, 4:, 0].T).astype(np.float32), self.grid.size)
        return np.asarray(np.clip(cv2.transform(self._empty, mixing) + self._empty * slope, 1, 255))

    def compare(self, picture: Picture, view: View) -> Comparison:
        seen = self._flatten(picture, view)
        cells = seen.reshape(-1, 3)
        probes = cells[self._probes]
        # The table does not move with the board, so all that is known of it is its usual colour.
        table = cv2.transform(cv2.merge([self._cover[1]]), np.median(cells[self._table], axis=0)[:, None])
        expected = cv2.blendLinear(self._relight(probes), table, *self._cover)
        power, overlap = channel_sum(expected * expected) + 1, channel_sum(seen * expected)
        gain = overlap / power
        levels = cv2.convertScaleAbs(gain[::_STRIDE, ::_STRIDE], alpha=100)
        brightest = cv2.resize(
            np.clip(cv2.medianBlur(levels, 11), 100, 170) * np.float32(0.013), self.grid.size
        )
        shade = np.minimum(np.maximum(gain, DEEPEST_SHADOW), brightest)
        misfit = np.sqrt(np.abs(channel_sum(seen * seen) - shade * (2 * overlap - shade * power)))
        white = np.median(probes[self._whites], axis=0)
        # A cell on a printed edge is never predicted as well as one beside it.
        slack = 0.2 * cv2.morphologyEx(np.sqrt(power), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        foreign = np.clip((misfit - slack) / (0.075 * float(white.max()) + 2) - 1, 0, 1)
        return Comparison(seen, expected, gain, foreign, white)
