"""Reads initiative cubes: their colours, and their order from north to south."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from vision.board.colours import name_colour
from vision.board.errors import BoardNotSeen
from vision.board.geometry import Array, Point, lengths, project
from vision.board.learning import require_light
from vision.board.reader import BoardReader
from vision.board.tray import find_loose_cubes
from vision.readings import Colour, Picture

_NEAR_TIE_EDGES = 0.25


@dataclass(frozen=True)
class InitiativeCube:
    centre: Point
    colour: Colour | None
    """None when it is in doubt."""
    guess: Colour
    edge_px: float = 0.0


@dataclass(frozen=True)
class Initiative:
    cubes: tuple[InitiativeCube, ...]
    """North first."""
    near_ties: tuple[tuple[int, ...], ...]
    """Runs of indices into `cubes` that lie too level to call."""
    missing: tuple[Colour, ...]
    """Expected colours that no cube seems to have."""

    @property
    def sure(self) -> bool:
        named = all(cube.colour for cube in self.cubes)
        return bool(self.cubes) and named and not self.near_ties and not self.missing

    def only(self, places: Sequence[int]) -> "Initiative":
        """The order among the cubes at these places, which rise."""
        runs = (tuple(places.index(place) for place in run if place in places) for run in self.near_ties)
        ties = tuple(run for run in runs if len(run) > 1)
        return Initiative(tuple(self.cubes[place] for place in places), ties, self.missing)


@dataclass(frozen=True)
class _Sighting:
    southing: float
    """In cube edges."""
    centre: Point
    paint: Sequence[float]
    edge_px: float


def read_initiative(
    picture: Picture,
    north_deg: float = 0.0,
    *,
    expected: Collection[Colour] = (),
    reader: BoardReader | None = None,
) -> Initiative:
    """Reads the cubes on the reader's board if that is in view, or else on the bare surface.

    North is in degrees clockwise from the picture's top. `expected` names one colour for each cube thrown.
    """
    require_light(picture)
    south = np.array([-math.sin(math.radians(north_deg)), math.cos(math.radians(north_deg))])
    try:
        sightings = _on_board(picture, south, reader) if reader else _in_tray(picture, south)
    except BoardNotSeen:
        sightings = _in_tray(picture, south)
    sightings.sort(key=lambda sighting: sighting.southing)
    names = [name_colour(sighting.paint, expected) for sighting in sightings]
    guessed, allowed = Counter(guess for guess, _ in names), Counter(expected)
    claims = Counter(guess for guess, certain in names if certain)
    cubes = tuple(
        InitiativeCube(
            s.centre,
            guess if certain and claims[guess] <= allowed.get(guess, math.inf) else None,
            guess,
            s.edge_px,
        )
        for s, (guess, certain) in zip(sightings, names, strict=True)
    )
    gaps = np.diff([sighting.southing for sighting in sightings])
    runs = np.split(np.arange(len(cubes)), np.flatnonzero(gaps > _NEAR_TIE_EDGES) + 1)
    ties = tuple(tuple(map(int, run)) for run in runs if len(run) > 1)
    return Initiative(cubes, ties, tuple((allowed - guessed).elements()))


def _in_tray(picture: Picture, south: Array) -> list[_Sighting]:
    cubes = find_loose_cubes(picture)
    return [
        _Sighting(float(south @ cube.centre) / cube.width_px, cube.centre, cube.paint, cube.width_px)
        for cube in cubes
    ]


def _on_board(picture: Picture, south: Array, reader: BoardReader) -> list[_Sighting]:
    cubes = reader.read(picture)
    middle = np.array(picture.shape[1::-1]) / 2
    start, end = project(np.linalg.inv(reader.view.to_picture), np.array([middle, middle + south]))
    direction = (end - start) / lengths(end - start) / reader.board.cube_mm
    return [
        _Sighting(float(direction @ cube.place_mm), cube.centre, cube.paint, math.dist(*cube.footprint[:2]))
        for cube in cubes
    ]
