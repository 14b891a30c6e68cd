"""Flat things that look like dice: score tracks, keyboards, checked cloth, lettering and maps."""

import math
from collections.abc import Sequence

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


def board(rng: Generator, size: int, die_px: float, photos: Sequence[Picture] = ()) -> Picture:
    """Whatever most resembles a die of that size lies in the middle."""
    frame = clutter.table(rng, size, die_px, photos)
    (_spaces, _patchwork, _lettering, _map)[rng.choice(4, p=[0.58, 0.14, 0.13, 0.15])](frame, rng, die_px)
    return frame
