"""Seeded boards, lights and throws, far more varied than the simulated table's, with their true answers."""

import math
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np

from vision.board import BoardReader, learn_board
from vision.board.artwork import Artwork
from vision.board.geometry import project, unbend
from vision.board.render import Cube, Light, Placement, Table

OUTLINES = ("straight", "arc", "chevron", "wave", "slant", "zigzag")
SURFACES = ((72, 96, 124), (80, 140, 205), (30, 42, 60), (60, 105, 45), (190, 195, 198), (110, 60, 40))
COLOURS = ("black", "red", "orange", "yellow", "green", "blue", "white")
LOST = {"white", "off"}


def random_table(rng, number):
    widths = np.cumsum(rng.uniform(0.075, 0.125, 6)) + 0.02
    inks = np.array(Artwork.inks) * rng.uniform(0.85, 1.05, (7, 1)) + rng.uniform(-14, 14, (7, 3))
    inks[[0, -1]] = inks[[0, -1]].mean(axis=1, keepdims=True) + rng.uniform(-5, 5, (2, 3))
    artwork = Artwork(
        size_mm=(round(rng.uniform(100, 130)), round(rng.uniform(190, 230))),
        borders=tuple(widths),
        outline=OUTLINES[number % 6],
        sway_mm=rng.choice([-1, 1]) * rng.uniform(4, 11),
        inks=tuple(tuple(map(int, ink)) for ink in np.clip(inks, 0, 250)),
        lettering=[(240, 240, 240), (240, 240, 240), (25, 25, 25), None][rng.integers(4)],
        dividers=[None, None, (25, 25, 25), (235, 235, 235)][rng.integers(4)],
        grain=rng.uniform(0, 0.05),
        emblems=tuple((x, rng.uniform(8, 135)) for x in range(10, 100, 13)),
    )
    size, fov = [((1640, 1232), 62.2), ((1280, 720), 66.0)][rng.integers(2)]
    tilt = tuple(rng.uniform(-13, 13, 2))
    return Table(artwork, size, fov, rng.uniform(265, 300), tilt, SURFACES[rng.integers(6)])


def random_light(rng):
    warmth = rng.uniform(-0.1, 0.16)
    return Light(
        bearing_deg=rng.uniform(0, 360),
        elevation_deg=rng.uniform(35, 80),
        brightness=rng.uniform(0.55, 1.05),
        tint=(1 - warmth, 1, 1 + warmth / 2),
        ambient=rng.uniform(0.25, 0.65),
        softness_mm=rng.uniform(0.2, 1.4),
        falloff=rng.uniform(0, 0.1),
        noise=rng.uniform(1, 5),
    )


def random_throw(rng, table, coloured):
    """Four to ten cubes, a third of them against the one before."""
    width, length = table.size_mm
    cubes, count = [], rng.integers(4, 11)
    while len(cubes) < count:
        cube = Cube(rng.uniform(0, width), rng.uniform(0, 0.8 * length), rng.uniform(0, 90))
        if cubes and rng.random() < 0.35:
            last = cubes[-1]
            heading = math.radians(last.angle_deg + 90 * rng.integers(4))
            step = complex(table.cube_mm + 0.1, rng.choice([0, rng.uniform(-4, 4)])) * np.exp(1j * heading)
            cube = Cube(last.x_mm + step.real, last.y_mm + step.imag, last.angle_deg)
        if not table.collides(cube, cubes):
            cubes.append(replace(cube, colour=COLOURS[rng.integers(7)]) if coloured else cube)
    return cubes


def answer(table, cube, placement):
    """In the form that the reference pictures' labels have."""
    to_picture = table.view(placement).at_height(table.cube_mm / 2)
    return {
        "centre": tuple(project(to_picture, np.array([cube.x_mm, cube.y_mm]))),
        "zones": table.zones_of(cube),
        "clear": table.zones_of(cube, -0.75) == table.zones_of(cube, 0.75),
        "colour": cube.colour,
    }


def trial(number, scenes, coloured=False):
    """A table, its empty board, and pictures with their answers. The board moves and the light changes."""
    rng = np.random.default_rng(number)
    table = random_table(rng, number)
    empty = table.picture(light=random_light(rng))
    # Cubes are never quite the size that the box says.
    played = replace(table, cube_mm=rng.uniform(7.85, 8.15))
    thrown = []
    for scene in range(scenes):
        turn = rng.uniform(-4, 4) + 180 * (scene % 6 == 5)
        placement = Placement(*rng.uniform(-7, 7, 2), turn) if scene % 2 else Placement()
        cubes = random_throw(rng, played, coloured)
        picture = played.picture(cubes, placement, random_light(rng), seed=scene + 1)
        thrown.append((picture, [answer(played, cube, placement) for cube in cubes]))
    return table, empty, thrown


def tally(answers, readings):
    """Counts outcomes. A lost cube, in the white or off the board, need only not score."""
    counts, unmatched = Counter(), list(readings)
    for truth in answers:
        seen = next((r for r in unmatched if math.dist(r.centre, truth["centre"]) < 16), None)
        if seen:
            unmatched.remove(seen)
        kind = "lost" if set(truth["zones"]) <= LOST else "clear"
        kind = kind if truth["clear"] else "borderline"
        if kind == "lost":
            right = not seen or set(seen.zones) <= LOST
        else:
            right = bool(seen) and set(seen.zones) == set(truth["zones"])
        sure = bool(seen and seen.sure)
        counts.update({kind: 1, f"{kind}_right": right})
        counts.update({f"{kind}_sure_right": sure and right, f"{kind}_sure_wrong": sure and not right})
    counts.update("phantom_sure" if reading.sure else "phantom_unsure" for reading in unmatched)
    return counts


def camouflaged(numbers, colour):
    """Cubes that lie wholly in the zone of their own colour: how many were seen, and how many there were."""
    seen = total = 0
    for number in numbers:
        rng = np.random.default_rng(number)
        table, cubes = random_table(rng, number), []
        empty = table.picture(light=random_light(rng))
        reader = BoardReader(learn_board(empty, table.corners(), table.size_mm, table.fov_deg))
        for _ in range(3):
            cubes.append(replace(table.spot([colour], cubes, number), colour=colour))
        for scene in range(2):
            readings = reader.read(table.picture(cubes, light=random_light(rng), seed=scene + 1))
            places = [(cube.x_mm, cube.y_mm) for cube in cubes]
            seen += sum(any(math.dist(one.place_mm, place) < 3 for one in readings) for place in places)
            total += len(cubes)
    return seen, total


def through_a_lens(picture, barrel):
    pixels = np.dstack(np.meshgrid(*map(np.arange, picture.shape[1::-1]))).astype(np.float32)
    source = cv2.resize(
        unbend(cv2.resize(pixels, None, fx=1 / 6, fy=1 / 6), picture.shape[1::-1], barrel),
        picture.shape[1::-1],
    )
    return cv2.remap(
        picture, source.astype(np.float32), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )


def score(numbers, scenes, coloured=False):
    counts = Counter()
    for number in numbers:
        table, empty, thrown = trial(number, scenes, coloured)
        reader = BoardReader(learn_board(empty, table.corners(), table.size_mm, table.fov_deg))
        for picture, answers in thrown:
            counts.update(tally(answers, reader.read(picture)))
    return counts
