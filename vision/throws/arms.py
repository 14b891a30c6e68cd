"""Finds arms by comparing the table with how it last looked without one."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.readings import Box, Picture

Mask = NDArray[np.bool_]

_SQUARE = np.ones((3, 3), np.uint8)
_WIDE = np.ones((5, 5), np.uint8)
_FINGERS, _HAND, _NEW_TABLE = 0.012, 0.04, 0.55
"""Shares of the picture."""
_PALM = 0.095
"""Half its breadth, against the picture's longer side."""
_SHADOW, _GLOW = 0.42, 1.25
"""What light alone does to a surface's brightness."""
_HUE_CHANGE = 0.07
_SHARP = 9.0


def relit(background: Picture, now: Picture) -> Picture:
    """The background under the present exposure and white balance."""
    ratios = (now[::6, ::6] + np.float32(4)) / (background[::6, ::6] + np.float32(4))
    gains = np.sort(ratios.reshape(-1, 1 if now.ndim == 2 else 3), axis=0)
    levels = np.clip(np.arange(256)[:, None] * gains[len(gains) // 2] + 0.5, 0, 255).astype(np.uint8)
    return np.asarray(cv2.LUT(background, levels[None]), np.uint8)


def without(now: Picture, arms: Mask, background: Picture) -> Picture:
    """The table as it is, with the old background wherever an arm hides it."""
    if not arms.any():
        return now
    return np.where(arms if now.ndim == 2 else arms[..., None], relit(background, now), now)


def _blobs(changed: NDArray[np.uint8], smallest: float) -> list[tuple[Mask, bool]]:
    """Each large patch, and whether it reaches the picture's edge."""
    solid = cv2.morphologyEx(cv2.morphologyEx(changed, cv2.MORPH_OPEN, _SQUARE), cv2.MORPH_CLOSE, _WIDE)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(solid, connectivity=4)
    height, width = changed.shape
    return [
        (labels == label, min(x, y, width - x - w, height - y - h) == 0)
        for label, (x, y, w, h, area) in enumerate(stats.tolist())
        if label and area >= smallest * changed.size
    ]


def passing(grey: Picture, background: Picture) -> Mask:
    """Quick enough for every moving frame. It takes an arm's shadow for part of the arm."""
    expected = relit(background, grey)
    changed = cv2.absdiff(grey, expected) > 8 + (expected >> 4)
    mask = np.zeros(grey.shape, bool)
    for blob, at_edge in _blobs(changed.view(np.uint8), 2 * _FINGERS):
        # Away from the edge, a heap of tumbling dice makes a patch as large as a hand, but not as broad.
        if at_edge or cv2.distanceTransform(blob.view(np.uint8), cv2.DIST_L2, 3).max() > _PALM * max(
            grey.shape
        ):
            mask |= blob
    return mask


def resting(now: Picture, background: Picture, dice: Sequence[Box]) -> Mask:
    """Arms in a colour picture, with whatever they hold. `dice` lie there now, or in the background."""
    expected = relit(background, now)
    ratios = (now + np.float32(12)) / (expected + np.float32(12))
    # A bumped mat moves its print a little.
    novel = cv2.inRange(now, cv2.erode(expected, _SQUARE), cv2.dilate(expected, _SQUARE)) == 0
    blue, green, red = cv2.split(ratios)
    light = (blue + green + red) / 3
    recoloured = np.maximum(abs(blue - light), abs(red - light)) > _HUE_CHANGE * light
    changed = novel & (recoloured | (light < _SHADOW) | (light > _GLOW))
    no_die = np.ones(changed.shape, bool)
    for left, top, right, bottom in dice:
        no_die[max(top - 1, 0) : bottom + 2, max(left - 1, 0) : right + 2] = False

    mask = np.zeros(changed.shape, np.uint8)
    for blob, at_edge in _blobs(changed.view(np.uint8), _FINGERS):
        body = blob & no_die
        share = body.mean()
        if not _FINGERS <= share < _NEW_TABLE or not (at_edge or (share >= _HAND and _like_skin(now[body]))):
            continue
        rim = (cv2.morphologyEx(blob.view(np.uint8), cv2.MORPH_GRADIENT, _SQUARE) > 0) & no_die
        # A pool of light has no sharp outline, and something that was taken away had its outline before.
        if _sharpness(now, rim) > max(_SHARP, _sharpness(expected, rim)):
            outlines = cv2.findContours(blob.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
            cv2.drawContours(mask, outlines, -1, (1,), -1)
    return mask > 0


def _like_skin(pixels: Picture) -> bool:
    blue, green, red = np.median(pixels, axis=0)
    return bool(0.3 * red < blue < green + 8 and 0.5 * red < green < 0.92 * red)


def _sharpness(picture: Picture, rim: Mask) -> float:
    steps = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _SQUARE)[rim]
    return float(np.median(steps.max(axis=1))) if len(steps) else 0.0
