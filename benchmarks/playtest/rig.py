"""The daemon on a fake clock, with a camera that reads every die and cube surely."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from config import Settings
from device.camera.observations import BoardSeen, CubesScattered, Observation, SeenDie, Thrown
from device.camera.watcher import CameraWatcher
from device.loop.daemon import Daemon
from device.panel.draw import page_count
from device.panel.draw_outcome import text_pages
from device.panel.panel import BEAT_S, GRACE_S
from device.panel.screens import OutcomeScreen
from device.panel.widgets import Widget
from device.store.home import Home
from engine.dice import Face
from vision.board import CubeReading, Initiative
from vision.board.initiative import InitiativeCube
from vision.readings import DieReading

FLICKING_S = 10.0


class Rig:
    def __init__(self, folder: Path) -> None:
        self.now = 0.0
        self.daemon = Daemon(Home(folder), Settings(setup_done=True), clock=lambda: self.now)
        self.daemon.appliance.has_camera = True
        self.play = self.daemon.appliance.play
        self._die_ids = count()
        self._read: object = None
        self._looked_for: object = None
        self.daemon.begin()

    def close(self) -> None:
        self.daemon.close()

    @property
    def widget(self) -> Widget:
        assert self.daemon.panel.widget
        return self.daemon.panel.widget

    @property
    def outcome(self) -> str:
        panel = self.daemon.panel
        notices = [panel.notice] if panel.notice else panel.outcome
        return " | ".join(f"{notice.verdict} {notice.text}".strip() for notice in notices)

    @property
    def watching(self) -> bool:
        return self.daemon.appliance.watcher.watch is not None

    def go_home(self) -> None:
        self.daemon.appliance.at_home = True
        self.daemon.panel.clear()
        self.daemon.panel.restart()
        self.wait(60)

    def outcome_pages(self, *, throwing: bool) -> Iterator[float]:
        """Shows each page to be read before the next throw or press, with the seconds that it holds."""
        panel = self.daemon.panel
        while panel.notice:
            last = len(panel._notices) == 1 and panel.beat + 1 >= page_count(panel.screen)
            if last and throwing:
                yield 0
                return
            yield BEAT_S + GRACE_S * last
            self.wait(BEAT_S + 0.001)
        self.wait(GRACE_S)
        if isinstance(screen := panel.screen, OutcomeScreen) and panel.outcome is not self._read:
            self._read = panel.outcome
            # An outcome holds nobody up unless it, or the text that it squeezes, has to turn a page.
            told, asked = text_pages(screen)
            for _ in range(1, max(told, asked if page_count(screen.then) == 1 else 1)):
                yield BEAT_S
                self.wait(BEAT_S + 0.001)

    def press(self, button: str) -> None:
        self.daemon.press(button)
        self.wait(0)

    def throw(self, kind: str, faces: Sequence[Face]) -> None:
        readings = (DieReading(kind, face, 1.0, (at, 0, at + 1, 1)) for at, face in enumerate(faces))
        self._see(Thrown(tuple(SeenDie(reading, "", next(self._die_ids)) for reading in readings)))

    def flick(self, cubes: Sequence[Any]) -> None:
        """The board is read after each cube."""
        nowhere: Any = (0.0, 0.0)
        readings = [
            CubeReading(nowhere, tuple(zones), (), None, (0.0, 20.0 * at), nowhere, nowhere)
            for at, zones in enumerate(cubes)
        ]
        for flicked in range(1, len(readings) + 1):
            self._see(BoardSeen(tuple(readings[:flicked]), changed=True))
        self.wait(FLICKING_S)

    def scatter(self, colours: Sequence[Any]) -> None:
        cubes = tuple(InitiativeCube((0.0, float(at)), colour, colour) for at, colour in enumerate(colours))
        self._see(CubesScattered(Initiative(cubes, (), ())))

    def _see(self, observation: Observation) -> None:
        self.daemon.post(lambda: self.daemon.saw(self.daemon.appliance.watcher.watch, observation))
        self.wait(0)

    def wait(self, seconds: float) -> None:
        self.now += seconds
        while self.daemon.turn():
            pass
        watch = self.daemon.appliance.watcher.watch
        if watch and watch is not self._looked_for:
            # The camera reports what lies there as soon as it looks.
            self._looked_for = watch
            if watch.mode == "board":
                self._see(BoardSeen((), changed=False))
            elif watch.mode == "initiative":
                self._see(CubesScattered(Initiative((), (), ()), changed=False))


@contextmanager
def new_rig() -> Iterator[Rig]:
    """A device with no cards and no games. Its board is learnt and its symbol dice are taught."""
    with (
        TemporaryDirectory() as folder,
        patch.object(CameraWatcher, "knows", return_value=True),
        patch.object(CameraWatcher, "has_board", True),
        closing(Rig(Path(folder))) as rig,
    ):
        yield rig
