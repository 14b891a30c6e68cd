"""Finds coloured cubes on a plain surface, where nothing has been learnt and their size is unknown."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.board.geometry import Array, Point, lengths, project, resizing
from vision.readings import Picture

_WORKING_PX = 560
_WIDTH_SHARES = (0.013, 0.14)
"""The narrowest and widest that a cube can be, as a share of the picture's width."""
_DEEPEST_SHADOW = 0.42
_HUE_GAP_DEG = 12


@dataclass(frozen=True)
class LooseCube:
    centre: Point
    width_px: float
    paint: tuple[float, float, float]
    """B, G, R, corrected for the light where the surface gives a clue to it."""


def find_loose_cubes(picture: Picture) -> list[LooseCube]:
    factor = min(1.0, _WORKING_PX / picture.shape[1])
    small = cv2.medianBlur(cv2.resize(picture, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA), 3)
    size = small.shape[1], small.shape[0]
    coarse = cv2.resize(small, (64, max(1, 64 * size[1] // size[0])), interpolation=cv2.INTER_AREA)
    surface = cv2.resize(cv2.medianBlur(coarse, 25), size).astype(np.float32) + 1
    seen = small.astype(np.float32)
    shade = np.clip((seen * surface).sum(axis=2) / (surface**2).sum(axis=2), _DEEPEST_SHADOW, 1.3)
    misfit = lengths(seen - shade[..., None] * surface)
    usual = np.median(surface.reshape(-1, 3), axis=0)
    standing_out = misfit > max(10 + 0.05 * float(usual.max()), 4 * float(np.median(misfit)))

    narrowest, widest = (share * size[0] for share in _WIDTH_SHARES)
    blobs = [
        blob for mask in _by_paint(seen, standing_out) for blob in _compact_blobs(mask, narrowest, widest)
    ]
    blobs = _join_faces(blobs, seen)
    if not blobs:
        return []
    # Cubes match in size, so crumbs and stray side faces are told by being smaller than the rest.
    areas = np.sort([len(blob) for blob in blobs])
    typical = areas[np.searchsorted(np.cumsum(np.sqrt(areas)), np.sqrt(areas).sum() / 2)]
    balance = _balance(usual)
    cubes = []
    for blob in blobs:
        if 0.4 * typical < len(blob) < 2.5 * typical:
            colours = seen[blob[:, 1], blob[:, 0]]
            peaks = colours.max(axis=1)
            low, high = np.percentile(peaks, (55, 90))
            blue, green, red = np.median(colours[(peaks >= low) & (peaks <= high + 1)], axis=0) * balance
            x, y = project(resizing(1 / factor), blob.mean(axis=0))
            paint = float(blue), float(green), float(red)
            cubes.append(LooseCube((float(x), float(y)), math.sqrt(typical) / factor, paint))
    return cubes


def _balance(surface: Array) -> Array:
    """A pale surface is taken for white or grey, so its cast is the light's. Felt and wood tell nothing."""
    paleness = np.clip((surface.min() / surface.max() - 0.6) / 0.2, 0, 1) * (surface.max() > 110)
    return np.asarray((max(surface.max(), 190) / surface) ** paleness)


def _by_paint(seen: Array, standing_out: Array) -> list[Array]:
    """One mask for each paint, so that touching cubes of different colours come apart."""
    hue, saturation, value = cv2.split(cv2.cvtColor(seen, cv2.COLOR_BGR2HSV))
    coloured = standing_out & (saturation * value > 12 + 0.14 * value)
    masks = [standing_out & ~coloured & side for side in (value < 90, value >= 90)]
    bins = (hue / 2).astype(int) % 180
    solid = cv2.erode(coloured.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    counts = np.tile(np.bincount(bins[solid], minlength=180), 3).astype(np.float32)[None]
    density = cv2.GaussianBlur(counts, (0, 0), 1.2)
    highest = cv2.dilate(density, np.ones((1, _HUE_GAP_DEG + 1), np.uint8))
    peaks = np.flatnonzero(((density >= highest) & (density > 2))[0, 180:360])
    if len(peaks):
        nearest = np.abs((np.arange(180)[:, None] - peaks + 90) % 180 - 90).argmin(axis=1)[bins]
        masks += [coloured & (nearest == index) for index in range(len(peaks))]
    return [mask.astype(np.uint8) for mask in masks]


def _compact_blobs(mask: Array, narrowest: float, widest: float) -> list[Array]:
    """The pixels, as x and y, of each patch that has a cube's outline."""
    side = round(0.6 * narrowest) | 1
    opened = cv2.morphologyEx(
        mask, cv2.MORPH_OPEN, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))
    )
    _, parts, stats, _ = cv2.connectedComponentsWithStats(opened)
    blobs = []
    for part, (left, top, width, height, area) in enumerate(stats[1:], start=1):
        if not narrowest**2 < area < widest**2:
            continue
        blob = np.argwhere(parts[top : top + height, left : left + width] == part)[:, ::-1] + (left, top)
        if _compact(blob, longest=1.85):
            blobs.append(blob)
    return blobs


def _compact(blob: Array, longest: float) -> bool:
    shorter, longer = sorted(cv2.minAreaRect(blob.astype(np.float32))[1])
    solid = len(blob) > 0.88 * cv2.contourArea(cv2.convexHull(blob.astype(np.int32)))
    return bool(solid and longer < longest * shorter)


def _join_faces(blobs: list[Array], seen: Array) -> list[Array]:
    """A side in deep shade looks like a black cube, but makes one compact outline with its top."""
    joined: list[Array] = []
    for blob in sorted(blobs, key=lambda b: -seen[b[:, 1], b[:, 0]].max(axis=1).mean()):
        middle = blob.mean(axis=0)
        for index, top in enumerate(joined):
            near = math.dist(middle, top.mean(axis=0)) < math.sqrt(len(top) + len(blob))
            if near and len(blob) < 0.7 * len(top) and _compact(np.vstack([top, blob]), longest=1.6):
                joined[index] = np.vstack([top, blob])
                break
        else:
            joined.append(blob)
    return joined
