"""What a die's pixels say without a network: its colour, and whether it is dark or blurred."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice import layout
from vision.dice.pose import Spot, point
from vision.readings import Colour, Picture

_SIZE = 48
_DISC = np.flatnonzero(np.hypot(*(np.indices((_SIZE, _SIZE)) - (_SIZE - 1) / 2)) < _SIZE * 0.38)
_DARKEST = 28
_BLURRED = 0.42
# Degrees of hue. The gaps are where a warmer or cooler lamp would change the name.
_HUES: dict[Colour, tuple[int, int]] = {
    "red": (-20, 11),
    "orange": (17, 38),
    "yellow": (43, 68),
    "green": (78, 170),
    "blue": (185, 246),
    "purple": (254, 305),
    "pink": (312, 336),
}


def close_up(picture: Picture, spot: Spot) -> Picture:
    return layout.cut(picture, point(spot.centre), np.eye(2) * spot.diameter / 2, _SIZE)


def _nearly_most(levels: NDArray[np.number]) -> float:
    """The 98th percentile, for a fraction of what numpy's own costs."""
    place = round(0.98 * (len(levels) - 1))
    return float(np.partition(levels, place)[place])


def _disc(die: Picture) -> Picture:
    return die.reshape(-1, 3).take(_DISC, axis=0)


def is_dark(die: Picture) -> bool:
    blue, green, red = _disc(die).T
    return _nearly_most(np.maximum(np.maximum(blue, green), red)) < _DARKEST


def is_blurred(die: Picture) -> bool:
    """In some direction, the steepest edges rise no faster over 2 pixels than their share of 6."""
    grey = cv2.cvtColor(die, cv2.COLOR_BGR2GRAY).astype(np.float32)
    for rows in (grey, grey.T):
        fine, coarse = (np.percentile(np.abs(rows[step:] - rows[:-step]), 97) for step in (2, 6))
        if fine < _BLURRED * 1.3 * coarse:
            return True
    return False


def colour(die: Picture) -> Colour | None:
    """The colour of most of the die. None if it has two, or if dim or warm light could be the cause."""
    pixels = cv2.cvtColor(_disc(die)[None].astype(np.float32) / 255, cv2.COLOR_BGR2HSV)[0]
    hue, saturation, value = np.ascontiguousarray(pixels.T, np.float32)
    hue = np.where(hue > 340, hue - 360, hue)
    # Pale ink shows how bright white is under this light.
    brightest = _nearly_most(value)
    black = (value < 0.25 * max(brightest, 0.4)) & ((saturation < 0.55) | (value < 0.08))
    neutral = ~black & (saturation < 0.2)
    vivid = ~black & (saturation > np.where((hue > 11) & (hue < 68), 0.6, 0.33)) & (value > 0.1)
    votes = {name: vivid & (hue >= low) & (hue <= high) for name, (low, high) in _HUES.items()}
    votes["black"] = black
    votes["white"] = neutral & (value > 0.68 * brightest) & (value > 0.55)
    votes["grey"] = neutral & (value < 0.62 * brightest) & (value > 0.36 * brightest)
    votes["brown"] = votes["orange"] & (value < 0.5 * brightest)
    votes["orange"] &= value > 0.65 * brightest
    pale_red = votes["red"] & (saturation < 0.5) & (value > 0.65) & (hue < 0)
    votes["pink"] |= pale_red
    votes["red"] &= ~pale_red
    shares = {name: np.count_nonzero(voters) / len(_DISC) for name, voters in votes.items()}
    first, second = sorted(shares, key=lambda name: -shares[name])[:2]
    return first if shares[first] > 0.42 and shares[first] > 1.5 * shares[second] else None
