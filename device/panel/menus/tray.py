"""A plain dice tray, for any other game: it shows each throw and its total."""

from device.camera.observations import Thrown, Unreadable, Watch
from device.loop.appliance import Appliance
from device.panel.screens import BigScreen
from device.panel.widgets import Flow, Showing, message
from vision.readings import DieReading


def needs_camera(appliance: Appliance) -> Flow[bool]:
    """Says so, and returns True, when there is none."""
    if not appliance.camera_works:
        yield from message("No camera", appliance.faults.get("camera", "This needs the camera."))
    return not appliance.camera_works


def throw_screen(title: str, dice: list[DieReading], footer: str) -> BigScreen:
    if not dice:
        return BigScreen(title, "Throw", footer=footer)
    faces = [f"{die.value or die.kind}{'?' * (not die.sure or die.value is None)}" for die in dice]
    numbers = [die.value for die in dice if isinstance(die.value, int)]
    if len(dice) == 1:
        return BigScreen(title, faces[0], text=f"{dice[0].kind} {dice[0].doubt or ''}", footer=footer)
    if len(numbers) < len(dice):
        return BigScreen(title, f"{len(dice)} dice", text=", ".join(faces), footer=footer)
    total = f"{sum(numbers)}{'?' * any(not die.sure for die in dice)}"
    return BigScreen(title, total, text=" + ".join(faces), footer=footer)


def dice_tray(appliance: Appliance) -> Flow[None]:
    if (yield from needs_camera(appliance)):
        return
    watch = Watch("dice")
    dice: list[DieReading] = []
    trouble = ""
    while (
        event := (yield Showing(throw_screen("Dice tray", dice, trouble or "back: home"), watch=watch))
    ) is not None:
        if isinstance(event, Thrown) and event.dice:
            dice = [die.reading for die in event.dice]
        trouble = event.why if isinstance(event, Unreadable) else ""
