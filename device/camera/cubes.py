"""Cubes on the combat board: a running score, which only the players commit."""

from collections.abc import Callable, Sequence
from itertools import chain, combinations
from math import dist
from typing import TYPE_CHECKING

from device.camera.observations import BoardSeen, Observation, Unreadable, Watch
from device.camera.reading import Asking, Reading, Reply, which
from engine.journal import Sighting
from engine.prompts import Cubes, Notice

if TYPE_CHECKING:
    from vision.board import CubeReading

LOOKING = "Looking..."
NUDGE_MM = 12.0
"""A bump shifts a cube by less than this."""


class BoardReading(Reading):
    def __init__(self, prompt: Cubes, preview: Callable[[list[list[str]]], Notice | None]) -> None:
        super().__init__(Watch("board"))
        self.prompt = prompt
        self.status = LOOKING
        self.cubes: Sequence[CubeReading] = ()
        self.score = preview([])
        self._preview = preview
        self._picture = ""
        self._looked = False
        self._stirred = False
        self._flicked = False

    @property
    def begun(self) -> bool:
        return self._flicked

    @property
    def zones(self) -> list[list[str]]:
        return [list(cube.zones) for cube in self.cubes]

    @property
    def sightings(self) -> tuple[Sighting, ...]:
        """One for the whole board."""
        return (Sighting(value=in_words(self.zones), picture=self._picture),) if self._picture else ()

    @property
    def unsure(self) -> int:
        return sum(not cube.sure for cube in self.cubes)

    def see(self, observation: Observation) -> bool:
        if self.doubt:
            return False
        if isinstance(observation, Unreadable):
            self.status = observation.why
        elif isinstance(observation, BoardSeen):
            arrived = self._looked and was_flicked(self.cubes, observation.cubes)
            self._looked = True
            self._flicked = bool(observation.cubes) and (self._flicked or arrived)
            self._stirred |= observation.changed
            self.status, self.cubes, self._picture = "", observation.cubes, observation.picture
            self.score = self._preview(self.zones)
        return True

    def look_again(self) -> None:
        """The board may have changed while nothing watched it."""
        self.watch, self.status = Watch("board"), LOOKING

    def commit(self) -> None:
        """The reading is frozen from here on, so hands are free to move the cubes."""
        if not self.status and not self.doubt:
            self._ask(self._commit())

    def _commit(self) -> Asking[None]:
        if (settled := (yield from self._settled())) is None:
            self.look_again()
        else:
            self.reply = Reply([zones for zones in settled if zones], settled == self.zones, self.sightings)

    def _settled(self) -> Asking[list[list[str]] | None]:
        if not self._stirred:
            standing = "These cubes were already there." if self.cubes else "The board is empty."
            if not (yield from which("No flick seen", [(False, "Cancel"), (True, "Score it so")], standing)):
                return None
        settled = []
        for number, cube in enumerate(self.cubes, 1):
            zones: tuple[str, ...] | None = cube.zones
            if not cube.sure:
                choices = [(zones, " + ".join(zones) or "No cube there") for zones in _possible_zones(cube)]
                text = f"Cube {number} from the black end touches:"
                zones = yield from which("Too close to call", choices, text)
            if zones is None:
                return None
            settled.append(list(zones))
        return settled


def in_words(cubes: Sequence[Sequence[str]]) -> str:
    """The same for the same cubes, in any order."""
    return ", ".join(sorted("+".join(sorted(zones)) for zones in cubes))


def was_flicked(before: Sequence["CubeReading"], now: Sequence["CubeReading"]) -> bool:
    """Not for a bump, nor for cubes that were moved by hand or are being cleared away."""
    before, now = ([cube for cube in cubes if cube.zones != ("off",)] for cubes in (before, now))
    new = [cube for cube in now if all(dist(cube.place_mm, old.place_mm) > NUDGE_MM for old in before)]
    return bool(new) and (len(now) > len(before) or len(new) == len(now) < len(before))


def _possible_zones(cube: "CubeReading") -> list[tuple[str, ...]]:
    """The best guess first."""
    certain = [zone for zone in cube.zones if zone not in cube.doubtful and zone != "off"]
    doubtful = [zone for zone in cube.doubtful if zone != "off"]
    extras = chain.from_iterable(combinations(doubtful, size) for size in range(len(doubtful) + 1))
    on_board = [(*certain, *extra) for extra in extras if certain or extra]
    off = [("off",)] if "off" in cube.doubtful else []
    return list({frozenset(zones): zones for zones in [cube.zones, *on_board, *off, ()]}.values())
