"""Cubes and other playing pieces, drawn as upright prisms under one view and one light."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.board.geometry import Array
from vision.render.style import noise
from vision.training.variety import chance, colour, spread

_GAMMA = 2.2


@dataclass(frozen=True)
class Piece:
    centre: Array
    outline: Array
    """Clockwise, about the centre."""
    height: float
    paint: Array
    is_cube: bool = False
    angle: float = 0.0
    marked: bool = False
    """Has pips or a symbol on top."""


def heading(angle: float) -> Array:
    return np.array([math.cos(angle), math.sin(angle)])


def _fill(image: Array, points: Array, paint: Array | Sequence[float]) -> None:
    corners = (points * 16).astype(np.int32)
    cv2.fillPoly(image, [corners], [float(level) for level in paint], cv2.LINE_AA, 4)


class Studio:
    """A view, a light and a material. `flattened` is the view that the board reader makes of any camera's."""

    def __init__(self, rng: Generator, size: int, edge: float, flattened: bool) -> None:
        self._rng, self._size, self._edge = rng, size, edge
        tilt = math.radians(rng.uniform(0, 22) if chance(rng, 0.35) else rng.uniform(10, 56))
        self.away = heading(rng.uniform(0, math.tau))
        self.squash = 1.0 if flattened else math.cos(tilt)
        self._plane = np.eye(2) - (1 - self.squash) * np.outer(self.away, self.away)
        self._rise = self.away * math.tan(tilt) * self.squash
        self._lamp = heading(rng.uniform(0, math.tau)) / math.tan(math.radians(rng.uniform(28, 85)))
        self._ambient = rng.uniform(0.12, 0.9)
        self._side_light = spread(rng, 0.15, 1) if chance(rng, 0.35) else rng.uniform(0.5, 1)
        self._bevel = rng.uniform(0.01, 0.05) if chance(rng, 0.6) else rng.uniform(0.05, 0.14)
        self._seam = rng.uniform(0.35, 1)
        self._sheen = spread(rng, 0.002, 0.12) * chance(rng, 0.6)
        self._glint = rng.uniform(0.1, 0.8) * chance(rng, 0.3)
        self._clear = rng.uniform(0.2, 0.6) * chance(rng, 0.15)

    def place(self, points: Array, height: float = 0.0) -> Array:
        return np.asarray(points @ self._plane + self._rise * height + self._size / 2)

    def draw(self, ground: Array, pieces: list[Piece]) -> Array:
        rng, shaded = self._rng, self._shadows(ground, pieces)
        frame, bodies = shaded.copy(), np.zeros(ground.shape[:2], np.uint8)
        for piece in sorted(pieces, key=lambda one: -float(one.centre @ self.away)):
            self._draw_piece(frame, bodies, piece)
        grain = noise(rng, int(self._size / spread(rng, 1.5, 12)), self._size) * spread(rng, 0.004, 0.09)
        if chance(rng, 0.5):
            grain = 1.6 * np.asarray(cv2.blur(grain, (9, 1)))
        cover = bodies.astype(np.float32) / 255
        frame = cv2.multiply(frame, cv2.merge([1 + grain * cover] * 3), dtype=cv2.CV_8U)
        if self._clear:
            through = cv2.multiply(frame, cv2.blur(shaded, (3, 3)), scale=1 / 150)
            frame = cv2.blendLinear(through, frame, cover * self._clear, 1 - cover * self._clear)
        return np.asarray(frame)

    def _shadows(self, ground: Array, pieces: list[Piece]) -> Array:
        rng = self._rng
        cast, contact = np.zeros((2, self._size, self._size), np.uint8)
        for piece in pieces:
            base = piece.centre + piece.outline
            reach = self.place(np.vstack([base, base - self._lamp * piece.height]))
            _fill(cast, cv2.convexHull(reach.astype(np.float32))[:, 0], (255,))
            _fill(contact, self.place(base), (255,))
        light = np.ones(cast.shape, np.float32)
        for mask, softness, depth in (
            (cast, spread(rng, 0.04, 0.6), 1 - self._ambient ** (1 / 1.8)),
            (contact, rng.uniform(0.15, 0.5), rng.uniform(0, 0.6) * chance(rng, 0.8)),
        ):
            box = (int(softness * self._edge) | 1,) * 2
            light *= 1 - cv2.blur(cv2.blur(mask, box), box) * np.float32(depth / 255)
        return np.asarray(cv2.multiply(ground, cv2.merge([light] * 3), dtype=cv2.CV_8U))

    def _draw_piece(self, frame: Array, bodies: Array, piece: Piece) -> None:
        rng, outline = self._rng, piece.outline
        if len(outline) == 4:
            cut = (np.roll(outline, -1, axis=0) - outline) * self._bevel
            outline = np.stack([outline + cut, np.roll(outline, -1, axis=0) - cut], axis=1).reshape(-1, 2)
        low = self.place(piece.centre + outline)
        up = self._rise * piece.height
        sides = np.roll(outline, -1, axis=0) - outline
        normals = sides[:, ::-1] * (1, -1) / (np.hypot(*sides.T)[:, None] + 1e-6)
        direct = (1 - self._ambient) * np.maximum(normals @ self._lamp, 0)
        shades = np.minimum(self._side_light * (0.8 * self._ambient + direct), 1.4) ** (1 / _GAMMA)
        hull = cv2.convexHull(np.vstack([low, low + up]).astype(np.float32))[:, 0]
        _fill(bodies, hull, (255,))
        _fill(frame, hull, piece.paint * shades.mean() * self._seam)
        for side in np.flatnonzero(normals @ self.away < 0).tolist():
            a, b = low[side], low[(side + 1) % len(low)]
            paint = np.array(colour(rng)) if chance(rng, 0.015) else piece.paint
            lit = paint * shades[side] * rng.uniform(0.9, 1.1)
            _fill(frame, np.array([a, b, b + up, a + up]), lit)
            _fill(frame, np.array([a, b, b + 0.4 * up, a + 0.4 * up]), lit * rng.uniform(0.85, 1.02))
        top = ((piece.paint / 255) ** _GAMMA + self._sheen * rng.uniform(0.5, 1.5)) ** (1 / _GAMMA) * 255
        _fill(frame, low + up, top * (0.5 + 0.5 * self._seam))
        if self._glint:
            side = int((normals @ self._lamp).argmax())
            ends = ((low[[side, (side + 1) % len(low)]] + up) * 16).astype(np.int32)
            cv2.polylines(frame, [ends], False, (top + (255 - top) * self._glint).tolist(), 1, cv2.LINE_AA, 4)
        _fill(frame, self.place(piece.centre + outline * (0.96 - self._bevel), piece.height), top)
        if piece.marked:
            self._mark(frame, piece, (255, 255, 255) if top.mean() < 120 else (20, 20, 20))

    def _mark(self, frame: Array, piece: Piece, ink: Sequence[float]) -> None:
        rng = self._rng
        if piece.height > 0.8 * self._edge:
            spots = [np.zeros(2), *(piece.outline[:4] * 0.52)]
            for spot in spots[int(rng.integers(2)) : int(rng.integers(2, 6))]:
                x, y = (self.place(piece.centre + spot, piece.height) * 16).astype(int).tolist()
                cv2.circle(frame, (x, y), int(1.7 * self._edge), ink, -1, cv2.LINE_AA, 4)
            return
        if chance(rng, 0.5):
            _fill(frame, self.place(piece.centre + piece.outline * 0.75, piece.height), colour(rng))
        emblem = rng.uniform(-0.35, 0.35, (int(rng.integers(3, 7)), 2)) * self._edge
        _fill(frame, self.place(piece.centre + emblem, piece.height), colour(rng))
