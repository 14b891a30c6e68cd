"""Connects the daemon to its parts: the real ones, or their stand-ins."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from config import Settings
from device.loop.daemon import Daemon
from device.parts.buttons import ButtonsPart
from device.parts.buzzer import BuzzerPart
from device.parts.camera import CameraPart
from device.parts.display import DisplayPart
from device.parts.serial import SerialPart
from device.parts.supervisor import DEFAULT_TIMING, Part, Timing
from device.serial.link import SerialLink
from drivers.buttons import Buttons, GpioButtons, Press, QueuedButtons
from drivers.buzzer import Buzzer, GpioBuzzer, MemoryBuzzer
from drivers.camera import Camera, Frame
from drivers.camera_sources import open_camera
from drivers.display import Display, LumaDisplay, MemoryDisplay
from drivers.serial_line import PortLine, SerialLine


@dataclass(frozen=True)
class Hardware:
    """How to open each part. The defaults are the real drivers."""

    camera: Callable[[Settings], Camera] = lambda settings: open_camera(settings.camera, paced=True)
    display: Callable[[Settings], Display] = lambda settings: LumaDisplay(settings.display)
    buttons: Callable[[Settings], Buttons] = lambda settings: GpioButtons(settings.buttons)
    buzzer: Callable[[Settings], Buzzer] = lambda settings: GpioBuzzer(settings.buzzer)
    serial: Callable[[Settings], SerialLine] = lambda settings: PortLine(settings.serial)


STAND_INS = Hardware(
    display=lambda settings: MemoryDisplay(),
    buttons=lambda settings: QueuedButtons(),
    buzzer=lambda settings: MemoryBuzzer(),
)


@contextmanager
def wired(
    daemon: Daemon, hardware: Hardware, timing: Timing = DEFAULT_TIMING
) -> Iterator[Callable[[], bool]]:
    """Runs the parts. Yields a test of whether one is stuck so fast that only a new process can free it."""
    appliance = daemon.appliance
    display = _display(daemon, hardware, timing)

    def pressed(press: Press) -> None:
        # The press that wakes a blank display could not see what it would answer.
        if not display.wake():
            daemon.press(press.button)

    buttons = ButtonsPart(
        lambda: hardware.buttons(appliance.settings), pressed, daemon.report_fault, timing=timing
    )
    parts: dict[str, Part[Any]] = {
        "display": display,
        "buttons": buttons,
        "buzzer": _buzzer(daemon, hardware, timing),
        "camera": _camera(daemon, hardware, timing),
    }
    if appliance.settings.serial.port:
        parts["serial"] = _serial(daemon, hardware, timing)

    def settings_changed(old: Settings, new: Settings) -> None:
        display.dim_after_s, display.blank_after_s = new.display.dim_after_s, new.display.blank_after_s
        for name, part in parts.items():
            if getattr(old, name) != getattr(new, name):
                part.reopen()

    appliance.live_settings.listeners.append(settings_changed)
    with ExitStack() as running:
        for part in parts.values():
            part.start()
            running.callback(part.stop)
        yield lambda: parts["camera"].stuck


def _display(daemon: Daemon, hardware: Hardware, timing: Timing) -> DisplayPart:
    settings = daemon.appliance.settings.display
    display = DisplayPart(
        lambda: hardware.display(daemon.appliance.settings),
        daemon.report_fault,
        dim_after_s=settings.dim_after_s,
        blank_after_s=settings.blank_after_s,
        timing=timing,
    )
    daemon.on_image.append(display.show)
    display.show(daemon.image)
    return display


def _buzzer(daemon: Daemon, hardware: Hardware, timing: Timing) -> BuzzerPart:
    def open_buzzer() -> Buzzer:
        settings = daemon.appliance.settings
        return hardware.buzzer(settings) if settings.buzzer.enabled else MemoryBuzzer()

    buzzer = BuzzerPart(open_buzzer, daemon.report_fault, timing=timing)
    daemon.on_cue.append(buzzer.play)
    return buzzer


def _camera(daemon: Daemon, hardware: Hardware, timing: Timing) -> CameraPart:
    appliance = daemon.appliance

    def on_frame(frame: Frame) -> None:
        appliance.watcher.see(frame)
        camera.hold_exposure() if appliance.watcher.moving else camera.meter_exposure()

    camera = CameraPart(
        lambda: hardware.camera(appliance.settings), on_frame, daemon.report_fault, timing=timing
    )
    appliance.camera.fitted, appliance.camera.focus = True, camera.focus
    # The first screen was drawn with no camera. If play resumed at a roll, it must now ask for a throw.
    daemon.report_fault("camera", None)
    return camera


def _serial(daemon: Daemon, hardware: Hardware, timing: Timing) -> SerialPart:
    link = SerialLink(daemon, lambda line: serial.send(line))
    serial: SerialPart = SerialPart(
        lambda: hardware.serial(daemon.appliance.settings),
        link.received,
        daemon.report_fault,
        on_connect=link.connected,
        on_refused=link.refused,
        timing=timing,
    )
    return serial
