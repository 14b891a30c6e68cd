"""Names a cube's paint, or declines to."""

import colorsys
import math
from collections.abc import Collection, Sequence

import numpy as np

from vision.readings import Colour

_ANY_HUE = (0, 360)
_RANGES: dict[Colour, tuple[tuple[float, float], ...]] = {
    # Hue in degrees, saturation, value.
    "black": (_ANY_HUE, (0, 0.3), (0, 0.22)),
    "grey": (_ANY_HUE, (0, 0.1), (0.36, 0.58)),
    "white": (_ANY_HUE, (0, 0.14), (0.74, 2)),
    "red": ((340, 368), (0.58, 1), (0.28, 2)),
    "orange": ((19, 32), (0.62, 1), (0.68, 2)),
    "yellow": ((43, 64), (0.5, 1), (0.55, 2)),
    "green": ((90, 176), (0.32, 1), (0.28, 2)),
    "blue": ((196, 232), (0.32, 1), (0.28, 2)),
    "purple": ((250, 295), (0.28, 1), (0.28, 2)),
    "pink": ((315, 350), (0.25, 0.55), (0.6, 2)),
    "brown": ((15, 35), (0.32, 1), (0.25, 0.5)),
}
_LIMITS = np.array(list(_RANGES.values()))
_MIDDLES, _SPREADS = _LIMITS.mean(axis=2), np.diff(_LIMITS)[..., 0] / 2
_NOTICEABLE = np.array([8, 0.12, 0.1])
_CLEAR_LEAD = 0.7
_FARTHEST = 2.5
_STRAY = 1.6
_TINTED, _SHEEN = 0.18, 0.8


def _distances(paint: Sequence[float]) -> dict[Colour, float]:
    """0 within a colour's usual range; 1 is a difference that anyone would see."""
    blue, green, red = (level / 255 for level in paint)
    hue, _, value = colorsys.rgb_to_hsv(red, green, blue)
    # The offset stops a faint cast on a dark cube from counting as a colour.
    saturation = (value - min(blue, green, red)) / (value + 0.06)
    offsets = np.abs((_MIDDLES - (360 * hue, saturation, value) + 180) % 360 - 180)
    gaps = np.maximum(offsets - _SPREADS, 0) / _NOTICEABLE
    return dict(zip(_RANGES, np.sqrt((gaps**2).sum(axis=1)).tolist(), strict=True))


def name_colour(paint: Sequence[float], among: Collection[Colour] = ()) -> tuple[Colour, bool]:
    """The likeliest name for a B, G, R paint, and whether it is beyond doubt."""
    distances = _distances(paint)
    if among and min(paint) < (1 - _TINTED) * max(paint):
        # A top that mirrors a window or lamp is paler than its paint.
        beneath = _distances([level - _SHEEN * min(paint) for level in paint])
        distances |= {name: min(distances[name], beneath[name] + _CLEAR_LEAD + 0.1) for name in among}
    best, *others = sorted(dict.fromkeys(among or distances), key=distances.__getitem__)
    rival = distances[others[0]] if others else math.inf
    # A cube that plainly has a colour outside those allowed is a stray, not the nearest of them.
    stray = distances[best] - min(distances.values()) > _STRAY
    return best, distances[best] < min(rival - _CLEAR_LEAD, _FARTHEST) and not stray
