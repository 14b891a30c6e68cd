"""The daemon as a process: its settings, parts, page, signals and watchdog."""

import logging
import signal
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import TYPE_CHECKING

from config import Settings, salvage_settings
from device.daemon import Daemon
from device.home import Home
from device.wiring import STAND_INS, Hardware, wired
from drivers.camera import Camera, open_camera
from drivers.network import Network
from drivers.notify import Notifier
from drivers.power import power_off

if TYPE_CHECKING:
    from device.simulator import SimulatedTable


def serve(*, simulate: bool, camera: str | None, port: int | None) -> None:
    logging.basicConfig(level=logging.INFO, format="%(levelname)s %(name)s: %(message)s")
    home = Home.find()
    settings, problem = salvage_settings(home.settings)
    if simulate:
        settings = settings.model_copy(update={"setup_done": True})
    notifier = Notifier()
    with home.claimed(), closing(Daemon(home, settings)) as daemon, ExitStack() as running:
        hardware, _table = _hardware(simulate, camera)
        if not simulate:
            daemon.appliance.network, daemon.appliance.power_off = Network(), power_off
        if problem:
            daemon.report_fault("settings", str(problem))
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: daemon.stop())
        stuck = running.enter_context(wired(daemon, hardware))
        daemon.begin()
        notifier.ready()
        daemon.run(alive=lambda: None if stuck() else notifier.alive())
        notifier.stopping()


def _hardware(simulate: bool, source: str | None) -> tuple[Hardware, "SimulatedTable | None"]:
    hardware = STAND_INS if simulate else Hardware()
    if source is not None:

        def chosen(settings: Settings) -> Camera:
            return open_camera(settings.camera.model_copy(update={"source": source}), paced=True)

        return replace(hardware, camera=chosen), None
    if not simulate:
        return hardware, None
    from device.simulator import SimulatedTable

    table = SimulatedTable(realtime=True)
    return replace(hardware, camera=lambda settings: table), table
