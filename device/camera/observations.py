"""What the loop asks the camera to watch for, and what the camera tells it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from vision.readings import DieReading, Picture

if TYPE_CHECKING:
    from vision.board import CubeReading, Initiative


@dataclass(frozen=True, eq=False)
class Watch:
    """Compared by identity, so that an observation reaches only the question that it was seen for."""

    mode: Literal["dice", "board", "initiative", "picture"]
    kind: str | None = None
    colours: tuple[str, ...] = ()
    as_they_lie: bool = False
    """Initiative cubes are also reported before anything has moved."""


@dataclass(frozen=True)
class SeenDie:
    reading: DieReading
    picture: str
    """Names its picture, for as long as that is among the recent ones."""
    id: int
    """Stays the same while the die lies in the tray."""


@dataclass(frozen=True)
class Thrown:
    dice: tuple[SeenDie, ...]
    """The new ones only, left to right."""
    knocked: tuple[SeenDie, ...] = ()
    """Dice that lay there before, and now show another face."""


@dataclass(frozen=True)
class BoardSeen:
    cubes: tuple["CubeReading", ...]
    changed: bool
    """Something has moved since the watch began."""


@dataclass(frozen=True)
class CubesScattered:
    initiative: "Initiative"
    changed: bool = True


@dataclass(frozen=True)
class Unreadable:
    """What was last seen no longer holds. With no reason, the trouble is over."""

    why: str


@dataclass(frozen=True)
class Pictured:
    picture: Picture
    still: bool


Observation = Thrown | BoardSeen | CubesScattered | Unreadable | Pictured
