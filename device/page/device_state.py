"""What the loop has published, as the page draws it, and the page's replies to it."""

import base64
import io
from dataclasses import asdict, dataclass, field
from typing import Any

from device.camera.cubes import BoardReading
from device.camera.symbol_dice import die_asked_about
from device.loop.daemon import Daemon
from device.loop.published import Published
from device.page.camera import ReadPicture
from device.panel.screens import (
    BigScreen,
    ListScreen,
    OutcomeScreen,
    PictureScreen,
    Screen,
    TableScreen,
    VerdictScreen,
)
from device.panel.widgets import Menu, Spinner
from device.serial.protocol import on_throw_as_json
from engine.errors import StalePromptError
from engine.prompts import Cubes


@dataclass(frozen=True)
class DeviceNow:
    published: Published
    picture_number: int
    stored: int
    """Rises with every change to the saved games, cards or house rules."""
    unlearnt: str | None
    """The kind of die that is awaited, or "board", if the camera could read it once taught."""
    picture: ReadPicture | None = field(compare=False)


class DeviceState:
    """For the daemon's loop."""

    def __init__(self, daemon: Daemon) -> None:
        self._daemon = daemon
        self._last_read: object = None
        self._tray: object = None
        self._old: object = None
        self._picture: ReadPicture | None = None
        self._picture_number = 0
        self._writes: object = None
        self._stored = 0

    def take(self) -> DeviceNow:
        appliance = self._daemon.appliance
        last_read, tray = appliance.watcher.last_read, appliance.settings.camera.tray
        doubt, old = self._daemon.published.seen.doubt, appliance.reader.flicks.leftovers
        # A question about a cube keeps its picture, while hands move the cubes.
        frozen = doubt and doubt.about and self._picture and self._picture.shows(doubt.about)
        if tray != self._tray or (not frozen and (last_read is not self._last_read or old != self._old)):
            self._last_read, self._tray, self._picture_number = last_read, tray, self._picture_number + 1
            self._picture, self._old = ReadPicture.of(appliance, *last_read) if last_read else None, old
        database = appliance.store.database
        if (writes := (database, database.writes)) != self._writes:
            self._writes, self._stored = writes, self._stored + 1
        published = self._daemon.published
        return DeviceNow(published, self._picture_number, self._stored, self._unlearnt(), self._picture)

    def _unlearnt(self) -> str | None:
        play, camera = self._daemon.appliance.play, self._daemon.appliance.camera
        if not (camera.works and (awaited := play.awaited)):
            return None
        if isinstance(awaited, Cubes):
            return None if camera.reads_the_board else "board"
        die = die_asked_about(play.open_match.game, awaited)
        return die.kind if die and not camera.reads(die) else None

    def reply(self, turn: int, button: str, choice: int | None) -> None:
        """Answers the camera's doubt, or else the OLED's own question, unless that has gone on to another."""
        panel, reader = self._daemon.panel, self._daemon.appliance.reader
        if turn != panel.turn:
            raise StalePromptError("That question has already been answered")
        panel.clear()
        if reader.reading and (doubt := reader.reading.doubt):
            reader.settle(None if button == "back" else doubt.guess if choice is None else choice, "page")
        elif isinstance(reader.reading, BoardReading) and button == "ok" and choice is None:
            reader.score_the_cubes("page")
        else:
            self._work_the_oled(button, choice)

    def _work_the_oled(self, button: str, choice: int | None) -> None:
        panel = self._daemon.panel
        assert panel.widget
        if choice is not None:
            if not isinstance(panel.widget, Menu | Spinner) or not 0 <= choice < len(panel.widget.items):
                raise StalePromptError("That is not one of the choices")
            panel.widget.selected = choice
        panel.pressed_from = "page"
        if done := panel.widget.press(button):
            panel.resume(done.value)


def in_words(screen: Screen) -> str:
    match screen:
        case ListScreen():
            parts = [
                screen.title,
                screen.text,
                f"Selected: {screen.items[screen.selected]}",
                screen.hint,
                screen.throw,
                screen.stakes,
            ]
        case BigScreen():
            parts = [screen.title, screen.big, screen.aside, screen.working, screen.text, screen.footer]
        case VerdictScreen():
            parts = [screen.roll, screen.verdict, *screen.lines]
        case OutcomeScreen():
            parts = [*map(in_words, screen.told), in_words(screen.then)]
        case TableScreen():
            parts = [screen.title]
            for name, *cells in screen.rows:
                parts.append(f"{name}: {', '.join(map(' '.join, zip(screen.headings, cells, strict=True)))}")
        case PictureScreen():
            parts = [screen.text]
    return ". ".join(" ".join(part.split()) for part in parts if part and part.strip())


def as_json(now: DeviceNow) -> dict[str, Any]:
    device, seen, png = now.published, now.published.seen, io.BytesIO()
    device.image.save(png, "PNG")
    asking, approval = device.asking, device.approval
    return {
        "id": device.prompt_id,
        "turn": device.turn,
        "asking": asdict(asking)
        if isinstance(asking, ListScreen | BigScreen)
        else {"text": in_words(asking)},
        "choices": device.choices,
        "selected": device.selected,
        "oled": f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}",
        "words": in_words(device.shown),
        "in_menu": device.in_menu,
        "watching": seen.watching,
        "seen": {
            "status": seen.status,
            "doubt": seen.doubt and asdict(seen.doubt),
            "on_throw": seen.on_throw and on_throw_as_json(seen.on_throw),
            "cubes": seen.cubes,
            "unsure_cubes": seen.unsure_cubes,
            "zones": seen.zones,
            "to_clear": seen.to_clear,
        },
        "faces": seen.faces,
        "running_score": seen.running_score and seen.running_score.model_dump(mode="json"),
        "faults": device.faults,
        "camera_works": device.camera_works,
        "unlearnt": now.unlearnt,
        "approval": approval and {"title": approval.title, "yes": approval.yes, "asker": approval.asker},
        "stored": now.stored,
        "reading": now.picture and now.picture.as_json() | {"number": now.picture_number},
    }
