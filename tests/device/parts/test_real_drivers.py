"""The parts on their real drivers, down to the fake buses."""

import threading
import time

import pytest
from PIL import Image

from config import ButtonSettings, CameraSettings, DisplaySettings, SerialSettings
from device.parts.buttons import ButtonsPart
from device.parts.camera import CameraPart
from device.parts.display import DisplayPart
from device.parts.serial import MAX_LINES_PER_S, SerialPart
from device.parts.supervisor import Timing
from drivers import serial_line
from drivers.buttons import GpioButtons, Press
from drivers.camera_sources import open_camera
from drivers.display import SIZE, LumaDisplay, MemoryDisplay
from drivers.opencv_camera import PhotoFolder
from tests.fakes.oled import attach_panel
from tests.fakes.picamera import attach_sensor
from tests.fakes.pins import mock_pins, tap
from tests.fakes.terminal import Terminal
from tests.fakes.waiting import PATIENCE_S, until

TIMING = Timing(retry_s=0.02)


def ignore(*_):
    pass


def dot(x):
    image = Image.new("1", SIZE)
    image.putpixel((x, 9), 1)
    return image


def test_a_stalled_pi_camera_returns_and_takes_requests(started, monkeypatch):
    sensor = attach_sensor(monkeypatch, "module-3")
    sensor.stalled = True
    part = started(CameraPart(lambda: open_camera(CameraSettings()), ignore, ignore, timing=TIMING))
    assert "no pictures" in until(lambda: part.fault)
    sensor.stalled = False
    until(lambda: not part.fault)
    part.hold_exposure()
    until(lambda: sensor.controls.get("AwbEnable") is False)
    part.meter_exposure()
    until(lambda: sensor.controls["AwbEnable"])
    assert part.focus().result(PATIENCE_S) == 4.2
    sensor.focus_locks = False
    assert "Nothing to focus on" in str(part.focus().exception(PATIENCE_S)) and not part.fault


def test_a_recording_plays_once_and_a_slow_reader_is_no_hang(started, tmp_path, part_clocks):
    Image.new("RGB", (64, 48)).save(tmp_path / "a.png")
    frames, faults = [], []

    def on_frame(frame):
        part_clocks.pass_deadlines("camera")
        time.sleep(0.1)
        frames.append(frame.number)

    timing = Timing(retry_s=0.001, call_s=0.04)
    camera = PhotoFolder(tmp_path, frames_per_photo=1)
    started(CameraPart(lambda: camera, on_frame, lambda *fault: faults.append(fault), timing=timing))
    until(lambda: faults)
    time.sleep(0.1)
    assert (frames, faults) == ([0], [("camera", "The recording has ended.")])


def test_an_oled_unplugged_while_idle_returns_with_the_latest_image(started, monkeypatch):
    panel = attach_panel(monkeypatch, DisplaySettings())
    part = started(DisplayPart(lambda: LumaDisplay(DisplaySettings()), ignore, timing=TIMING))
    part.show(dot(1))
    until(lambda: panel.image().getbbox() == dot(1).getbbox())
    panel.unplug()
    assert "No display answers" in until(lambda: part.fault)
    part.show(dot(2))
    panel.plug_in()
    until(lambda: panel.image().getbbox() == dot(2).getbbox() and not part.fault)


def test_a_slow_display_skips_to_the_latest_image(started):
    shown, go = [], threading.Event()

    class Slow(MemoryDisplay):
        def show(self, image):
            shown.append(image.getbbox())
            go.wait()

    part = started(DisplayPart(Slow, ignore))
    until(lambda: shown)
    for x in range(100):
        part.show(dot(x))
    go.set()
    until(lambda: len(shown) > 1)
    assert shown == [None, dot(99).getbbox()]


def test_an_idle_display_dims_blanks_and_wakes(started):
    display = MemoryDisplay()
    part = started(DisplayPart(lambda: display, ignore, dim_after_s=0.01))
    part.show(dot(1))
    until(lambda: display.level == "dim")
    part.dim_after_s, part.blank_after_s = 0, 0.5
    until(lambda: part.show(dot(1)) or display.level == "blank")
    assert part.wake()
    part.blank_after_s = 0
    until(lambda: display.level == "bright")
    assert not part.wake()


def test_a_pin_reaches_the_callback(started):
    presses = []
    with mock_pins() as pins:
        buttons = GpioButtons(ButtonSettings(), pins)
        part = started(ButtonsPart(lambda: buttons, presses.append, ignore))
        tap(pins, ButtonSettings().undo)
        assert until(lambda: presses) == [Press("undo")]
        part.stop(PATIENCE_S)


@pytest.fixture
def cable(started, tmp_path):
    terminal = Terminal(tmp_path / "port")
    terminal.plug_in()
    terminal.arrived, terminal.refused = [], []
    terminal.part = SerialPart(
        lambda: serial_line.PortLine(SerialSettings(port=str(terminal.port))),
        terminal.arrived.append,
        ignore,
        on_connect=lambda: terminal.part.send("hello"),
        on_refused=terminal.refused.append,
        timing=TIMING,
    )
    started(terminal.part)
    until(terminal.lines)
    yield terminal
    terminal.unplug()


def test_garbage_and_half_lines(cable):
    cable.write(b'\xff\xfe\x00\x13\x03\n\r\n{"press":')
    assert until(lambda: cable.refused) == ["the line is not UTF-8; check the baud rate"]
    assert cable.arrived == []
    cable.write(' "é"}\r\n'.encode())
    assert until(lambda: cable.arrived) == ['{"press": "é"}']


def test_a_flood_is_slowed_and_lines_still_go_out(cable):
    began = time.monotonic()
    cable.write(b"".join(b"%d\n" % number for number in range(2000)))
    until(lambda: cable.arrived)
    cable.part.send("outcome")
    until(lambda: "outcome" in cable.lines())
    arrived = list(cable.arrived)
    assert arrived == [str(number) for number in range(len(arrived))]
    assert len(arrived) <= (time.monotonic() - began) * MAX_LINES_PER_S + 1


def test_a_reader_that_never_reads_can_still_answer_and_later_gets_whole_recent_lines(cable, monkeypatch):
    monkeypatch.setattr(serial_line, "STALL_S", 0.1)
    sent = [f"{number} {'x' * 2000}" for number in range(200)]
    for line in sent:
        cable.part.send(line)
    assert "Nothing is reading" in until(lambda: cable.part.fault)
    cable.write(b"undo\n")
    assert until(lambda: cable.arrived) == ["undo"]
    until(lambda: sent[-1] in cable.lines() and not cable.part.fault)
    heard = cable.lines()[1:]
    assert set(heard) < set(sent) and heard == sorted(heard, key=sent.index)


def test_a_cable_pulled_mid_line_returns_clean(cable):
    cable.write(b"whole\nhalf a li")
    until(lambda: cable.arrived)
    cable.unplug()
    until(lambda: "is not there" in (cable.part.fault or ""))
    cable.part.send("stale")
    cable.plug_in()
    until(lambda: len(cable.lines()) > 1)
    cable.write(b"fresh\n")
    until(lambda: len(cable.arrived) > 1)
    assert (cable.arrived, cable.lines()) == (["whole", "fresh"], ["hello", "hello"])


def test_a_line_break_cannot_be_sent():
    with pytest.raises(ValueError, match="line break"):
        SerialPart(serial_line.MemoryLine, ignore, ignore).send("one\ntwo")
