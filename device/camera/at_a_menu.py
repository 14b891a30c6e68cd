"""At a menu whose selected option leads to a roll: has that roll been thrown?"""

from collections.abc import Sequence
from itertools import combinations
from math import dist
from typing import TYPE_CHECKING

from device.camera.cubes import was_flicked
from device.camera.observations import BoardSeen, CubesScattered, Observation, Thrown, Unreadable, Watch
from device.camera.reading import Reading
from engine.prompts import Cubes, OnThrow, Order, Roll

if TYPE_CHECKING:
    from vision.board import CubeReading, Initiative

REARRANGED = 0.2
"""A bump changes the distance between two cubes by less than this share of it."""


def _watch_for(roll: Roll | Cubes | Order) -> Watch:
    if isinstance(roll, Order):
        return Watch("initiative", colours=tuple(one.colour or "" for one in roll.options), as_they_lie=True)
    return Watch("dice", roll.die.kind) if isinstance(roll, Roll) else Watch("board")


class MenuReading(Reading):
    def __init__(self, on_throw: OnThrow) -> None:
        super().__init__(_watch_for(on_throw.roll))
        self.on_throw = on_throw
        self.thrown: Observation | None = None
        self._on_the_board: Sequence[CubeReading] | None = None
        self._scattered: Initiative | None = None

    @property
    def begun(self) -> bool:
        return False

    def see(self, observation: Observation) -> bool:
        if isinstance(observation, Unreadable):
            self.status = observation.why if self.watch.mode == "dice" else ""
        elif self._is_the_roll(observation):
            self.thrown = observation
        # Other dice may be meant for an option that has yet to be chosen.
        return self.thrown is not None or not isinstance(observation, Thrown)

    def _is_the_roll(self, observation: Observation) -> bool:
        match self.on_throw.roll, observation:
            case Roll() as roll, Thrown() as throw:
                count = sum(die.reading.kind == roll.die.kind for die in throw.dice)
                most = roll.up_to or roll.count
                self.status = f"{count} seen. Throw {most}" if count > most else ""
                return 0 < count <= most
            case Cubes(), BoardSeen() as seen:
                before, self._on_the_board = self._on_the_board, seen.cubes
                return before is not None and was_flicked(before, seen.cubes)
            case Order() as order, CubesScattered() as scatter:
                now = scatter.initiative
                earlier, self._scattered = self._scattered, now
                whole = len(now.cubes) == len(order.options) and not now.missing
                return whole and earlier is not None and _rearranged(earlier, now)
        return False


def _rearranged(before: "Initiative", now: "Initiative") -> bool:
    def gaps(initiative: "Initiative") -> list[float]:
        in_order = sorted(initiative.cubes, key=lambda cube: cube.guess)
        return [dist(one.centre, other.centre) for one, other in combinations(in_order, 2)]

    return len(before.cubes) != len(now.cubes) or any(
        abs(old - new) > REARRANGED * old for old, new in zip(gaps(before), gaps(now), strict=True)
    )
