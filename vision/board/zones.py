"""Finds the seven zones in a picture of the empty board, and tells which ones a footprint touches."""

from typing import Literal

import cv2
import numpy as np

from vision.board.geometry import Array, Grid, Point, inset, sample
from vision.errors import VisionError

Zone = Literal["black", "red", "orange", "yellow", "green", "blue", "white", "off"]
PRINTED: tuple[Zone, ...] = ("black", "red", "orange", "yellow", "green", "blue", "white")
ZONES: tuple[Zone, ...] = (*PRINTED, "off")
TYPICAL_INKS = np.array(
    [
        (35, 35, 35),
        (40, 35, 200),
        (35, 125, 235),
        (50, 210, 235),
        (75, 155, 60),
        (225, 175, 100),
        (235, 235, 235),
    ],
    np.float32,
)
"""B, G, R for each printed zone. Only a starting point: a board's own inks are measured."""

ZONE_PX_PER_MM = 4.0
_SMALLEST_SHARE = 0.01
_STROKE_MM = 4.0
_SYMBOL_MM = 9.0


def _tints(colours: Array) -> Array:
    """Colour with most of the brightness taken out, so that shading does not change a zone."""
    peak = colours.max(axis=-1, keepdims=True)
    return np.concatenate([colours / (peak + 25), np.minimum(peak, 130) / 130], axis=-1)


def classify_inks(picture: Array, rounds: int) -> tuple[Array, Array]:
    """Each pixel's nearest zone colour, and its distance from it, after adapting the colours to the board."""
    colours = picture.reshape(-1, 3).astype(np.float32)
    some = colours[:: max(1, len(colours) // 8000) | 1]
    palest = some.min(axis=1)
    white = np.median(some[palest >= np.percentile(palest, 92)], axis=0)
    balance = 235 / np.maximum(white, 1)
    tints, inks = _tints(some * balance), _tints(TYPICAL_INKS)

    def distances(points: Array) -> Array:
        return np.asarray((points**2).sum(axis=1)[:, None] - 2 * points @ inks.T + (inks**2).sum(axis=1))

    for _ in range(rounds):
        nearest = distances(tints).argmin(axis=1)
        for zone in np.unique(nearest):
            inks[zone] = np.median(tints[nearest == zone], axis=0)
    squares = distances(_tints(colours * balance))
    shape = picture.shape[:2]
    return squares.argmin(axis=1).reshape(shape), np.sqrt(np.abs(squares.min(axis=1))).reshape(shape)


def _disc(diameter_mm: float) -> Array:
    side = round(diameter_mm * ZONE_PX_PER_MM) | 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def _body(mask: Array, thinnest_mm: float) -> Array:
    """The zone itself, without the lettering, dots and symbols that share its colour."""
    core = cv2.morphologyEx(mask, cv2.MORPH_OPEN, _disc(thinnest_mm))
    count, parts, stats, _ = cv2.connectedComponentsWithStats(core)
    if count == 1:
        return core
    areas = stats[:, cv2.CC_STAT_AREA].copy()
    areas[0] = 0
    rim = round(6 * ZONE_PX_PER_MM)
    reaches_edge = np.zeros(count, bool)
    for strip in (parts[:rim], parts[-rim:], parts[:, :rim], parts[:, -rim:]):
        reaches_edge[strip] = True
    kept = areas >= areas.max() * np.where(reaches_edge, 0.15, 0.6)
    # Opening blunts the zone's own points; they lie within this reach of what is left.
    return np.asarray(cv2.dilate(kept[parts].astype(np.uint8), _disc(thinnest_mm * 0.45)) & mask)


def find_zones(flat: Array) -> Array:
    """An index into PRINTED for each pixel of the flattened board. Artwork takes the nearest zone."""
    nearest, misfit = classify_inks(cv2.GaussianBlur(flat, (0, 0), 1.0), rounds=6)
    bodies = []
    for index, zone in enumerate(PRINTED):
        mask = cv2.medianBlur(((nearest == index) & (misfit < 0.36)).astype(np.uint8), 3)
        body = _body(mask, _STROKE_MM)
        if zone in ("black", "white"):
            # Symbols are mostly printed in these two, and may touch the zone of their own colour.
            solid = _body(_fill_specks(mask), _SYMBOL_MM) & mask
            body = solid if solid.sum() > 0.9 * body.sum() else body
        bodies.append(body)
    lacking = [zone for zone, body in zip(PRINTED, bodies, strict=True) if body.mean() < _SMALLEST_SHARE]
    if lacking:
        raise VisionError(
            f"No {' or '.join(lacking)} zone shows between those corners. "
            "Check the corners, and light the empty board evenly."
        )
    gaps = [cv2.distanceTransform(1 - body, cv2.DIST_L2, 5) for body in bodies]
    return cv2.medianBlur(np.argmin(gaps, axis=0).astype(np.uint8), 5)


def _fill_specks(mask: Array) -> Array:
    _, holes, stats, _ = cv2.connectedComponentsWithStats(1 - mask)
    small = stats[:, cv2.CC_STAT_AREA] < (_SYMBOL_MM * ZONE_PX_PER_MM) ** 2
    return np.asarray(mask | small[holes].astype(np.uint8))


class ZoneMap:
    def __init__(self, zones: Array, size_mm: Point) -> None:
        self._grid = Grid(size_mm, ZONE_PX_PER_MM)
        self._depths = [self._signed_distance((zones == i).astype(np.uint8)) for i in range(len(PRINTED))]

    @staticmethod
    def _signed_distance(mask: Array) -> Array:
        inside = cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
        outside = cv2.distanceTransform(1 - mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
        return np.asarray(np.where(mask, inside - 0.5, 0.5 - outside) / ZONE_PX_PER_MM, np.float32)

    def reach(self, footprints: Array) -> Array:
        """How many millimetres each footprint (n, 4, 2) reaches into each of ZONES; negative is a gap."""
        steps = np.linspace(0, 1, 16, endpoint=False)[:, None]
        sides = np.roll(footprints, -1, axis=1) - footprints
        points = (footprints[:, :, None] + sides[:, :, None] * steps).reshape(len(footprints), 64, 2)
        depths = [sample(depth, self._grid.from_mm, points) for depth in self._depths]
        return np.stack([*depths, -inset(points, self._grid.size_mm)], axis=-1).max(axis=1)
