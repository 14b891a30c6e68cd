"""The device at one moment: cheap to take on the loop, and safe to read from any thread."""

from dataclasses import dataclass, replace

from PIL import Image

from device.camera.at_a_menu import MenuReading
from device.camera.cubes import BoardReading
from device.camera.initiative import InitiativeReading
from device.camera.reading import Doubt
from device.loop.appliance import Appliance
from device.panel.approval import Approval
from device.panel.panel import Panel
from device.panel.screens import Screen
from device.panel.widgets import Menu, Spinner
from engine.dice import Face
from engine.prompts import Notice, OnThrow


@dataclass(frozen=True)
class Seen:
    """What the camera has made of the open prompt."""

    watching: str | None = None
    status: str = ""
    doubt: Doubt | None = None
    faces: tuple[Face | None, ...] = ()
    cubes: int = 0
    unsure_cubes: int = 0
    running_score: Notice | None = None
    on_throw: OnThrow | None = None
    """At a menu, what a throw would take."""
    zones: tuple[tuple[str, ...], ...] = ()
    """Of each cube that counts."""
    to_clear: str = ""

    @classmethod
    def of(cls, appliance: Appliance) -> "Seen":
        reading, dice = appliance.reader.reading, appliance.reader.dice
        faces = tuple(dice.faces) if dice else ()
        if reading is None:
            return cls(appliance.camera.look.watch.mode if appliance.camera.look else None, faces=faces)
        if isinstance(reading, MenuReading):
            return cls(reading.watch.mode, reading.status, on_throw=reading.on_throw)
        seen = cls(reading.watch.mode, reading.status, reading.doubt, faces)
        if isinstance(reading, BoardReading):
            return replace(
                seen,
                cubes=len(reading.cubes),
                unsure_cubes=reading.unsure,
                running_score=None if reading.status else reading.score,
                zones=tuple(cube.zones for cube in reading.cubes),
                to_clear=reading.to_clear,
            )
        return replace(seen, cubes=reading.count) if isinstance(reading, InitiativeReading) else seen


@dataclass(frozen=True)
class Published:
    prompt_id: int
    seen: Seen
    turn: int
    """Names what the OLED asks, as the prompt's id names what the game asks."""
    asking: Screen
    choices: tuple[str, ...]
    selected: int
    shown: Screen
    image: Image.Image
    in_menu: bool
    faults: tuple[str, ...]
    camera_works: bool
    approval: Approval | None

    @classmethod
    def of(cls, appliance: Appliance, panel: Panel, image: Image.Image) -> "Published":
        assert panel.widget
        listing = panel.widget if isinstance(panel.widget, Menu | Spinner) else None
        return cls(
            prompt_id=appliance.play.prompt_id,
            seen=Seen.of(appliance),
            turn=panel.turn,
            asking=panel.widget.screen(),
            choices=tuple(item.label for item in listing.items) if listing else (),
            selected=listing.selected if listing else 0,
            shown=panel.screen,
            image=image,
            in_menu=appliance.in_menu,
            faults=tuple(appliance.faults.values()),
            camera_works=appliance.camera.works,
            approval=panel.approval,
        )
