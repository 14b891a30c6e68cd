"""A plain dice tray, for any other game: it shows each throw and its total."""

from functools import partial
from math import dist

from device.camera.observations import Thrown, Unreadable, Watch
from device.camera.table_camera import TableCamera
from device.panel.menus.looking import look, needs_camera
from device.panel.screens import BigScreen
from device.panel.widgets import Flow
from vision.readings import DieReading, Face


def _terms(dice: list[DieReading]) -> list[tuple[Face | None, str]]:
    """What each die adds, and how it is written. A percentile die and the nearest d10 make one number."""
    units = [die for die in dice if die.kind == "d10" and isinstance(die.value, int)]
    partners = {}
    for tens in (die for die in dice if die.kind == "d100" and isinstance(die.value, int)):
        if units:
            partners[tens] = min(units, key=partial(_apart, tens))
            units.remove(partners[tens])
    terms = []
    for die in (die for die in dice if die not in partners.values()):
        value, sure = die.value, die.sure and die.value is not None
        if other := partners.get(die):
            value, sure = (int(die.value or 0) + int(other.value or 0) % 10) or 100, sure and other.sure
        written = die.kind if value is None else "00" if value == 0 else value
        terms.append((value, f"{written}{'' if sure else '?'}"))
    return terms


def _apart(one: DieReading, other: DieReading) -> float:
    return dist(one.centre, other.centre)


def throw_screen(title: str, dice: list[DieReading], footer: str) -> BigScreen:
    if not dice:
        return BigScreen(title, "Throw", footer=footer)
    values, faces = zip(*_terms(dice), strict=True)
    numbers = [value for value in values if isinstance(value, int)]
    if len(faces) == 1:
        kinds = " and ".join(sorted((die.kind for die in dice), reverse=True))
        doubt = next((die.doubt for die in dice if die.doubt), "")
        return BigScreen(title, faces[0], text=f"{kinds} {doubt}", footer=footer)
    if len(numbers) < len(faces):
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
