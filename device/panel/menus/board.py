"""Learning the owner's combat board from the OLED."""

from device.camera.observations import Pictured, Watch
from device.loop.appliance import Appliance
from device.panel.menus.camera import preview
from device.panel.menus.tray import needs_camera
from device.panel.screens import PictureScreen
from device.panel.widgets import STEP, Counter, Flow, Showing, in_background, message
from engine.prompts import Notice
from vision.errors import VisionError
from vision.readings import Picture

NUDGE_PX = 6
Point = tuple[float, float]


def learn_board(appliance: Appliance) -> Flow[None]:
    from vision import board

    if (yield from needs_camera(appliance)) or (picture := (yield from _empty_board())) is None:
        return
    try:
        corners = list((yield from in_background("Finding the board", lambda: board.find_corners(picture))))
        if not (yield from _check_corners(picture, corners)):
            return
        if (width := (yield Counter("Board's width, mm", 40, 500, 120, "Along the black end"))) is None:
            return
        if (
            length := (yield Counter("Board's length, mm", 40, 600, 220, "From the black end to the other"))
        ) is None:
            return
        first, second, third, fourth = corners
        fov_deg = appliance.settings.camera.fov_deg
        learnt = yield from in_background(
            "Learning the board",
            lambda: board.learn_board(picture, (first, second, third, fourth), (width, length), fov_deg),
        )
    except VisionError as error:
        yield from message("Board not learnt", str(error))
        return
    if (
        yield Showing(PictureScreen(preview(learnt.overlay(picture)), "Are the zones right?\n\nok: keep"))
    ) == "ok":
        appliance.watcher.use_board(learnt)
        appliance.announce(Notice(verdict="Learnt", text="The camera knows your board", tone="good"))


def _empty_board() -> Flow[Picture | None]:
    watch, latest = Watch("picture"), None
    while True:
        screen = PictureScreen(
            preview(latest.picture if latest else None), "Lay the empty board in view\n\nok: learn"
        )
        event = yield Showing(screen, watch=watch)
        if isinstance(event, Pictured):
            latest = event
        elif event is None:
            return None
        elif event == "ok" and latest and latest.still:
            return latest.picture


def _check_corners(picture: Picture, corners: list[Point]) -> Flow[bool]:
    """Moves the corners in place, if the owner asks to."""
    height, width = picture.shape[:2]

    def screen(text: str) -> Showing:
        return Showing(PictureScreen(preview(picture, [(x / width, y / height) for x, y in corners]), text))

    while (event := (yield screen("Outline right?\n\nok: yes\nup: move"))) in STEP:
        for at in range(len(corners)):
            for axis, (dx, dy) in (("across", (1, 0)), ("up/down", (0, 1))):
                while (nudge := (yield screen(f"Corner {at + 1}\n{axis}\n\nok: next"))) in STEP:
                    x, y = corners[at]
                    corners[at] = (x + dx * STEP[nudge] * NUDGE_PX, y + dy * STEP[nudge] * NUDGE_PX)
    return event is not None
