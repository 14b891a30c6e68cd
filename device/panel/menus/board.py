"""Learning the owner's combat board from the OLED."""

from device.camera.observations import Pictured, Watch
from device.camera.table_camera import TableCamera
from device.panel.menus.camera import preview
from device.panel.menus.looking import look, needs_camera
from device.panel.panel import Announce
from device.panel.screens import PictureScreen
from device.panel.widgets import STEP, Counter, Flow, Item, Menu, Showing, in_background, message
from engine.prompts import Notice
from vision.errors import VisionError
from vision.readings import Picture

NUDGE_PX = 6
Point = tuple[float, float]


def worth_offering(camera: TableCamera) -> bool:
    return camera.works and not camera.reads_the_board and "board" not in camera.offered


def offer_learning(camera: TableCamera, announce: Announce) -> Flow[None]:
    items = [Item(False, "Not now: use buttons"), Item(True, "Learn it (1 min)")]
    wanted = yield Menu("Combat board", items, "The camera has not seen your board.", at_prompt=True)
    camera.offered.add("board")
    if wanted:
        yield from learn_board(camera, announce)


def learn_board(camera: TableCamera, announce: Announce) -> Flow[None]:
    from vision import board

    if (yield from needs_camera(camera)) or (picture := (yield from _empty_board(camera))) is None:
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
        fov_deg = camera.watcher.fov_deg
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
        camera.watcher.use_board(learnt)
        announce(Notice(verdict="Learnt", text="The camera knows your board", tone="good"))


def _empty_board(camera: TableCamera) -> Flow[Picture | None]:
    watch, latest = Watch("picture"), None
    while True:
        screen = PictureScreen(
            preview(latest.picture if latest else None), "Lay the empty board in view\n\nok: learn"
        )
        event = yield from look(camera, watch, screen)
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
