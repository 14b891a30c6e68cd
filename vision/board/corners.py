"""Finds a combat board in a picture, with nothing learnt: four straight edges round the seven colours."""

import itertools
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.board.barrel import trace_outline
from vision.board.errors import BoardNotSeen
from vision.board.geometry import (
    Array,
    Corners,
    Point,
    View,
    as_corners,
    lengths,
    project,
    resizing,
    sample,
    warp,
)
from vision.board.learning import require_light
from vision.board.zones import PRINTED, classify_inks
from vision.readings import Picture

_WORKING_PX = 640
_MOST_LINES = 26
_MOST_TRIALS = 150
_THUMBNAIL = (48, 48)
_SAME = np.eye(3)


def find_corners(picture: Picture) -> Corners:
    """The board's corners, clockwise from the black end's left."""
    require_light(picture)
    factor = min(1.0, _WORKING_PX / max(picture.shape[:2]))
    small = cv2.resize(picture, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    # Lifting the shadows shows the black end's edge on a dark table.
    lifted = cv2.LUT(small, np.rint(255 * np.sqrt(np.arange(256) / 255)).astype(np.uint8))
    best: tuple[int, Array] | None = None
    for quad in itertools.islice(_quadrilaterals(lifted), _MOST_TRIALS):
        likeness = _likeness(small, quad)
        if likeness and (best is None or likeness[0] > best[0]):
            best = likeness
            if best[0] == 4:
                break
    if best is None:
        raise BoardNotSeen(
            "Cannot find the board's corners. Lay it wholly in view on a plain surface, or give the corners."
        )
    quad = _sharpen(picture, project(resizing(1 / factor), best[1]), reach=2.5 / factor)
    return as_corners(trace_outline(picture, quad)[1])


def from_the_black_end(picture: Picture, corners: Sequence[Point]) -> Corners:
    """Clockwise corners, renumbered if the colours between them show which end is the black one."""
    likeness = _likeness(picture, np.array(corners))
    return as_corners(likeness[1] if likeness else np.array(corners))


def _fit_line(points: Array) -> Array:
    """(a, b, c) with ax + by + c = 0."""
    dx, dy, x, y = cv2.fitLine(points.astype(np.float32), cv2.DIST_HUBER, 0.5, 0.01, 0.01).ravel()
    return np.array([-dy, dx, dy * x - dx * y], np.float64)


def _long_lines(picture: Array) -> list[Array]:
    detector = cv2.createLineSegmentDetector(quant=1.0)
    found = [detector.detect(channel)[0] for channel in cv2.split(picture)]
    segments = np.concatenate([np.empty((0, 2, 2)), *(f.reshape(-1, 2, 2) for f in found if f is not None)])
    spans = lengths(segments[:, 1] - segments[:, 0])
    segments, spans = segments[spans > 10], spans[spans > 10]
    # Long, soft lines in wood grain must not crowd out the board's short, crisp ones.
    across = (segments[:, 1] - segments[:, 0])[:, ::-1] * (2, -2) / spans[:, None]
    before, after = (sample(picture, _SAME, (segments.mean(axis=1) + s * across)[:, None]) for s in (-1, 1))
    merit = spans * np.minimum(lengths(after - before)[:, 0], 40)
    lines = []
    free = np.ones(len(segments), bool)
    for index in np.argsort(-merit)[:300]:
        if not free[index]:
            continue
        line = _fit_line(segments[index])
        for tolerance in (2.5, 2.0, 1.5):
            members = free & (np.abs(segments @ line[:2] + line[2]).max(axis=1) < tolerance)
            members[index] = True
            line = _fit_line(segments[members].reshape(-1, 2))
        free &= ~members
        lines.append((merit[members].sum(), line))
    return [line for _, line in sorted(lines, key=lambda pair: -pair[0])[:_MOST_LINES]]


def _quadrilaterals(picture: Array) -> Iterator[Array]:
    """Clockwise four-sided shapes, those with the longest run of real edge first."""
    lines = _long_lines(picture)
    height, width = picture.shape[:2]
    span = height + width
    steps = np.arange(-span, span)[:, None]
    directions = [np.array([line[1], -line[0]]) for line in lines]
    support = []
    for line, direction in zip(lines, directions, strict=True):
        points = steps * direction - line[2] * line[:2]
        before, after = (sample(picture, _SAME, points + side * line[:2]) for side in (-2, 2))
        support.append(np.cumsum(np.minimum(lengths(after - before) / 14, 1)))
    pairs = list(itertools.combinations(range(len(lines)), 2))
    crossings = {}
    for a, b in pairs:
        x, y, w = np.cross(lines[a], lines[b])
        if abs(w) > 0.8 and -2 <= x / w <= width + 1 and -2 <= y / w <= height + 1:
            crossings[a, b] = crossings[b, a] = np.array([x / w, y / w])
    parallel = [(a, b) for a, b in pairs if abs(directions[a] @ directions[b]) > 0.85]
    shapes = []
    for (a, c), (b, d) in itertools.combinations(parallel, 2):
        ring = [(d, a), (a, b), (b, c), (c, d)]
        if not all(pair in crossings for pair in ring):
            continue
        quad = np.array([crossings[pair] for pair in ring], np.float32)
        area = cv2.contourArea(quad, oriented=True)
        if abs(area) < 0.04 * width * height or not cv2.isContourConvex(quad):
            continue
        score = 0.0
        for side, index in enumerate((a, b, c, d)):
            start, end = sorted(round(quad[i % 4] @ directions[index]) + span for i in (side, side + 1))
            score += support[index][end] - support[index][start] - 0.55 * (end - start)
        shapes.append((score, quad if area > 0 else quad[::-1]))
    return (quad for score, quad in sorted(shapes, key=lambda pair: -pair[0]) if score > 0)


def _likeness(picture: Array, quad: Array) -> tuple[int, Array] | None:
    """If the shape holds all seven colours: how board-like it is, and its corners from the black end."""
    flat = warp(picture, View.from_corners(quad, _THUMBNAIL, _SAME).to_picture, _THUMBNAIL)
    nearest, misfit = classify_inks(flat, rounds=0)
    zones = np.where(misfit < 0.33, nearest, len(PRINTED))
    shares = np.bincount(zones.ravel(), minlength=len(PRINTED) + 1) / zones.size
    if shares[:-1].min() < 0.02 or shares[-1] > 0.3:
        return None
    black, white = (np.argwhere(zones == PRINTED.index(zone)).mean(axis=0) for zone in ("black", "white"))
    down, right = white - black
    turns = int(np.argmax([down, -right, -down, right]))
    upright = np.rot90(zones, turns)
    # A tray's rim holds the same colours, but they do not run out to it.
    sides = sum(len(set(upright[:, column]) - {len(PRINTED)}) >= 6 for column in (2, -2))
    ends = [(upright[1:3] == 0).mean() > 0.3, (upright[-3:-1] == len(PRINTED) - 1).mean() > 0.5]
    return int(sides + sum(ends)), np.roll(quad, -turns, axis=0)


def _sharpen(picture: Picture, quad: Array, reach: float) -> Array:
    """Moves each side onto the steepest change of colour near it."""
    smooth = cv2.GaussianBlur(picture, (0, 0), 1.0)
    offsets = np.arange(-reach - 1, reach + 1, 0.25)
    lines = []
    for start, end in zip(quad, np.roll(quad, -1, axis=0), strict=True):
        normal = (end - start)[::-1] * (1, -1) / lengths(end - start)
        points = np.linspace(start, end, 84)[2:-2]
        profiles = sample(smooth, _SAME, points[:, None] + offsets[:, None] * normal)
        steepest = offsets[4:-4][lengths(profiles[:, 8:] - profiles[:, :-8]).argmax(axis=1)]
        lines.append(_fit_line(points + steepest[:, None] * normal))
    crossings = np.cross(np.roll(lines, 1, axis=0), lines)
    return np.asarray(crossings[:, :2] / crossings[:, 2:])
