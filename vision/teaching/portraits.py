"""An example keeps the whole die, so that a later release can find its top face in a better way."""

import cv2
import numpy as np

from vision.dice import Found
from vision.readings import Box, Picture

PORTRAIT_PX = 128
_DIE_PX = 80
_CUT_OUT_SPAN = 1.15
_FRAME_PX = 640


def portrait(picture: Picture, box: Box | None = None) -> Picture:
    """The die at a standard size. Without a box, the picture is the die with a little table round it."""
    if picture.ndim == 2:
        picture = np.asarray(cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR), np.uint8)
    left, top, right, bottom = box or (0, 0, picture.shape[1], picture.shape[0])
    die_px = ((right - left) * (bottom - top)) ** 0.5 / (1 if box else _CUT_OUT_SPAN)
    side = round(die_px * PORTRAIT_PX / _DIE_PX)
    square = cv2.getRectSubPix(picture, (side, side), ((left + right - 1) / 2, (top + bottom - 1) / 2))
    method = cv2.INTER_AREA if side > PORTRAIT_PX else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(square, (PORTRAIT_PX, PORTRAIT_PX), interpolation=method), np.uint8)


def in_frame(die: Picture, place: tuple[float, float] | None) -> tuple[Picture, Found]:
    """Puts a portrait back where it lay, since that decides which face is the top one."""
    left = top = 0
    if place is not None:
        room = _FRAME_PX - PORTRAIT_PX
        left, top = (min(max(round(room / 2 + along * _FRAME_PX), 0), room) for along in place)
        die = np.pad(die, ((top, room - top), (left, room - left), (0, 0)))
    start, end = (PORTRAIT_PX - _DIE_PX) // 2, (PORTRAIT_PX + _DIE_PX) // 2
    return die, Found((left + start, top + start, left + end, top + end), 1.0)
