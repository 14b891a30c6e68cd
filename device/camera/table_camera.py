"""The camera as the loop has it: whether it works, what it can read, and what a menu is looking at."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from device.camera.observations import Observation, Watch
from device.camera.watcher import CameraWatcher
from engine.dice import Die

if TYPE_CHECKING:
    from vision.dice import Mount

FOCUS_S = 15


def _no_focus_motor() -> Future[float | None]:
    focused = Future[float | None]()
    focused.set_result(None)
    return focused


@dataclass
class Look:
    """A menu's use of the camera, as for aiming it or teaching a die."""

    watch: Watch
    seen: Observation | None = None


@dataclass
class TableCamera:
    watcher: CameraWatcher
    faults: Mapping[str, str]
    fitted: bool = False
    focus: Callable[[], Future[float | None]] = _no_focus_motor
    look: Look | None = None
    offered: set[str] = field(default_factory=set)
    """The dice, or "board", that the players have been asked to teach it. They are asked once."""
    knocked: bool = False
    """The stand has moved, and the last rolls are yet to be offered for correction."""

    @property
    def works(self) -> bool:
        return self.fitted and "camera" not in self.faults

    @property
    def trouble(self) -> str:
        return self.faults.get("camera", "This needs the camera.")

    @property
    def tilt(self) -> "Mount | None":
        return self.watcher.mount.mount if self.watcher.mount else None

    @property
    def learning_its_tilt(self) -> bool:
        return self.watcher.mount is not None and self.tilt is None

    def reads(self, die: Die) -> bool:
        return self.works and self.watcher.knows(die)

    @property
    def reads_the_board(self) -> bool:
        return self.works and self.watcher.has_board

    @contextmanager
    def looking(self, watch: Watch) -> Iterator[Look]:
        self.look = Look(watch)
        try:
            yield self.look
        finally:
            self.look = None
