"""How hands, dice and cubes move: each function gives one entry a frame."""

import math
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from device.simulator.dice import Lying, Place, faces_of
from device.simulator.stage import Hand, Moved
from vision.board.render import Cube, Table

_OUT_OF_VIEW_MM = 250.0
_HAND_MM_A_FRAME = 34.0


def between(start: Place, end: Place, share: float) -> Place:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def towards(start: Place, bearing_deg: float, distance_mm: float) -> Place:
    bearing = math.radians(bearing_deg)
    return start[0] + distance_mm * math.cos(bearing), start[1] + distance_mm * math.sin(bearing)


def outside(from_deg: float) -> Place:
    return towards((0, 0), from_deg, _OUT_OF_VIEW_MM)


def reach(start: Place, end: Place, from_deg: float) -> list[Hand]:
    frames = max(1, round(math.dist(start, end) / _HAND_MM_A_FRAME))
    return [Hand(between(start, end, (i + 1) / frames), from_deg) for i in range(frames)]


def at_rest(die: Lying) -> Moved:
    return Moved(die, die.place)


def tumble(die: Lying, start: Place, frames: int, rng: Random) -> list[Moved]:
    """Other faces flash by, and the last frames rock into place. It does not include the rest itself."""
    spin = rng.choice((-1, 1)) * rng.uniform(200, 500)
    passing = rng.sample(faces_of(die.kind)[:4], 3)
    path = []
    for frame in range(frames):
        left = 1 - frame / frames
        shown = die if frames - frame <= 3 else Lying(die.kind, passing[frame % 3], die.colour)
        zoom = 1 + 0.3 * left * abs(math.sin(frame * 1.3))
        path.append(Moved(shown, between(die.place, start, left**2), spin * left**1.5, zoom))
    return path


def slide(start: Moved, end: Moved, frames: int) -> list[Moved]:
    """Slows as it goes, and turns into `end` half way."""
    shares = [1 - (1 - (frame + 1) / (frames + 1)) ** 2 for frame in range(frames)]
    return [
        Moved(
            (start if share < 0.6 else end).piece,
            between(start.place, end.place, share),
            start.turn_deg + (end.turn_deg - start.turn_deg) * share,
        )
        for share in shares
    ]


def cube_at_rest(cube: Cube, table: Table) -> Moved:
    """The board lies with its black end at the picture's left."""
    width, length = table.size_mm
    return Moved(
        Cube(0, 0, colour=cube.colour), (cube.y_mm - length / 2, width / 2 - cube.x_mm), cube.angle_deg
    )


def flick_at_random(table: Table, cubes: Sequence[Cube], cube: Cube, rng: Random) -> list[Cube]:
    """All cubes afterwards, the new one last. One in the way is driven on, and the new one stops."""
    width, length = table.size_mm
    while True:
        x = min(max(rng.gauss(width / 2, width / 4), -7), width + 7)
        y = min(max(rng.gauss(0.55 * length, 0.25 * length), 12), length + 8)
        flicked = replace(cube, x_mm=x, y_mm=y, angle_deg=rng.uniform(0, 90))
        after = list(cubes)
        in_the_way = [i for i, c in enumerate(cubes) if abs(c.x_mm - x) < table.cube_mm and c.y_mm < y + 8]
        if in_the_way:
            index = min(in_the_way, key=lambda i: cubes[i].y_mm)
            struck = after.pop(index)
            onward = min(struck.y_mm + 14 + 0.6 * (y - struck.y_mm), length + 8)
            flicked = replace(flicked, y_mm=struck.y_mm - 4)
            struck = replace(struck, y_mm=onward, angle_deg=rng.uniform(0, 90))
            if table.collides(struck, after, gap_mm=0.3):
                continue
            after.insert(index, struck)
        if not table.collides(flicked, after, gap_mm=0.3):
            return [*after, flicked]
