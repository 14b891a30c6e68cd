"""The device at one moment: cheap to take on the loop, and safe to read from the page's thread."""

import base64
import io
from dataclasses import asdict, dataclass, field
from typing import Any

from PIL import Image

from device.loop.daemon import Daemon
from device.page.camera import Reading
from device.panel.answering.rolls import Pool
from device.panel.screens import BigScreen, ListScreen, PictureScreen, Screen, VerdictScreen
from device.panel.widgets import Menu, Spinner, Widget
from engine.dice import Face
from engine.errors import StalePromptError
from engine.prompts import Notice


@dataclass(frozen=True)
class OledState:
    prompt_id: int
    turn: int
    """Names what the OLED asks, as the prompt's id names what the game asks."""
    asking: Screen
    choices: tuple[str, ...]
    selected: int
    shown: Screen
    image: Image.Image
    in_menu: bool
    watching: str | None
    faces: tuple[Face | None, ...]
    running_score: Notice | None
    faults: tuple[str, ...]
    camera_works: bool
    reading_number: int
    reading: Reading | None = field(compare=False)


class OledMirror:
    """For the daemon's loop."""

    def __init__(self, daemon: Daemon) -> None:
        self._daemon = daemon
        self._widget: Widget | None = None
        self._turn = 0
        self._last_read: object = None
        self._tray: object = None
        self._reading: Reading | None = None
        self._reading_number = 0

    def take(self) -> OledState:
        appliance, panel = self._daemon.appliance, self._daemon.panel
        widget, pool = panel.widget, appliance.half_entered
        assert widget
        if widget is not self._widget:
            self._widget, self._turn = widget, self._turn + 1
        last_read, tray = appliance.watcher.last_read, appliance.settings.camera.tray
        if last_read is not self._last_read or tray != self._tray:
            self._last_read, self._tray, self._reading_number = last_read, tray, self._reading_number + 1
            self._reading = Reading.of(appliance, *last_read) if last_read else None
        listing = widget if isinstance(widget, Menu | Spinner) else None
        return OledState(
            prompt_id=appliance.play.prompt_id,
            turn=self._turn,
            asking=widget.screen(),
            choices=tuple(item.label for item in listing.items) if listing else (),
            selected=listing.selected if listing else 0,
            shown=panel.screen,
            image=self._daemon.image,
            in_menu=appliance.in_menu,
            watching=self._watching(widget),
            faces=tuple(pool.faces) if isinstance(pool, Pool) else (),
            running_score=appliance.running_score,
            faults=tuple(appliance.faults.values()),
            camera_works=appliance.camera_works,
            reading_number=self._reading_number,
            reading=self._reading,
        )

    def _watching(self, widget: Widget) -> str | None:
        """The OLED waits for a throw even when only its buttons could give one."""
        appliance, watch = self._daemon.appliance, widget.watch
        pool = appliance.half_entered
        if watch is None or not appliance.camera_works:
            return None
        return None if isinstance(pool, Pool) and not appliance.watcher.knows(pool.prompt.die) else watch.mode

    def reply(self, turn: int, button: str, choice: int | None) -> None:
        """Answers the OLED's own question, unless it has gone on to another."""
        panel = self._daemon.panel
        widget = panel.widget
        if widget is None or widget is not self._widget or turn != self._turn:
            raise StalePromptError("That question has already been answered")
        if choice is not None:
            if not isinstance(widget, Menu | Spinner) or not 0 <= choice < len(widget.items):
                raise StalePromptError("That is not one of the choices")
            widget.selected = choice
        self._daemon.appliance.pressed_from = "page"
        panel.tell([], instead=True)
        if done := widget.press(button):
            panel.resume(done.value)


def in_words(screen: Screen) -> str:
    match screen:
        case ListScreen():
            parts = [screen.title, screen.text, f"Selected: {screen.items[screen.selected]}", screen.hint]
        case BigScreen():
            parts = [screen.title, screen.big, screen.aside, screen.text, screen.footer]
        case VerdictScreen():
            parts = [screen.roll, screen.verdict, *screen.lines]
        case PictureScreen():
            parts = [screen.text]
    return ". ".join(" ".join(part.split()) for part in parts if part and part.strip())


def as_json(glance: OledState) -> dict[str, Any]:
    png = io.BytesIO()
    glance.image.save(png, "PNG")
    asking = glance.asking
    return {
        "id": glance.prompt_id,
        "turn": glance.turn,
        "asking": asdict(asking)
        if isinstance(asking, ListScreen | BigScreen)
        else {"text": in_words(asking)},
        "choices": glance.choices,
        "selected": glance.selected,
        "oled": f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}",
        "words": in_words(glance.shown),
        "in_menu": glance.in_menu,
        "watching": glance.watching,
        "faces": glance.faces,
        "running_score": glance.running_score and glance.running_score.model_dump(mode="json"),
        "faults": glance.faults,
        "camera_works": glance.camera_works,
        "reading": glance.reading and glance.reading.as_json() | {"number": glance.reading_number},
    }
