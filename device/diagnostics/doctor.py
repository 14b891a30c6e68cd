"""The checks behind `tableside doctor`."""

import os
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Literal

from PIL import Image, ImageDraw

from config import Settings, salvage_settings
from device.camera.quality import LEAST_D20_PX, judge
from device.store import check_store
from device.store.home import Home
from drivers.buttons import GpioButtons
from drivers.buzzer import GpioBuzzer
from drivers.camera import Picture, field_of_view
from drivers.camera_sources import open_camera
from drivers.display import SIZE, LumaDisplay
from drivers.errors import DriverError
from drivers.health import read_health
from drivers.network import Network
from drivers.serial_line import PortLine
from engine.games import installed_titles, plug_ins

LOW_DISK_MB = 200
FULL_DISK_MB = 10
SETTLING_FRAMES = 60
HOT_CELSIUS = 80
CHECK_TIMEOUT_S = 45.0
TEST_CARD_S = 1.5

Status = Literal["ok", "warn", "fail", "off"]
Verdict = tuple[Status, str]


@dataclass(frozen=True)
class Finding:
    check: str
    status: Status
    detail: str


def check_up(home: Home) -> Iterator[Finding]:
    settings, problem = salvage_settings(home.settings)
    if problem:
        yield Finding("settings", "fail", f"{problem}. Correct it in {home.settings}.")
    else:
        yield Finding("settings", "ok", f"Profile {settings.profile}; changes go in {home.settings}.")
    yield _run("power", _power)
    yield _run("heat", _heat)
    yield _run("disk", partial(_disk, home))
    yield _run("store", partial(_store, home))
    yield _run("games", _games)
    pictures: list[Picture] = []
    yield _run("camera", partial(_camera, settings, pictures.append))
    for picture in pictures[:1]:
        yield _run("light", partial(_light, picture))
        yield _run("dice", partial(_dice, picture))
    for name, check in (
        ("display", _display),
        ("buttons", _buttons),
        ("buzzer", _buzzer),
        ("serial", _serial),
        ("network", _network),
    ):
        yield _run(name, partial(check, settings))


def _run(name: str, check: Callable[[], Verdict]) -> Finding:
    """A part that hangs or crashes is a finding, and the other checks still run."""
    verdicts: list[Verdict] = [("fail", "It does not answer. Switch off, check its wires, and start again.")]

    def attempt() -> None:
        try:
            verdicts.append(check())
        except DriverError as error:
            verdicts.append(("fail", str(error)))
        except Exception as error:  # noqa: BLE001
            verdicts.append(("fail", f"{type(error).__name__}: {error}. Run the installer again."))

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    thread.join(CHECK_TIMEOUT_S)
    return Finding(name, *verdicts[-1])


def _power() -> Verdict:
    if (health := read_health()) is None:
        return "off", "Only a Raspberry Pi reports its supply."
    if health.under_voltage:
        risk = "The voltage has been too low, which can stall the camera and damage the card"
        return "warn", f"{risk}. Use the Pi's own power supply, or a shorter, thicker cable."
    return "ok", "The voltage has held since the Pi was switched on."


def _heat() -> Verdict:
    if (health := read_health()) is None:
        return "off", "Only a Raspberry Pi reports its heat."
    now = f"The processor is at {health.celsius:.0f} °C"
    if health.overheated or health.celsius >= HOT_CELSIUS:
        return "warn", f"{now}, and heat has slowed it. Give it air, a heat sink or a fan."
    return "ok", f"{now}."


def _disk(home: Home) -> Verdict:
    root = home.root.absolute()
    folder = next(path for path in (root, *root.parents) if path.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        return "fail", f"Cannot save in {folder}. Check that it is a folder of yours, on a writable card."
    free_mb = shutil.disk_usage(folder).free // 1_000_000
    if free_mb >= LOW_DISK_MB:
        return "ok", f"{free_mb:,} MB free."
    status: Status = "fail" if free_mb < FULL_DISK_MB else "warn"
    return status, f"Only {free_mb} MB free. Delete files that you do not need, or use a larger card."


def _store(home: Home) -> Verdict:
    if not home.store.exists():
        return "ok", "Nothing is saved yet."
    if not (problem := check_store(home.store)):
        return "ok", "The saved games are whole."
    if "damaged" not in problem:
        return "fail", problem
    return "fail", f"{problem}. Restore a backup: the device's own are under Saved data on the OLED."


def _games() -> Verdict:
    if problems := plug_ins().problems:
        return "warn", f"{'. '.join(problems.values())}. Update or remove that package."
    return "ok", f"{', '.join(installed_titles().values())}."


def _camera(settings: Settings, keep: Callable[[Picture], None]) -> Verdict:
    from drivers.opencv_camera import Webcam

    with closing(open_camera(settings.camera)) as camera:
        frame = None
        for _ in range(SETTLING_FRAMES):
            frame = camera.read() or frame
        if frame is None:
            return "fail", "It gave no picture. Check camera.source."
        picture = frame.full()
    keep(picture)
    source = "a webcam" if isinstance(camera, Webcam) else settings.camera.source
    angle = field_of_view(settings.camera, frame)
    return "ok", f"{picture.shape[1]}x{picture.shape[0]} pictures from {source}, taken as {angle}° wide."


def _light(picture: Picture) -> Verdict:
    trouble = judge(picture).trouble
    return ("warn", trouble) if trouble else ("ok", "Bright enough.")


def _dice(picture: Picture) -> Verdict:
    from vision.dice import DiceReader

    boxes = [die.box for die in DiceReader().find(picture)]
    if not boxes:
        return "warn", "No die is in view. Put a d20 in the tray and run this again to check its size."
    across = round(max(max(x1 - x0, y1 - y0) for x0, y0, x1, y1 in boxes))
    if across < LEAST_D20_PX:
        fix = "Lower the camera or raise camera.size."
        return "warn", f"The largest die is {across} px across, and a d20 needs {LEAST_D20_PX}. {fix}"
    return "ok", f"The largest die is {across} px across."


def _display(settings: Settings) -> Verdict:
    card = Image.new("1", SIZE)
    draw = ImageDraw.Draw(card)
    draw.rectangle((0, 0, SIZE[0] - 1, SIZE[1] - 1), outline=1)
    draw.text((40, 26), "Tableside", fill=1)
    with closing(LumaDisplay(settings.display)) as display:
        display.show(card)
        threading.Event().wait(TEST_CARD_S)
    name = f"{settings.display.controller} on {settings.display.bus}".upper()
    return "ok", f"Sent a framed test card to the {name}. If it showed noise, change display.controller."


def _buttons(settings: Settings) -> Verdict:
    with closing(GpioButtons(settings.buttons)) as buttons:
        held = buttons.held()
    if held:
        return "warn", f"Held down: {', '.join(held)}. Wire each button by two diagonally opposite legs."
    return "ok", "All five pins are free, and none is held down."


def _buzzer(settings: Settings) -> Verdict:
    if not settings.buzzer.enabled:
        return "off", "Set buzzer.enabled to use one."
    with closing(GpioBuzzer(settings.buzzer)) as buzzer:
        buzzer.play("success")
    return "ok", f"Played two notes on pin {settings.buzzer.pin}."


def _serial(settings: Settings) -> Verdict:
    if not settings.serial.port:
        return "off", "Set serial.port to use it."
    PortLine(settings.serial).close()
    return "ok", f"{settings.serial.port} opens at {settings.serial.baud} baud."


def _network(settings: Settings) -> Verdict:
    if not settings.page.enabled:
        return "off", "Set page.enabled to use the table page."
    try:
        status = Network().status()
    except DriverError as error:
        return "warn", f"No hotspot is possible: {error}"
    if not status.addresses:
        return "warn", "No network. Play needs none; for the page, start the hotspot from the menu."
    urls = (f"http://{host}:{settings.page.port}" for host in (*status.addresses, status.hostname))
    return "ok", f"The page's address is {' or '.join(urls)}."
