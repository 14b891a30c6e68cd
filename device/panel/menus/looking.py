"""For the menus that use the camera themselves."""

from device.camera.observations import Observation, Watch
from device.camera.table_camera import TableCamera
from device.panel.screens import Screen
from device.panel.widgets import REDRAW, Flow, Showing, message


def needs_camera(camera: TableCamera) -> Flow[bool]:
    """Says so, and returns True, when there is none."""
    if not camera.works:
        yield from message("No camera", camera.trouble)
    return not camera.works


def look(camera: TableCamera, watch: Watch, screen: Screen) -> Flow[Observation | str | None]:
    """Shows `screen` until the camera has seen something, or a button is pressed."""
    with camera.looking(watch) as looked:
        pressed: str | None = yield Showing(screen, until=lambda: looked.seen is not None)
    return looked.seen if pressed is REDRAW else pressed
