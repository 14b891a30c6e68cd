"""The simulated table's dice: which there are, and where they come to rest."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from device.errors import TablesideError
from device.simulator.emblems import SIDES, emblem
from vision.readings import Face
from vision.render import Die, Style

Place = tuple[float, float]
"""Millimetres right of and below the middle of the picture."""

MAX_DICE = 50
SPACING_MM = 26.0
_REACH_MM = (80.0, 58.0)
_WALLS_MM = (110.0, 80.0)
_LIGHT_INK, _DARK_INK = (242, 242, 242), (28, 26, 26)
_PLASTICS = {
    "red": ((40, 36, 190), _LIGHT_INK),
    "blue": ((185, 90, 30), _LIGHT_INK),
    "green": ((70, 140, 40), _LIGHT_INK),
    "yellow": ((45, 205, 232), _DARK_INK),
    "white": ((228, 232, 235), _DARK_INK),
    "black": ((32, 30, 30), _LIGHT_INK),
    "purple": ((155, 55, 110), _LIGHT_INK),
    "orange": ((25, 120, 235), _DARK_INK),
    "pink": ((185, 140, 240), _DARK_INK),
    "grey": ((120, 120, 120), _LIGHT_INK),
    "brown": ((35, 62, 102), _LIGHT_INK),
}
USUAL_COLOURS = {
    "d4": "yellow",
    "d6": "white",
    "d8": "orange",
    "d10": "green",
    "d12": "blue",
    "d20": "red",
    "d100": "green",
    "skull": "white",
    "action": "black",
}
COLOURS = tuple(_PLASTICS)
KINDS = tuple(USUAL_COLOURS)


def faces_of(kind: str) -> tuple[Face, ...]:
    """One entry a side."""
    if kind not in KINDS:
        raise TablesideError(f"The simulated table has no {kind} die. It has: {', '.join(KINDS)}.")
    if kind == "d100":
        return (*range(10, 100, 10), 0)
    return SIDES.get(kind) or tuple(range(1, int(kind[1:]) + 1))


@dataclass(frozen=True)
class Lying:
    kind: str
    face: Face
    colour: str
    place: Place = (0.0, 0.0)
    spin_deg: float = 0.0

    def __post_init__(self) -> None:
        faces = faces_of(self.kind)
        if self.face not in faces:
            raise TablesideError(f"A {self.kind} shows one of: {', '.join(map(str, dict.fromkeys(faces)))}.")
        if self.colour not in COLOURS:
            raise TablesideError(f"There is no {self.colour} die. Choose from: {', '.join(COLOURS)}.")

    def solid(self) -> Die:
        body, ink = _PLASTICS[self.colour]
        art = [emblem(face) for face in SIDES[self.kind]] if self.kind in SIDES else None
        style = Style(body, ink, pips=art is None and self.kind == "d6", gloss=0.15)
        if art or self.kind == "d6":
            style = replace(style, edge_rounding=0.06, corner_rounding=0.4)
        top = faces_of(self.kind).index(self.face) + 1
        return Die("d6" if art else self.kind, top, *self.place, self.spin_deg, style, art=art)


def is_free(place: Place, taken: Sequence[Place]) -> bool:
    inside = abs(place[0]) <= _WALLS_MM[0] and abs(place[1]) <= _WALLS_MM[1]
    return inside and all(math.dist(place, other) >= SPACING_MM for other in taken)


def resting_places(count: int, taken: Sequence[Place], rng: Random) -> list[Place]:
    """From left to right, with clear steps between them unless the tray is crowded."""
    step = min(8.0, 70 / count)
    places: list[Place] = []
    for _ in range(40 * count):
        x, y = (rng.uniform(-reach, reach) for reach in _REACH_MM)
        if is_free((x, y), [*taken, *places]) and all(abs(x - other[0]) >= step for other in places):
            places.append((x, y))
            if len(places) == count:
                return sorted(places)
    # Slanted rows pack tightly, and still give each die an x of its own.
    rows = [((column - 4) * 26.1 + row * 1.5, row * 26.1) for column in range(9) for row in range(-3, 4)]
    free = [place for place in rows if is_free(place, taken)]
    if len(free) < count:
        raise TablesideError(f"The tray has no room for {count} more dice. Pick some up first.")
    return sorted(rng.sample(free, count))
