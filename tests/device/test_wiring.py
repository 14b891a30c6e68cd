"""The threaded daemon on its real drivers: each part absent, failing, hanging and returning, in a game."""

import json
import threading
from contextlib import ExitStack, closing

import pytest

from config import Settings
from device.camera.mount_file import save_mount
from device.loop.daemon import Daemon
from device.panel.draw import draw
from device.panel.screens import VerdictScreen
from device.parts.supervisor import Timing
from device.service.wiring import Hardware, wired
from device.store.home import Home
from drivers import serial_line
from drivers.buttons import GpioButtons
from drivers.buzzer import GpioBuzzer
from engine.dice import D20
from engine.prompts import Number, Roll
from tests.device.drill import drill, install
from tests.fakes.oled import attach_panel
from tests.fakes.picamera import Picamera2, attach_sensor
from tests.fakes.pins import mock_pins, tap
from tests.fakes.terminal import Terminal
from tests.fakes.waiting import PATIENCE_S, until
from vision.dice import Mount

PARTS = ("camera", "display", "buttons", "serial")
QUESTION = Number(key="count", title="Count", text="Any number. " * 100, low=0, high=9, default=1)
PATIENT = Timing(retry_s=0.05, call_s=60, close_s=60)
QUICK = Timing(retry_s=0.05, call_s=1, close_s=1)


class Box:
    """The appliance, with a hand on each of its cables."""

    def __init__(self, home, monkeypatch, running):
        self.home, self._running = home, running
        self.settings = Settings(
            setup_done=True, camera={"size": (640, 480)}, serial={"port": str(home / "port")}
        )
        self.pins = running.enter_context(mock_pins())
        self.sensor = attach_sensor(monkeypatch, frame_s=0.1)
        self.panel = attach_panel(monkeypatch, self.settings.display)
        self.terminal = Terminal(home / "port")
        self.terminal.plug_in()
        running.callback(self.terminal.unplug)
        self.flowing = {part: threading.Event() for part in PARTS} | {"display": self.panel.flowing}
        self.chip_works = True
        self.buttons = None
        self.screens = set()
        self.hung = set()
        self._hang_when_told(monkeypatch, "camera", Picamera2, "capture_request")
        self._hang_when_told(monkeypatch, "serial", serial_line.PortLine, "_write")
        self._hang_when_told(monkeypatch, "buttons", type(self.pins.pin(5)), "_get_state")

    def _hang_when_told(self, monkeypatch, part, owner, name):
        real = getattr(owner, name)

        def call(*arguments, **options):
            if threading.current_thread().name == f"{part} driver":
                if not self.flowing[part].is_set():
                    self.hung.add(part)
                self.flowing[part].wait()
                if part == "buttons" and not self.chip_works:
                    raise OSError("GPIO not allocated")
            return real(*arguments, **options)

        self.flowing[part].set()
        monkeypatch.setattr(owner, name, call)

    def switch_on(self, timing=PATIENT):
        def buttons(settings):
            return GpioButtons(settings.buttons, self.pins)

        # The clock stands still, so that a message stays until a press dismisses it.
        self.daemon = self._running.enter_context(
            closing(Daemon(Home(self.home), self.settings, clock=lambda: 0.0))
        )
        self.play, self.faults = self.daemon.appliance.play, self.daemon.appliance.faults
        self.play.start("drill")
        self.daemon.begin()
        hardware = Hardware(buttons=buttons, buzzer=lambda settings: GpioBuzzer(settings.buzzer, self.pins))
        self.stuck = self._running.enter_context(wired(self.daemon, hardware, timing))
        loop = threading.Thread(target=self.daemon.run)
        loop.start()
        for callback in (loop.join, self.daemon.stop, self.sensor.can_stop.set):
            self._running.callback(callback)
        for flowing in self.flowing.values():
            self._running.callback(flowing.set)

    def plug(self, part, connected):
        if part == "camera":
            self.sensor.plugged = connected
        elif part == "buttons":
            self.chip_works = connected
        else:
            cable = self.panel if part == "display" else self.terminal
            cable.plug_in() if connected else cable.unplug()

    def ask(self, question):
        return self.daemon.call(question).result(PATIENCE_S)

    @property
    def answers(self):
        return self.ask(lambda: list(self.play.match.state.answers))

    def shows(self, image):
        return self.panel.image().tobytes() == image.tobytes()

    def heard(self, kind=None):
        messages = map(json.loads, self.terminal.lines())
        return [message for message in messages if kind in (None, message["type"])]

    def answer_by_wire(self, value=7):
        prompt_id = self.ask(lambda: self.play.prompt_id)
        line = json.dumps({"type": "answer", "id": prompt_id, "value": value}).encode() + b"\n"
        until(lambda: self.terminal.write(line) == len(line))
        until(lambda: self.ask(lambda: self.play.prompt_id) != prompt_id)

    def answer_by_button(self):
        before = len(self.answers)
        until(lambda: self.pins.pin(self.settings.buttons.undo).when_changed)
        until(lambda: tap(self.pins, self.settings.buttons.ok) or len(self.answers) > before)

    def tells_of(self, part, words):
        """The message is on the OLED, or for the OLED's own fault, in the picture that the page shows."""
        until(lambda: words in self.faults.get(part, ""))

        def told():
            message = draw(VerdictScreen("", "", (self.faults.get(part, ""),)))
            if self.daemon.image != message and self.ask(lambda: self.daemon.panel.notice):
                self.ask(lambda: self.daemon.image != message and self.daemon.pressed("up"))
            return self.daemon.image == message and (part == "display" or self.shows(message))

        until(told)

    def plays_on_without(self, part):
        self.answer_by_wire() if part == "buttons" else self.answer_by_button()
        marked = self.ask(lambda: draw(self.daemon.panel.widget.screen(), alert=True))
        until(lambda: self.daemon.image == marked and (part == "display" or self.shows(marked)))

    def has_every_part(self):
        until(lambda: not self.faults and self.heard("prompt"))
        assert self.daemon.appliance.watcher.snapshot().result(PATIENCE_S).shape == (480, 640, 3)
        self.answer_by_button()
        self.answer_by_wire()
        until(lambda: self.heard("prompt")[-1]["id"] == self.ask(lambda: self.play.prompt_id))
        until(lambda: self.shows(draw(self.ask(lambda: self.daemon.panel.widget.screen()))))


@pytest.fixture
def box(home, monkeypatch):
    install(monkeypatch, drill(*[QUESTION] * 1000))
    with ExitStack() as running:
        yield Box(home, monkeypatch, running)


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("camera", "No camera found"),
        ("display", "No display answers"),
        ("buttons", "Cannot use the button pins"),
        ("serial", "is not there"),
    ],
)
def test_a_part_absent_at_start_arrives_fails_and_returns(box, part, words):
    box.plug(part, False)
    box.switch_on()
    for _ in range(2):
        box.tells_of(part, words)
        box.plays_on_without(part)
        box.plug(part, True)
        box.has_every_part()
        box.plug(part, False)


@pytest.mark.parametrize("part", PARTS)
def test_a_part_hangs_and_returns(box, part, part_clocks):
    box.switch_on(QUICK)
    box.has_every_part()
    box.flowing[part].clear()
    until(lambda: part in box.hung or box.panel.hung)
    part_clocks.pass_deadlines(part)
    box.tells_of(part, "stopped answering")
    box.plays_on_without(part)
    box.flowing[part].set()
    box.has_every_part()
    assert not box.stuck()


def test_only_a_camera_that_cannot_be_closed_asks_for_a_new_process(box, part_clocks):
    box.switch_on(QUICK)
    box.has_every_part()
    box.sensor.can_stop.clear()
    box.sensor.stalled = True
    until(lambda: part_clocks.pass_deadlines("camera") or box.stuck())
    box.answer_by_wire()


def test_a_resumed_roll_asks_for_a_throw_and_for_the_buttons_while_the_camera_is_away(box, home, monkeypatch):
    save_mount(Home(home).mount, Mount())
    install(monkeypatch, drill(Roll(key="hit", title="Hit", die=D20, count=1)))
    box.switch_on()
    for connected, footer in ((True, "Throw d20"), (False, "Up/down: enter d20"), (True, "Throw d20")):
        box.plug("camera", connected)
        until(lambda: box.ask(lambda: box.daemon.panel.widget.screen().footer) == footer)  # noqa: B023


def test_garbage_and_half_lines_are_refused_and_play_goes_on(box):
    box.switch_on()
    prompt_id = until(lambda: box.heard("prompt"))[0]["id"]
    box.terminal.write(b'\xff\xfe\x00\n{"type":"ans\r\n\x00\x13\x03\n')
    for _ in range(5):
        until(lambda: box.terminal.write(b"x" * 1000))
    box.terminal.write(b'\n{"type":"answer","id":%d,' % prompt_id)
    until(lambda: len(box.heard("refused")) == 4)
    assert box.answers == []
    box.terminal.write(b'"value":4}\r\n')
    until(lambda: len(box.heard("prompt")) == 2)
    assert [message["type"] for message in box.heard()][-2:] == ["move", "prompt"]
    assert (box.answers, len(box.heard("refused"))) == ([4], 4)


def test_a_flood_of_one_answer_counts_once(box):
    box.switch_on()
    prompt_id = until(lambda: box.heard("prompt"))[0]["id"]
    box.terminal.write(b'{"type":"answer","id":%d,"value":4}\n' % prompt_id * 50)
    until(lambda: len(box.heard("refused")) == 49)
    assert box.answers == [4]


def test_a_flood_waits_in_the_port_and_leaves_room_for_the_buttons(box, monkeypatch):
    monkeypatch.setattr("device.parts.serial.MAX_LINES_PER_S", 1 / PATIENCE_S)
    box.switch_on()
    prompt_id = until(lambda: box.heard("prompt"))[0]["id"]
    box.terminal.write(b'{"type":"answer","id":%d,"value":4}\n' % prompt_id * 50)
    until(lambda: box.answers)
    box.answer_by_button()
    assert box.answers[:2] == [4, 1] and not box.heard("refused")


def test_a_reader_that_never_reads_is_reported_and_later_catches_up(box, monkeypatch):
    monkeypatch.setattr(serial_line, "STALL_S", 0.2)
    box.switch_on()
    until(box.heard)
    for _ in range(100):
        box.answer_by_wire()
    until(lambda: "Nothing is reading" in box.faults.get("serial", ""))
    box.plays_on_without("serial")
    # A last tap may still be on its way, so the open prompt is asked for each time.
    until(lambda: box.heard("prompt")[-1]["id"] == box.ask(lambda: box.play.prompt_id) and not box.faults)
    numbers = [move["number"] for move in box.heard("move")]
    assert numbers == sorted(set(numbers)) and len(numbers) < len(box.answers)
