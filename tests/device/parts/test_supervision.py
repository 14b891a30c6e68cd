"""Every part absent, failing, hanging and returning."""

import threading
import time

import pytest
from PIL import Image

from device.parts.buttons import ButtonsPart
from device.parts.buzzer import BuzzerPart
from device.parts.camera import CameraPart
from device.parts.display import DisplayPart
from device.parts.serial import SerialPart
from device.parts.supervisor import MAX_HUNG_ATTEMPTS, Timing
from drivers.buttons import Press
from drivers.display import SIZE
from drivers.errors import DriverError
from tests.fakes.waiting import PATIENCE_S, until

QUICK = Timing(retry_s=0.01, call_s=0.04, close_s=0.1)
PATIENT = Timing(retry_s=0.01)


class Rig:
    """A part on hardware whose every call can be made to raise or hang."""

    def __init__(self, name):
        self.name = name
        self.trouble = {}
        self.faults, self.delivered, self.closed = [], [], []
        self.opened = self.tries = self.hangs = 0
        self.freed = threading.Event()

    def build(self, timing):
        def on_fault(name, message):
            self.faults.append((name, message))

        if self.name in ("display", "buzzer"):
            self.part = {"display": DisplayPart, "buzzer": BuzzerPart}[self.name](
                self.open, on_fault, timing=timing
            )
        else:
            kind = {"camera": CameraPart, "buttons": ButtonsPart, "serial": SerialPart}[self.name]
            self.part = kind(self.open, self.delivered.append, on_fault, timing=timing)
        return self.part

    def suffer(self, stage):
        trouble = self.trouble.get(stage)
        if trouble == "hang":
            self.hangs += 1
            self.freed.wait()
        elif trouble:
            raise trouble

    def open(self):
        self.tries += 1
        self.suffer("open")
        self.opened += 1
        return Driver(self, self.opened)

    def use(self):
        """Does what the loop would, which must never wait."""
        if self.name == "display":
            self.part.show(Image.effect_noise(SIZE, 50).convert("1"))
        elif self.name == "buzzer":
            self.part.play("tick")
        elif self.name == "serial":
            self.part.send("hello")
        return True

    def await_fault(self, words):
        until(lambda: self.use() and self.faults and words in (self.faults[-1][1] or ""))

    def await_working(self):
        self.delivered.clear()
        until(lambda: self.use() and self.delivered and self.part.fault is None)


class Driver:
    def __init__(self, rig, number):
        self.rig, self.number = rig, number

    def _input(self, value):
        time.sleep(0.005)
        self.rig.suffer("call")
        return value

    def read(self):
        return self._input(self.number)

    def poll(self, timeout):
        return self._input(Press("ok", self.number))

    def receive(self, timeout):
        return self._input([str(self.number)])

    def show(self, output):
        self.rig.delivered.append(self._input(output))

    play = show
    set_level = refresh = send = stalled = lambda *_: None

    def close(self):
        self.rig.suffer("close")
        self.rig.closed.append(self.number)


@pytest.fixture(params=["camera", "display", "buttons", "buzzer", "serial"])
def rig(request, started):
    rig = Rig(request.param)
    yield rig
    rig.freed.set()


def test_absent_at_start_is_reported_once_and_picked_up_later(rig, started):
    rig.trouble["open"] = DriverError("Plug it in.")
    started(rig.build(PATIENT))
    until(lambda: rig.use() and rig.tries > 3)
    rig.trouble.clear()
    rig.await_working()
    until(lambda: len(rig.faults) == 2)
    assert rig.faults == [(rig.name, "Plug it in."), (rig.name, None)]


@pytest.mark.parametrize(
    ("error", "words"), [(DriverError("Loose."), "Loose."), (KeyError(), "failed (KeyError)")]
)
def test_failing_in_play_and_returning(rig, started, error, words):
    started(rig.build(PATIENT))
    rig.await_working()
    assert rig.faults == []
    rig.trouble["call"] = error
    rig.await_fault(words)
    until(lambda: rig.use() and rig.opened > 3)
    assert len(rig.faults) == 1
    rig.trouble.clear()
    rig.await_working()
    rig.part.stop(PATIENCE_S)
    assert rig.closed == list(range(1, rig.opened + 1))


@pytest.mark.parametrize("stage", ["open", "call"])
def test_hanging_and_returning_while_the_old_call_still_hangs(rig, started, stage, part_clocks):
    rig.trouble[stage] = "hang"
    started(rig.build(QUICK))
    until(lambda: rig.use() and rig.hangs)
    part_clocks.pass_deadlines(rig.name)
    rig.await_fault("stopped answering")
    rig.trouble.clear()
    rig.await_working()
    assert not rig.part.stuck


def test_a_driver_that_cannot_be_closed_is_stuck_until_it_can(rig, started, part_clocks):
    rig.trouble = {"call": DriverError("Loose."), "close": "hang"}
    started(rig.build(QUICK))
    until(lambda: rig.use() and rig.hangs)
    assert not rig.part.stuck
    part_clocks.pass_deadlines(rig.name)
    assert rig.part.stuck
    rig.trouble.clear()
    rig.freed.set()
    rig.await_working()
    until(lambda: not rig.part.stuck)


def test_hung_threads_do_not_pile_up_and_late_openings_are_closed(started, part_clocks):
    rig = Rig("camera")
    rig.trouble["open"] = "hang"
    part = started(rig.build(QUICK))
    for hangs in range(1, MAX_HUNG_ATTEMPTS + 1):
        until(lambda: rig.hangs == hangs)  # noqa: B023
        part_clocks.pass_deadlines("camera")
    time.sleep(0.2)
    assert rig.tries == MAX_HUNG_ATTEMPTS
    part.stop(PATIENCE_S)
    rig.freed.set()
    until(lambda: len(rig.closed) == MAX_HUNG_ATTEMPTS)
    assert rig.delivered == []


def test_reopening_is_no_fault(rig, started):
    started(rig.build(Timing(retry_s=600)))
    rig.await_working()
    rig.part.reopen()
    until(lambda: rig.opened == 2)
    rig.await_working()
    assert (rig.closed, rig.faults) == ([1], [])
