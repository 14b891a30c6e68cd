"""Tables, and the things on them that are not dice."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from vision.readings import Picture
from vision.render.camera import Floats
from vision.render.die import cast_shadow
from vision.render.style import noise
from vision.training import assets
from vision.training.variety import chance, colour, hsv, spread

_CHARACTERS = list("0123456789" * 3 + "ABCDEFGHKMNPRSTXabcdefghmnorstu  .:_")


def _words(rng: Generator, length: int) -> str:
    return "".join(rng.choice(_CHARACTERS, length))


def _fixed(points: Floats) -> cv2.typing.MatLike:
    return (points * 16).astype(np.int32)


def _fill(frame: Picture, points: Floats, paint: Sequence[float]) -> None:
    cv2.fillPoly(frame, [_fixed(points)], paint, cv2.LINE_AA, 4)


def _ring(centre: Floats, radius: float | Floats, corners: int, turn: float = 0.0) -> Floats:
    angles = turn + np.arange(corners) * math.tau / corners
    return np.asarray(centre + (np.array([np.cos(angles), np.sin(angles)]) * radius).T)


def _texture(rng: Generator, size: int, source: Picture) -> Picture:
    centre = rng.uniform(0.2, 0.8, 2) * source.shape[1::-1]
    matrix = cv2.getRotationMatrix2D(tuple(centre), rng.uniform(0, 360), spread(rng, 0.5, 2.5))
    matrix[:, 2] = matrix[:, 2] + size / 2 - centre
    return np.asarray(cv2.warpAffine(source, matrix, (size, size), borderMode=cv2.BORDER_REFLECT), np.uint8)


def ground(rng: Generator, size: int, photos: Sequence[Picture] = ()) -> Picture:
    pick = rng.random()
    if pick < 0.15 and photos:
        return _texture(rng, size, photos[int(rng.integers(len(photos)))])
    textures = assets.textures()
    texture = _texture(rng, size, textures[rng.integers(len(textures))])
    if pick < 0.3:
        return texture
    plain = np.full((size, size, 3), colour(rng), np.float32).astype(np.uint8)
    if pick < 0.65:
        share = rng.uniform(0.05, 0.5)
        return np.asarray(cv2.addWeighted(texture, share, plain, 1 - share, 0), np.uint8)
    grain = 1 + noise(rng, int(spread(rng, 12, size)), size) * spread(rng, 0.005, 0.15)
    return np.asarray(cv2.multiply(plain, cv2.merge([grain] * 3), dtype=cv2.CV_8U), np.uint8)


def write(frame: Picture, rng: Generator, x: float, y: float, height: float, paint: Sequence[float]) -> None:
    thickness = max(1, int(height * rng.uniform(0.05, 0.2)))
    text = _words(rng, int(rng.integers(2, 16)))
    cv2.putText(
        frame, text, (int(x), int(y)), int(rng.integers(5)), height / 22, paint, thickness, cv2.LINE_AA
    )


def _print(frame: Picture, rng: Generator, die_px: float) -> None:
    """One printed motif: writing, a grid, a row of keys or spaces, dots or a line."""
    size, pick, paint = len(frame), rng.random(), colour(rng)
    start, turn = rng.uniform(0, size, 2), rng.uniform(0, math.tau)
    along = np.array([math.cos(turn), math.sin(turn)])
    across = along[::-1] * (-1, 1)
    step = die_px * spread(rng, 0.4, 1.5)
    if pick < 0.25:
        height = die_px * spread(rng, 0.12, 0.8)
        for row in range(rng.integers(1, 4)):
            write(frame, rng, start[0] - size / 3, start[1] + row * height * 1.5, height, paint)
    elif pick < 0.4:
        for row, column in np.ndindex(6, 6):
            if (row + column) % 2:
                cell = start + (along * (row - 3) + across * (column - 3)) * step
                _fill(frame, _ring(cell, step * 0.707, 4, turn + math.pi / 4), paint)
    elif pick < 0.55:
        ink, corners = colour(rng), int(rng.choice([4, 4, 6, 20]))
        for row, column in np.ndindex(int(rng.integers(1, 4)), 6):
            cell = start + (along * (column - 3) + across * row) * step
            _fill(
                frame,
                _ring(cell, step * (0.62 if corners == 4 else 0.48), corners, turn + math.pi / 4),
                paint,
            )
            corner = (int(cell[0] - step / 5), int(cell[1] + step / 8))
            cv2.putText(frame, _words(rng, 1), corner, 0, step / 65, ink, 1 + int(step / 30), cv2.LINE_AA)
    elif pick < 0.7:
        scatter, radius = rng.choice([0, 0.1, 0.3]), step * rng.uniform(0.04, 0.13)
        for row, column in np.ndindex(*rng.integers(1, 7, 2)):
            spot = start + (along * row + across * column + rng.normal(0, scatter, 2)) * step * 0.35
            _fill(frame, _ring(spot, radius, 10), paint)
    else:
        bend, steps = rng.normal(0, 0.6), np.linspace(-1, 1, 14)[:, None]
        path = start + (along * steps + across * bend * steps**2) * size * rng.uniform(0.3, 1)
        cv2.polylines(
            frame, [_fixed(path)], False, paint, 1 + int(die_px * spread(rng, 0.01, 0.3)), cv2.LINE_AA, 4
        )


def table(rng: Generator, size: int, die_px: float, photos: Sequence[Picture] = ()) -> Picture:
    frame = ground(rng, size, photos)
    if chance(rng, 0.3):
        mask = np.zeros((size, size), np.uint8)
        _fill(
            mask,
            _ring(rng.uniform(0, size, 2), size * rng.uniform(0.3, 1), int(rng.integers(4, 7)), rng.random()),
            (255,),
        )
        cv2.copyTo(ground(rng, size, photos), mask, frame)
    if chance(rng, 0.25):
        for _ in range(rng.integers(1, 5)):
            _print(frame, rng, die_px)
    return frame


def plain_table(rng: Generator, size: int, die_px: float, photos: Sequence[Picture] = ()) -> Picture:
    paint = (
        hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.5, 0.95)) if chance(rng, 0.5) else colour(rng)
    )
    share = rng.uniform(0, 0.15)
    plain = np.full((size, size, 3), paint, np.float32).astype(np.uint8)
    return np.asarray(cv2.addWeighted(ground(rng, size, photos), share, plain, 1 - share, 0), np.uint8)


def token(frame: Picture, rng: Generator, centre: Floats, diameter: float) -> None:
    """A counter, coin, pawn, meeple or scrap, with its shadow."""
    pick, radius, paint = rng.random(), diameter / 2, np.array(colour(rng))
    if pick < 0.5:
        outline = _ring(centre, radius, 24)
    elif pick < 0.75:
        corners = int(rng.integers(5, 14))
        outline = _ring(centre, radius * rng.uniform(0.45, 1.35, corners), corners, rng.random())
    else:
        turn = rng.uniform(0, math.pi)
        axes = np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
        corners_at = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (
            rng.uniform(1.1, 2),
            rng.uniform(0.3, 0.75),
        )
        outline = centre + corners_at @ axes * radius
    hull = cv2.convexHull(outline.astype(np.float32))[:, 0]
    cast_shadow(
        frame, hull + rng.normal(0, radius * 0.25, 2), rng.uniform(0.1, 0.6), radius * rng.uniform(0.05, 0.4)
    )
    side, shade = rng.normal(0, radius * 0.25, 2), rng.uniform(0.5, 1)
    for step in (1, 0.75, 0.5, 0.25):
        _fill(frame, outline + side * step, (paint * shade).tolist())
    _fill(frame, outline, paint.tolist())
    if chance(rng, 0.3):
        cv2.polylines(
            frame,
            [_fixed(centre + (outline - centre) * 0.8)],
            True,
            colour(rng),
            1 + int(radius / 14),
            cv2.LINE_AA,
            4,
        )
    if chance(rng, 0.4):
        text = _words(rng, int(rng.integers(1, 3)))
        corner = (int(centre[0] - radius * 0.33 * len(text)), int(centre[1] + radius * 0.35))
        cv2.putText(
            frame,
            text,
            corner,
            int(rng.integers(5)),
            radius / 30,
            colour(rng),
            1 + int(radius / 11),
            cv2.LINE_AA,
        )
    elif chance(rng, 0.3):
        _fill(
            frame,
            _ring(centre + rng.normal(0, radius * 0.3, 2), radius * rng.uniform(0.05, 0.2), 8),
            (255, 255, 255),
        )


def thing(frame: Picture, rng: Generator, centre: Floats, diameter: float) -> None:
    """An everyday object, or a part of a larger one, with its shadow."""
    cutout = assets.objects()[rng.integers(len(assets.objects()))]
    whole, size = chance(rng, 0.5), np.array(cutout.shape[1::-1])
    zoom = diameter / np.sqrt(size.prod()) * (rng.uniform(0.9, 1.4) if whole else spread(rng, 1.5, 4))
    anchor = size * (0.5 if whole else rng.uniform(0.15, 0.85, 2))
    matrix = cv2.getRotationMatrix2D(tuple(anchor.astype(float)), rng.uniform(0, 360), float(zoom))
    matrix[:, 2] = matrix[:, 2] + centre - anchor
    placed = np.asarray(cv2.warpAffine(cutout, matrix, frame.shape[1::-1]), np.float32)
    cover = placed[..., 3] / 255
    shadow = np.roll(cv2.blur(cover, (5, 5)), rng.normal(0, diameter / 14, 2).astype(int), (0, 1))
    under = frame * (1 - rng.uniform(0, 0.5) * shadow[..., None])
    frame[:] = under + (placed[..., :3] - under) * cover[..., None]


def littered_table(rng: Generator, size: int, die_px: float, photos: Sequence[Picture] = ()) -> Picture:
    """The last thing lies in the middle."""
    frame = (plain_table if chance(rng, 0.5) else table)(rng, size, die_px, photos)
    for _ in range(rng.integers(0, 1 + int(2 * size / die_px))):
        thing(frame, rng, rng.uniform(0, size, 2), die_px * rng.uniform(0.4, 1.2))
    thing(frame, rng, np.full(2, size / 2), die_px)
    return frame


def finger(frame: Picture, rng: Generator, tip: Floats, width: float, heading: float) -> Picture:
    """Draws a finger, or something as long, that runs from `tip` along `heading`. Returns its mask."""
    along = np.array([math.cos(heading), math.sin(heading)])
    skin = np.array(
        hsv(rng.uniform(0.01, 0.09), rng.uniform(0.2, 0.6), rng.uniform(0.3, 1))
        if chance(rng, 0.8)
        else colour(rng)
    )
    ends = [tuple(int(v) for v in point) for point in (tip, tip + along * width * 6)]
    mask = np.zeros(frame.shape[:2], np.uint8)
    cv2.line(mask, ends[0], ends[1], (255,), max(1, int(width)))
    for share in (1, 0.88, 0.72, 0.5):
        cv2.line(
            frame,
            ends[0],
            ends[1],
            (skin * (1.25 - 0.55 * share)).tolist(),
            max(1, int(width * share)),
            cv2.LINE_AA,
        )
    if chance(rng, 0.6):
        _fill(frame, _ring(tip + along * width * 0.05, width * 0.3, 12), (skin * 0.8 + 45).tolist())
    return mask
