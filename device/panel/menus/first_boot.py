"""The first minutes with a new device."""

from config import ButtonSettings
from device.camera.table_camera import TableCamera
from device.panel.menus.camera import set_up_camera
from device.panel.screens import BigScreen
from device.panel.widgets import Flow, Showing
from device.store.settings import LiveSettings
from drivers.buttons import BUTTONS

PATIENCE = 3


def first_boot(camera: TableCamera, settings: LiveSettings) -> Flow[None]:
    yield from try_the_buttons(settings.now.buttons)
    yield from set_up_camera(camera, settings)
    settings.change({"setup_done": True})


def try_the_buttons(pins: ButtonSettings) -> Flow[None]:
    """A button that stays silent is passed over after a few presses of the others."""
    for number, wanted in enumerate(BUTTONS, 1):
        text = "Press this button"
        for _ in range(PATIENCE):
            screen = BigScreen(f"Buttons: {number} of {len(BUTTONS)}", wanted.upper(), text=text)
            pressed = (yield Showing(screen, takes_undo=True)) or "back"
            if pressed == wanted:
                break
            text = f"That was {pressed}. Wire {wanted} to pin {getattr(pins, wanted)}."
