"""Artwork for the simulated symbol dice: white ink on black, on a face 100 units square."""

import math
from collections.abc import Callable, Sequence
from functools import cache

import cv2
import numpy as np

from vision.readings import Picture

_PX = 2
_INK, _BARE = (255,), (0,)


def _shape(art: Picture, points: Sequence[tuple[float, float]], ink: tuple[int] = _INK) -> None:
    cv2.fillPoly(art, [np.rint(np.array(points) * _PX).astype(np.int32)], ink)


def _disc(art: Picture, x: int, y: int, radius: int, ink: tuple[int] = _INK) -> None:
    cv2.circle(art, (x * _PX, y * _PX), radius * _PX, ink, -1)


def _bar(art: Picture, left: int, top: int, right: int, bottom: int, ink: tuple[int] = _INK) -> None:
    _shape(art, [(left, top), (right, top), (right, bottom), (left, bottom)], ink)


def _skull(art: Picture) -> None:
    _disc(art, 50, 43, 27)
    _bar(art, 35, 60, 65, 83)
    _disc(art, 39, 44, 8, _BARE)
    _disc(art, 61, 44, 8, _BARE)
    _shape(art, [(50, 54), (55, 64), (45, 64)], _BARE)
    _bar(art, 43, 73, 46, 83, _BARE)
    _bar(art, 54, 73, 57, 83, _BARE)


def _hero_shield(art: Picture) -> None:
    _shape(art, [(23, 19), (77, 19), (77, 52), (68, 71), (50, 85), (32, 71), (23, 52)])
    _bar(art, 45, 26, 55, 73, _BARE)
    _bar(art, 30, 39, 70, 49, _BARE)


def _monster_shield(art: Picture) -> None:
    _disc(art, 50, 50, 33)
    _disc(art, 50, 50, 26, _BARE)
    _shape(art, [(35, 33), (45, 46), (55, 46), (65, 33), (62, 56), (50, 70), (38, 56)])


def _sword(art: Picture) -> None:
    _shape(art, [(50, 12), (58, 24), (57, 62), (43, 62), (42, 24)])
    _bar(art, 30, 60, 70, 68)
    _bar(art, 46, 68, 54, 82)
    _disc(art, 50, 83, 6)


def _star(art: Picture) -> None:
    spokes = [(36 if i % 2 == 0 else 14, i * math.pi / 5) for i in range(10)]
    _shape(art, [(50 + reach * math.sin(turn), 52 - reach * math.cos(turn)) for reach, turn in spokes])


def _moon(art: Picture) -> None:
    _disc(art, 50, 50, 32)
    _disc(art, 64, 50, 25, _BARE)


def _eye(art: Picture) -> None:
    cv2.ellipse(art, (50 * _PX, 50 * _PX), (36 * _PX, 22 * _PX), 0, 0, 360, _INK, -1)
    _disc(art, 50, 50, 16, _BARE)
    _disc(art, 50, 50, 8)


def _hourglass(art: Picture) -> None:
    _shape(art, [(25, 20), (75, 20), (54, 50), (75, 80), (25, 80), (46, 50)])


def _tower(art: Picture) -> None:
    _shape(art, [(27, 19), (73, 19), (73, 40), (66, 44), (70, 82), (30, 82), (34, 44), (27, 40)])
    _bar(art, 37, 19, 44, 30, _BARE)
    _bar(art, 56, 19, 63, 30, _BARE)
    _bar(art, 42, 58, 58, 82, _BARE)


_EMBLEMS: dict[str, Callable[[Picture], None]] = {
    "skull": _skull,
    "hero shield": _hero_shield,
    "monster shield": _monster_shield,
    "A": _sword,
    "B": _star,
    "C": _moon,
    "D": _eye,
    "E": _hourglass,
    "F": _tower,
}
SIDES = {
    "skull": ("skull", "skull", "skull", "hero shield", "hero shield", "monster shield"),
    "action": ("A", "B", "C", "D", "E", "F"),
}
SYMBOL_FACES = {kind: tuple(dict.fromkeys(sides)) for kind, sides in SIDES.items()}


@cache
def emblem(face: str) -> Picture:
    art = np.zeros((100 * _PX, 100 * _PX), np.uint8)
    _EMBLEMS[face](art)
    return art
