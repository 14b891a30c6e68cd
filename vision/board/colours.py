"""Names a cube's paint, or declines to."""

import colorsys
import math
from collections.abc import Collection, Sequence
from typing import get_args

from vision.readings import Colour

_HUES: dict[Colour, tuple[float, float]] = {
    "red": (345, 368),
    "orange": (19, 32),
    "yellow": (43, 64),
    "green": (90, 168),
    "blue": (196, 232),
    "purple": (250, 295),
    "pink": (315, 350),
    "brown": (15, 35),
}
_SATURATIONS: dict[Colour, tuple[float, float]] = {
    "black": (0, 0.3),
    "grey": (0, 0.1),
    "white": (0, 0.14),
    "pink": (0.25, 0.55),
    "red": (0.58, 1),
    "orange": (0.62, 1),
    "yellow": (0.5, 1),
}
_VALUES: dict[Colour, tuple[float, float]] = {
    "black": (0, 0.22),
    "grey": (0.36, 0.58),
    "white": (0.74, 2),
    "brown": (0.25, 0.5),
    "orange": (0.68, 2),
    "yellow": (0.55, 2),
    "pink": (0.6, 2),
}
_CLEAR_LEAD = 0.7
_FARTHEST = 2.5


def _outside(value: float, limits: tuple[float, float]) -> float:
    return max(limits[0] - value, value - limits[1], 0)


def _distance(paint: Sequence[float], colour: Colour) -> float:
    """0 within the colour's usual range; 1 is a difference that anyone would see."""
    blue, green, red = (float(level) / 255 for level in paint)
    hue, _, value = colorsys.rgb_to_hsv(red, green, blue)
    # The offset stops a faint cast on a dark cube from counting as a colour.
    saturation = (value - min(blue, green, red)) / (value + 0.06)
    turns = (360 * hue + turn for turn in (-360, 0, 360))
    hue_gap = min(_outside(degrees, _HUES[colour]) for degrees in turns) if colour in _HUES else 0
    return math.hypot(
        hue_gap / 8,
        _outside(saturation, _SATURATIONS.get(colour, (0.32, 1))) / 0.12,
        _outside(value, _VALUES.get(colour, (0.28, 2))) / 0.1,
    )


def name_colour(paint: Sequence[float], among: Collection[Colour] = ()) -> tuple[Colour, bool]:
    """The likeliest name for a B, G, R paint, and whether it is beyond doubt."""
    distances = {colour: _distance(paint, colour) for colour in get_args(Colour)}
    best, *others = sorted(set(among) or distances, key=lambda colour: (distances[colour], colour))
    rival = min((distances[colour] for colour in others), default=math.inf)
    # A cube that plainly has a colour outside those allowed is a stray, not the nearest of them.
    stray = distances[best] - min(distances.values()) > 1.6
    return best, distances[best] < min(rival - _CLEAR_LEAD, _FARTHEST) and not stray
