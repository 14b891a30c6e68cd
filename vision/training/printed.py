"""Flat things that look like dice: score tracks, keyboards, checked cloth, lettering and maps."""

import math
from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator

from vision.dice import layout
from vision.readings import Picture
from vision.render.style import noise
from vision.training import assets, clutter
from vision.training.variety import chance, colour, contrast, spread

_CELL_PX = 64


def _stamp(
    picture: Picture, mask: Picture, height: float, paint: Sequence[float], x: float, y: float
) -> None:
    zoom = height / len(mask)
    matrix = np.array([[zoom, 0, x - zoom * mask.shape[1] / 2], [0, zoom, y - height / 2]])
    cover = np.asarray(cv2.warpAffine(mask, matrix, picture.shape[1::-1]), np.float32)[..., None] / 255
    picture[:] = picture + (np.array(paint, np.float32) - picture) * cover


def _legend(rng: Generator, sort: str) -> Picture:
    legends = assets.symbols() if sort == "symbols" else assets.legends(sort)
    return legends[rng.integers(len(legends))]


def _space(rng: Generator, width: int) -> tuple[Picture, Sequence[float]]:
    """An empty space or key with its frame, and an ink that shows on it."""
    fill, gap = colour(rng), colour(rng) if chance(rng, 0.5) else (20, 20, 20)
    space = np.full((_CELL_PX, width, 3), gap, np.float32).astype(np.uint8)
    if chance(rng, 0.4):
        space = np.asarray(cv2.resize(clutter.ground(rng, 96), (width, _CELL_PX)), np.uint8)
    y, x = np.abs(np.mgrid[-1 : 1 : _CELL_PX * 1j, -1 : 1 : width * 1j])
    power = rng.choice([2, 5, 9, 30], p=[0.12, 0.18, 0.3, 0.4])
    rim = (x**power + y**power) ** (1 / power) + rng.choice([0, 0.04]) * np.cos(rng.uniform(3, 9) * (x - y))
    edge = rng.uniform(0.8, 0.99)
    for _ in range(rng.integers(0, 4)):
        space[rim < edge] = (
            colour(rng) if chance(rng, 0.5) else np.clip(np.array(fill) * rng.uniform(0.3, 1.8), 0, 255)
        )
        edge -= rng.uniform(0.03, 0.13)
    shading = 1 - rng.uniform(0, 0.6) * rim**2 + rng.uniform(0, 0.12) * noise(rng, 8, 96)[:_CELL_PX, :width]
    space[rim < edge] = np.clip(shading[..., None] * fill, 0, 255)[rim < edge]
    return space, max((colour(rng) for _ in range(4)), key=lambda ink: contrast(ink, fill))


def _spaces(frame: Picture, rng: Generator, die_px: float) -> None:
    width = int(_CELL_PX * rng.uniform(0.9, 1.4))
    space, ink = _space(rng, width)
    rows, columns = int(rng.choice([1, 1, 3, 5])), 3 if len(frame) < 2.6 * die_px else 9
    rows, sort = min(rows, columns), str(rng.choice(["numbers", "letters", "symbols"], p=[0.55, 0.33, 0.12]))
    height, x, y = _CELL_PX * rng.uniform(0.2, 0.5), *rng.normal(0, 3, 2)
    sheet = np.tile(space, (rows, columns, 1))
    for row, column in np.ndindex(rows, columns):
        cell = sheet[row * _CELL_PX : (row + 1) * _CELL_PX, column * width : (column + 1) * width]
        _stamp(cell, _legend(rng, sort), height, ink, width / 2 + x, _CELL_PX / 2 + y)
    axes = layout.turning(rng.uniform(0, math.tau)) @ (np.eye(2) + rng.normal(0, 0.06, (2, 2)))
    axes *= die_px * rng.uniform(0.8, 1.25) / _CELL_PX
    matrix = np.column_stack([axes, len(frame) / 2 - axes @ sheet.shape[1::-1] / 2])
    cv2.warpAffine(sheet, matrix, frame.shape[1::-1], frame, borderMode=cv2.BORDER_TRANSPARENT)


def _patchwork(frame: Picture, rng: Generator, die_px: float) -> None:
    y, x = np.indices(frame.shape[:2]) - len(frame) / 2 + rng.normal(0, die_px / 4, (2, 1, 1))
    turn, step = rng.uniform(0, math.tau), die_px * spread(rng, 0.6, 2)
    for angle in (turn, turn + rng.normal(math.pi / 2, 0.25)):
        bands = np.cos((x * math.cos(angle) + y * math.sin(angle)) * math.pi / step) > 0
        cloth = cv2.addWeighted(frame, 0.3, clutter.ground(rng, len(frame)), rng.uniform(0, 0.7), 0)
        cv2.copyTo(cloth, bands.astype(np.uint8), frame)


def _lettering(frame: Picture, rng: Generator, die_px: float) -> None:
    places = rng.uniform(0, len(frame), (int(len(frame) / die_px) ** 2 // 3 + 1, 2))
    places[0] = len(frame) / 2
    for x, y in places:
        legend = np.rot90(
            _legend(rng, str(rng.choice(["numbers", "letters", "symbols"]))), int(rng.integers(4))
        )
        _stamp(frame, np.ascontiguousarray(legend), die_px * rng.uniform(0.4, 1), colour(rng), x, y)


def _map(frame: Picture, rng: Generator, die_px: float) -> None:
    size, ink = len(frame), colour(rng)
    for _ in range(rng.integers(2, 7)):
        clutter.write(
            frame, rng, rng.uniform(-20, size), rng.uniform(0, size), die_px * spread(rng, 0.1, 0.4), ink
        )
    for _ in range(rng.integers(3, 16)):
        clutter.token(frame, rng, rng.uniform(0, size, 2), die_px * spread(rng, 0.15, 0.7))


def _sketch(frame: Picture, rng: Generator, die_px: float) -> None:
    """Pen strokes and washes in one ink."""
    layer, ink = frame.copy(), colour(rng) if chance(rng, 0.3) else (30, 30, 30)
    for _ in range(rng.integers(6, 40)):
        x, y = (len(frame) / 2 + rng.normal(0, die_px * 0.35, 2)).astype(int).tolist()
        radii = (die_px * rng.uniform(0.02, 0.55, 2) * rng.choice([0.3, 1])).astype(int).tolist()
        start, width = (
            rng.uniform(0, 360),
            -1 if chance(rng, 0.08) else 1 + int(die_px * rng.uniform(0, 0.035)),
        )
        cv2.ellipse(
            layer,
            (x, y),
            radii,
            rng.uniform(0, 180),
            start,
            start + rng.uniform(40, 360),
            ink,
            width,
            cv2.LINE_AA,
        )
    share = rng.uniform(0.3, 1)
    cv2.addWeighted(layer, share, frame, 1 - share, 0, frame)


def _enclosure(frame: Picture, rng: Generator, die_px: float) -> None:
    """Roads or pieces that happen to fence in a die's outline."""
    size, corners = len(frame), int(rng.choice([3, 3, 4, 5, 6]))
    _map(frame, rng, die_px * rng.uniform(0.4, 0.9))
    angles = rng.uniform(0, math.tau) + (np.arange(corners + 1) % corners) * math.tau / corners
    path = size / 2 + np.c_[np.cos(angles), np.sin(angles)] * die_px * (0.35 + 1.2 / corners)
    width = 1 + int(die_px * spread(rng, 0.04, 0.25))
    for start, end in pairwise(path + rng.normal(0, die_px * 0.05, path.shape)):
        paint, pieces = np.array(colour(rng)), int(rng.integers(1, 5))
        for piece in range(-int(rng.integers(2)), pieces):
            a, b = ((start + (end - start) * (piece + t) / pieces).astype(int).tolist() for t in (0.12, 0.88))
            cv2.line(frame, a, b, (paint * 0.5).tolist(), width + 1, cv2.LINE_AA)
            cv2.line(frame, a, b, paint.tolist(), max(1, width - 2), cv2.LINE_AA)
    if chance(rng, 0.4):
        clutter.token(frame, rng, np.full(2, size / 2), die_px * rng.uniform(0.25, 0.5))


def _medallion(frame: Picture, rng: Generator, die_px: float) -> None:
    """A numbered disc or panel inside ornaments."""
    _spaces(frame, rng, die_px)
    _sketch(frame, rng, die_px * 1.6)
    middle, paint = len(frame) // 2, colour(rng)
    if chance(rng, 0.6):
        for share, rim in ((rng.uniform(0.42, 0.52), colour(rng)), (rng.uniform(0.33, 0.42), paint)):
            cv2.circle(frame, (middle, middle), int(die_px * share), rim, -1, cv2.LINE_AA)
        ink = max((colour(rng) for _ in range(4)), key=lambda ink: contrast(ink, paint))
        _stamp(frame, _legend(rng, "numbers"), die_px * rng.uniform(0.25, 0.45), ink, middle, middle)


def _glowing(frame: Picture, rng: Generator, die_px: float) -> None:
    """A character on a lit key or a screen, with nothing round it."""
    frame //= np.uint8(rng.integers(2, 8))
    lit = np.zeros_like(frame)
    _lettering(lit, rng, die_px * rng.uniform(0.8, 1.3))
    cv2.add(frame, cv2.add(lit, cv2.GaussianBlur(lit, (0, 0), die_px * 0.06)), frame)


def illustration(rng: Generator, size: int, die_px: float, photos: Sequence[Picture] = ()) -> Picture:
    frame = (clutter.plain_table if chance(rng, 0.6) else clutter.table)(rng, size, die_px, photos)
    (_sketch, _enclosure, _medallion, _glowing)[rng.choice(4, p=[0.27, 0.33, 0.27, 0.13])](frame, rng, die_px)
    return frame


def board(rng: Generator, size: int, die_px: float, photos: Sequence[Picture] = ()) -> Picture:
    """Whatever most resembles a die of that size lies in the middle."""
    frame = clutter.table(rng, size, die_px, photos)
    (_spaces, _patchwork, _lettering, _map)[rng.choice(4, p=[0.58, 0.14, 0.13, 0.15])](frame, rng, die_px)
    return frame
