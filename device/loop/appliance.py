"""What the OLED's flows, the page and the serial line work with. It belongs to the loop's thread."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from config import Settings, update_settings
from device.camera.observations import Thrown
from device.camera.watcher import CameraWatcher
from device.play import Play
from device.store import Store
from device.store.home import Home
from device.store.pairing import Pairing
from drivers.errors import DriverError
from drivers.network import Network
from engine.journal import Source
from engine.prompts import Notice

EARLY_THROW_S = 20.0


def _no_power_switch() -> None:
    raise DriverError("This is not the appliance. The game is saved: stop the program with Ctrl+C.")


def _no_focus_motor() -> Future[float | None]:
    focused = Future[float | None]()
    focused.set_result(None)
    return focused


@dataclass
class Appliance:
    home: Home
    settings: Settings
    store: Store
    play: Play
    watcher: CameraWatcher
    clock: Callable[[], float]
    announce: Callable[[Notice], None]
    has_camera: bool = False
    network: Network | None = None
    page_port: int | None = None
    """None while no table page is served."""
    pairing: Pairing | None = None
    """None in the simulator, whose page is for this computer alone."""
    power_off: Callable[[], None] = _no_power_switch
    focus: Callable[[], Future[float | None]] = _no_focus_motor
    on_settings: list[Callable[[Settings, Settings], None]] = field(default_factory=list)
    """Called with the old settings and the new."""
    faults: dict[str, str] = field(default_factory=dict)
    at_home: bool = False
    in_menu: bool = False
    """The OLED is away from the game's prompt, so an answer from elsewhere does not disturb it."""
    pressed_from: Source = "buttons"
    """Who last worked the OLED, since a phone and the serial line can too."""
    half_entered: object = None
    running_score: Notice | None = None
    teaching_declined: set[str] = field(default_factory=set)
    _early_throw: tuple[float, Thrown] | None = None

    @property
    def camera_works(self) -> bool:
        return self.has_camera and "camera" not in self.faults

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        """Keys are dotted, as in "camera.tray"."""
        self.use_settings(update_settings(self.home.settings, changes))

    def use_settings(self, settings: Settings) -> None:
        old, self.settings = self.settings, settings
        self.watcher.settings = settings.camera
        self.faults.pop("settings", None)
        for listener in self.on_settings:
            listener(old, settings)

    def keep_early_throw(self, throw: Thrown) -> None:
        self._early_throw = (self.clock(), throw)

    def take_early_throw(self) -> Thrown | None:
        early, self._early_throw = self._early_throw, None
        return early[1] if early and self.clock() - early[0] <= EARLY_THROW_S else None
