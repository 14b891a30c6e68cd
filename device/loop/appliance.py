"""All that the loop owns, for the code that joins the parts. A flow gets only the parts that it needs."""

from collections.abc import Callable, Mapping
from typing import Any

from config import Settings
from device.camera.prompt_reader import PromptReader
from device.camera.table_camera import TableCamera
from device.camera.watcher import CameraWatcher
from device.play import Play
from device.store import Store
from device.store.home import Home
from device.store.pairing import Pairing
from device.store.settings import LiveSettings
from drivers.errors import DriverError
from drivers.network import Network


def _no_power_switch() -> None:
    raise DriverError("This is not the appliance. The game is saved: stop the program with Ctrl+C.")


class Appliance:
    def __init__(
        self, home: Home, settings: Settings, play: Play, watcher: CameraWatcher, clock: Callable[[], float]
    ) -> None:
        self.home = home
        self.play = play
        play.throws_choose = settings.play.throws_choose
        self.watcher = watcher
        self.clock = clock
        self.faults: dict[str, str] = {}
        self.live_settings = LiveSettings(home.settings, settings, [self._settings_changed])
        self.camera = TableCamera(watcher, self.faults)
        self.reader = PromptReader(play, self.camera, clock)
        self.network: Network | None = None
        self.page_port: int | None = None
        """None while no table page is served."""
        self.pairing: Pairing | None = None
        """None in the simulator, whose page is for this computer alone."""
        self.power_off: Callable[[], None] = _no_power_switch
        self.at_home = False
        self.in_menu = False
        """The OLED is away from the game's prompt, so an answer from elsewhere does not disturb it."""

    @property
    def store(self) -> Store:
        return self.play.store

    @property
    def settings(self) -> Settings:
        return self.live_settings.now

    @property
    def has_camera(self) -> bool:
        return self.camera.fitted

    @has_camera.setter
    def has_camera(self, fitted: bool) -> None:
        self.camera.fitted = fitted

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        self.live_settings.change(changes)

    def _settings_changed(self, old: Settings, new: Settings) -> None:
        self.watcher.settings = new.camera
        self.play.throws_choose = new.play.throws_choose
        self.faults.pop("settings", None)
