"""What is written on a face, as the distance into the ink, in halves of the artwork's side."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice.layout import D4_NUMERALS
from vision.readings import Picture

Field = NDArray[np.float32]
ART_PX = 64
GLYPH_PX = 64
MARGIN_PX = 12
_FAR = -0.3
_AXIS = np.linspace(-1, 1, ART_PX, dtype=np.float32)
_X, _Y = np.meshgrid(_AXIS, _AXIS)
_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[:2],
    3: (*_CORNERS[:2], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}
_NUMERAL_HEIGHT = {"d4": 0.5, "d6": 1.05, "d8": 0.95, "d10": 0.98, "d100": 0.75, "d12": 0.92, "d20": 0.86}
_NUMERAL_WIDTH = {"d100": 1.3, "d12": 1.3, "d20": 1.15}


def signed_distance(mask: Picture) -> Field:
    inside = (mask > 127).astype(np.uint8)
    distance = cv2.distanceTransform(inside, cv2.DIST_L2, 3) - cv2.distanceTransform(
        1 - inside, cv2.DIST_L2, 3
    )
    return np.asarray(np.clip(distance - 0.5 * np.sign(distance), -99, 99), np.float32)


def glyph(mask: Picture) -> Field:
    """A character drawn white on black, trimmed and brought to the standard height."""
    x, y, width, height = cv2.boundingRect(mask)
    size = (max(2, round(width * 2 * GLYPH_PX / height)), 2 * GLYPH_PX)
    large = np.pad(cv2.resize(mask[y : y + height, x : x + width], size), 2 * MARGIN_PX).astype(np.uint8)
    return np.asarray(cv2.resize(signed_distance(large), None, fx=0.5, fy=0.5) / 2, np.float32)


@cache
def stroke_digits(font: int = cv2.FONT_HERSHEY_SIMPLEX, thickness: int = 13) -> tuple[Field, ...]:
    """0 to 9 in one of the Hershey typefaces that OpenCV carries."""
    masks = [np.zeros((200, 200), np.uint8) for _ in range(10)]
    for digit, mask in enumerate(masks):
        cv2.putText(mask, str(digit), (30, 160), font, 5, (255,), thickness)
    return tuple(map(glyph, masks))


@dataclass(frozen=True)
class Lettering:
    digits: tuple[Field, ...] | None = None
    size: float = 1.0
    width: float = 0.95
    gap: float = 0.1
    drop: float = 0.0
    turn_deg: float = 0.0
    six_mark: str = "dot"
    """"dot", "under-dot", "line" or "none": what tells 6 from 9."""
    mark_size: float = 1.0
    ten_as_zero: bool = True
    pip_radius: float = 0.16
    pip_spread: float = 0.45
    ace_scale: float = 1.0
    six_squeeze: float = 1.0
    pip_hole: float = 0.0
    taper: float = 1.0
    """The height of a percentile die's second digit, against its first."""


def blank() -> Field:
    return np.full((ART_PX, ART_PX), _FAR, np.float32)


def artwork(mask: Picture) -> Field:
    """A grey picture of a whole d6 face, white where it is inked."""
    face = round(2 * ART_PX / 1.15 / 2) * 2
    padded = np.pad(cv2.resize(mask, (face, face), interpolation=cv2.INTER_AREA), ART_PX - face // 2)
    return np.asarray(
        cv2.resize(signed_distance(padded.astype(np.uint8)), (ART_PX, ART_PX)) / ART_PX, np.float32
    )


def pips(count: int, lettering: Lettering) -> Field:
    across = lettering.pip_spread * (lettering.six_squeeze if count == 6 else 1)
    squares = [(_X - x * across) ** 2 + (_Y - y * lettering.pip_spread) ** 2 for x, y in _PIPS[count]]
    distance = np.sqrt(np.minimum.reduce(squares))
    radius = lettering.pip_radius * (lettering.ace_scale if count == 1 else 1)
    if lettering.pip_hole:
        return np.asarray(np.minimum(radius - distance, distance - radius * lettering.pip_hole), np.float32)
    return np.asarray(radius - distance, np.float32)


def _placed(shape: Field, x: float, y: float, across: float, down: float) -> Field:
    """The glyph centred at (x, y), with `across` and `down` units to each of its pixels."""
    half = (ART_PX - 1) / 2
    left = x + 1 - across * (shape.shape[1] - 1) / 2
    top = y + 1 - down * (shape.shape[0] - 1) / 2
    matrix = np.array([[across, 0, left], [0, down, top]]) * half
    return np.asarray(cv2.warpAffine(shape, matrix, (ART_PX, ART_PX), borderValue=(-30,)) * down, np.float32)


def numeral(kind: str, value: int, lettering: Lettering) -> Field:
    text = str(value)
    if kind == "d100":
        text = f"{value % 10}0"
    elif kind == "d10" and lettering.ten_as_zero:
        text = text[-1]
    shapes = [(lettering.digits or stroke_digits())[int(digit)] for digit in text]
    height = _NUMERAL_HEIGHT[kind] * lettering.size
    widths = [shape.shape[1] - 2 * MARGIN_PX for shape in shapes]
    gap = lettering.gap * GLYPH_PX * (1.7 if text == "11" else 1)
    total = sum(widths) + gap * (len(shapes) - 1)
    down = height / GLYPH_PX
    across = min(down * lettering.width, _NUMERAL_WIDTH.get(kind, 1.25) * lettering.size**0.5 / total)
    mark = lettering.six_mark if text in ("6", "9") else "none"
    y = lettering.drop - (0.07 * height if mark in ("line", "under-dot") else 0)
    field, x = blank(), -total / 2
    for place, (shape, width) in enumerate(zip(shapes, widths, strict=True)):
        tall = down * lettering.taper ** (place - 0.5)
        field = np.maximum(field, _placed(shape, (x + width / 2) * across, y, across, tall))
        x += width + gap
    if mark == "none":
        return field
    half, radius = total * across / 2, 0.075 * height * lettering.mark_size
    if mark == "dot":
        distance = np.hypot(_X - half - 1.7 * radius, _Y - y - height / 2 + 0.7 * radius)
    else:
        length, radius = (0.8 * half, 0.7 * radius) if mark == "line" else (0, radius)
        distance = np.hypot(np.maximum(np.abs(_X) - length, 0), _Y - y - 0.57 * height - radius)
    return np.asarray(np.maximum(field, radius - distance), np.float32)


def corner_numerals(values: Sequence[int], lettering: Lettering) -> Field:
    """A d4's face: a numeral for each corner, anticlockwise from the top.

    They stand at the corners or, with `turn_deg` set, on the edges opposite.
    """
    field, half = blank(), (ART_PX - 1) / 2
    for corner, value in enumerate(values):
        matrix = cv2.getRotationMatrix2D((half, half), 120 * corner, 1)
        matrix[:, 2] += matrix[:, 1] * half * D4_NUMERALS[bool(lettering.turn_deg)]
        digit = numeral("d4", value, lettering)
        turned = cv2.warpAffine(digit, matrix, (ART_PX, ART_PX), borderValue=(_FAR,))
        field = np.maximum(field, turned, dtype=np.float32)
    return field
