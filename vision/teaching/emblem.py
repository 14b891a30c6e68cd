"""Finds the emblem on a die's top face, whatever its colours."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.readings import Box, Picture

Floats = NDArray[np.float32]

PORTRAIT_PX = 120
PORTRAIT_SPAN = 1.5
"""A portrait's side, in sides of the die's box."""
_CUT_OUT_SPAN = 1.2
WORK_PX = 64
_RADII = np.geomspace(8.5, 19, 9)
_MARGIN_PX = 2.5
_OFF_CENTRE_PX = 11


def portrait(picture: Picture, box: Box | None = None) -> Picture:
    """The die at a standard size. Without a box, the picture is the die with a little table round it."""
    if picture.ndim == 2:
        picture = np.asarray(cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR), np.uint8)
    left, top, right, bottom = box or (0, 0, picture.shape[1], picture.shape[0])
    side = max(
        2, round(((right - left) * (bottom - top)) ** 0.5 * PORTRAIT_SPAN / (1 if box else _CUT_OUT_SPAN))
    )
    square = cv2.getRectSubPix(picture, (side, side), ((left + right - 1) / 2, (top + bottom - 1) / 2))
    method = cv2.INTER_AREA if side > PORTRAIT_PX else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(square, (PORTRAIT_PX, PORTRAIT_PX), interpolation=method), np.uint8)


@dataclass(frozen=True)
class Emblem:
    planes: Floats
    """The portrait at `WORK_PX`: lightness, and two planes of colour."""
    centre: complex
    radius: float


@cache
def _rings() -> tuple[NDArray[np.complex64], Floats, Floats]:
    """Places to try, and for each place and radius the weights of a disc and of the ring round it."""
    steps = np.arange(-_OFF_CENTRE_PX, _OFF_CENTRE_PX + 1)
    reach = int(_RADII[-1] + _MARGIN_PX) + 2
    distance = np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1])
    discs = np.clip(_RADII[:, None, None] + 0.5 - distance, 0, 1)
    rings = np.clip(_RADII[:, None, None] + _MARGIN_PX + 0.5 - distance, 0, 1) - discs
    discs, rings = (w / w.sum(axis=(1, 2), keepdims=True) for w in (discs, rings))
    return (
        (steps + 1j * steps[:, None]).astype(np.complex64),
        discs.astype(np.float32),
        rings.astype(np.float32),
    )


def find_emblem(die: Picture) -> Emblem:
    """An emblem is a busy disc with a quiet margin: the bare rim of its face."""
    trim = round(PORTRAIT_PX * (1 - _CUT_OUT_SPAN / PORTRAIT_SPAN) / 2)
    small = cv2.resize(die[trim:-trim, trim:-trim], (WORK_PX, WORK_PX), interpolation=cv2.INTER_AREA)
    planes = np.asarray(cv2.cvtColor(small, cv2.COLOR_BGR2YCrCb), np.float32) - np.float32([0, 128, 128])
    dx, dy = (cv2.Sobel(planes, -1, *order, scale=1 / 8) for order in ((1, 0), (0, 1)))
    busy = np.sqrt((dx * dx + dy * dy).sum(axis=2))
    middle = WORK_PX // 2
    busy = np.minimum(
        busy / (np.percentile(busy[middle - 14 : middle + 14, middle - 14 : middle + 14], 70) + 2), 1
    )
    places, discs, rings = _rings()
    margin = discs.shape[1] // 2 + _OFF_CENTRE_PX
    around = cv2.getRectSubPix(busy.astype(np.float32), (2 * margin + 1,) * 2, (middle, middle))
    scores = np.array(
        [
            cv2.matchTemplate(around, disc - ring, cv2.TM_CCORR)
            for disc, ring in zip(discs, rings, strict=True)
        ]
    )
    scores -= 0.15 * (abs(places) / _OFF_CENTRE_PX) ** 2
    weights = np.exp((scores - scores.max()) / 0.03)
    weights /= weights.sum()
    centre = complex((weights * places).sum()) + middle * (1 + 1j)
    return Emblem(planes, centre, float(weights.sum(axis=(1, 2)) @ _RADII))
