"""The daemon on a fake clock, with a camera that reads every die and cube surely."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from device.daemon import Daemon
from device.eyes import Eyes
from device.home import Home
from device.oled.draw import page_count
from device.oled.front import BEAT_S, GRACE_S
from device.oled.widgets import Widget
from device.sights import BoardSeen, CubesScattered, SeenDie, Sight, Thrown

from config import Settings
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
        self.daemon.begin()

    def close(self) -> None:
        self.daemon.close()

    @property
    def widget(self) -> Widget:
        assert self.daemon.front.widget
        return self.daemon.front.widget

    @property
    def outcome(self) -> str:
        notice = self.daemon.front.notice
        return f"{notice.verdict} {notice.text}".strip() if notice else ""

    def go_home(self) -> None:
        self.daemon.appliance.at_home = True
        self.daemon.front.tell([], instead=True)
        self.daemon.front.restart()
        self._pass(60)

    def outcome_pages(self, *, throwing: bool) -> Iterator[float]:
        """Shows each page to be read before the next throw or press, with the seconds that it holds."""
        front = self.daemon.front
        while front.notice:
            last = len(front._notices) == 1 and front.beat + 1 >= page_count(front.screen)
            if last and throwing:
                yield 0
                return
            yield BEAT_S + GRACE_S * last
            self._pass(BEAT_S + 0.001)
        self._pass(GRACE_S)

    def press(self, button: str) -> None:
        self.daemon.press(button)
        self._pass(0)

    def throw(self, kind: str, faces: Sequence[Face]) -> None:
        readings = (DieReading(kind, face, 1.0, (at, 0, at + 1, 1)) for at, face in enumerate(faces))
        self._see(Thrown(tuple(SeenDie(reading, "", next(self._die_ids)) for reading in readings)))

    def flick(self, cubes: Sequence[Any]) -> None:
        """The board is read after each cube."""
        nowhere: Any = (0.0, 0.0)
        readings = [
            CubeReading(nowhere, tuple(zones), (), None, nowhere, nowhere, nowhere) for zones in cubes
        ]
        for flicked in range(1, len(readings) + 1):
            self._see(BoardSeen(tuple(readings[:flicked]), changed=True))
        self._pass(FLICKING_S)

    def scatter(self, colours: Sequence[Any]) -> None:
        cubes = tuple(InitiativeCube((0.0, float(at)), colour, colour) for at, colour in enumerate(colours))
        self._see(CubesScattered(Initiative(cubes, (), ())))

    def _see(self, sight: Sight) -> None:
        self.daemon.post(lambda: self.daemon.saw(self.widget.watch, sight))
        self._pass(0)

    def _pass(self, seconds: float) -> None:
        self.now += seconds
        while self.daemon.turn():
            pass


@contextmanager
def new_rig() -> Iterator[Rig]:
    """A device with no cards and no games. Its board is learnt and its symbol dice are taught."""
    with (
        TemporaryDirectory() as folder,
        patch.object(Eyes, "knows", return_value=True),
        patch.object(Eyes, "has_board", True),
        closing(Rig(Path(folder))) as rig,
    ):
        yield rig
