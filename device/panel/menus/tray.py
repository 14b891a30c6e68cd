"""A plain dice tray, for any other game: it shows each throw and its total."""

from device.camera.observations import Thrown, Unreadable, Watch
from device.camera.table_camera import TableCamera
from device.panel.menus.looking import look, needs_camera
from device.panel.screens import BigScreen
from device.panel.widgets import Flow
from vision.readings import DieReading


def throw_screen(title: str, dice: list[DieReading], footer: str) -> BigScreen:
    if not dice:
        return BigScreen(title, "Throw", footer=footer)
    faces = [f"{die.value or die.kind}{'' if die.sure and die.value is not None else '?'}" for die in dice]
    numbers = [die.value for die in dice if isinstance(die.value, int)]
    if len(dice) == 1:
        return BigScreen(title, faces[0], text=f"{dice[0].kind} {dice[0].doubt or ''}", footer=footer)
    if len(numbers) < len(dice):
        return BigScreen(title, f"{len(dice)} dice", text=", ".join(faces), footer=footer)
    total = f"{sum(numbers)}{'' if all(die.sure for die in dice) else '?'}"
    return BigScreen(title, total, text=" + ".join(faces), footer=footer)


def dice_tray(camera: TableCamera) -> Flow[None]:
    if (yield from needs_camera(camera)):
        return
    watch = Watch("dice")
    dice: list[DieReading] = []
    trouble = ""
    while (
        event := (yield from look(camera, watch, throw_screen("Dice tray", dice, trouble or "back: home")))
    ) is not None:
        if isinstance(event, Thrown) and event.dice:
            dice = [die.reading for die in event.dice]
        trouble = event.why if isinstance(event, Unreadable) else ""
