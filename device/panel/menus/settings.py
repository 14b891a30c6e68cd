"""The settings that can be changed from the OLED. The rest are in settings.toml."""

from collections.abc import Callable, Mapping
from functools import partial, reduce

from device.camera.table_camera import TableCamera
from device.panel.menus.board import learn_board
from device.panel.menus.camera import set_up_camera
from device.panel.menus.first_boot import try_the_buttons
from device.panel.panel import Announce
from device.panel.widgets import Flow, Item, browse, menu, message
from device.store.settings import LiveSettings
from drivers.camera_sources import usb_webcams

MINUTES: Mapping[object, str] = {
    60: "1 min",
    120: "2 min",
    300: "5 min",
    600: "10 min",
    1800: "30 min",
    0: "never",
}
CHOICES: Mapping[str, tuple[str, Mapping[object, str]]] = {
    "play.throws_choose": ("Throw at menu", {True: "on", False: "off"}),
    "buzzer.enabled": ("Sound", {True: "on", False: "off"}),
    "camera.north": ("North is", {side: side for side in ("top", "right", "bottom", "left")}),
    "camera.mains_hz": ("Mains", {50: "50 Hz", 60: "60 Hz", 0: "no flicker"}),
    "display.rotation": ("Screen", {0: "upright", 180: "turned"}),
    "display.dim_after_s": ("Dim after", MINUTES),
    "display.blank_after_s": ("Blank after", MINUTES),
}


def _webcam_name(path: str) -> str:
    return path.rpartition("/usb-")[2].removesuffix("-video-index0").replace("_", " ")


def settings_menu(settings: LiveSettings, camera: TableCamera, announce: Announce) -> Flow[None]:
    def current(key: str) -> object:
        return reduce(getattr, key.split("."), settings.now)

    def change(key: str) -> Flow[None]:
        title, labels = CHOICES[key]
        selected = list(labels).index(current(key)) if current(key) in labels else 0
        chosen = yield from menu(title, [Item(*choice) for choice in labels.items()], selected=selected)
        if chosen is not None:
            settings.change({key: chosen})

    def choose_camera() -> Flow[None]:
        webcams = [Item(path, "USB webcam", _webcam_name(path)) for path in usb_webcams()]
        source = yield from menu("Camera", [Item("pi", "Automatic", "A module, or else a webcam"), *webcams])
        if source not in (None, settings.now.camera.source):
            # What was set up belongs to the other camera.
            forgotten = dict.fromkeys(
                ("camera.size", "camera.fov_deg", "camera.tray", "camera.lens_position")
            )
            settings.change({"camera.source": source} | forgotten)
            yield from message("Camera changed", "Next, choose Set up the camera.")

    def items() -> list[Item[Callable[[], Flow[None]] | None]]:
        return [
            Item(partial(set_up_camera, camera, settings), "Set up the camera"),
            Item(partial(learn_board, camera, announce), "Learn combat board"),
            Item(partial(try_the_buttons, settings.now.buttons), "Test the buttons"),
            *(
                Item(partial(change, key), f"{title}: {labels.get(current(key), current(key))}")
                for key, (title, labels) in CHOICES.items()
            ),
            Item(choose_camera, "Choose the camera"),
        ]

    yield from browse("Settings", items, lambda chosen: chosen())
