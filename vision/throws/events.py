"""What the watcher reports."""

from dataclasses import dataclass, field

from vision.dice.mount import News
from vision.readings import DieReading, Picture


@dataclass(frozen=True, kw_only=True)
class TrayDie(DieReading):
    id: int
    """Stays with the die until it is picked up, however it is bumped or knocked."""


@dataclass(frozen=True)
class Throw:
    """Dice run from left to right."""

    dice: tuple[TrayDie, ...]
    """The newly thrown ones. There are none when a die was only knocked."""
    leftovers: tuple[TrayDie, ...]
    knocked: tuple[TrayDie, ...]
    """Those leftovers that now show another face."""
    picture: Picture = field(repr=False, compare=False)
    mount_news: News | None = None
    """What these dice showed of the camera's tilt."""
