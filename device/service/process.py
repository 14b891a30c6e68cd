"""The daemon as a process: its settings, parts, page, signals and watchdog."""

import logging
import signal
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from random import getrandbits
from socket import socket
from typing import TYPE_CHECKING

from config import Settings, salvage_settings
from device.errors import TablesideError
from device.loop.appliance import Appliance
from device.loop.daemon import Daemon
from device.page.server import LOOPBACK, listen, serving
from device.service.allocator import return_large_blocks
from device.service.wiring import STAND_INS, Hardware, wired
from device.store.automatic_backups import Keeper
from device.store.backup import finish_restoring
from device.store.home import Home
from device.store.pairing import Pairing
from drivers.camera import Camera
from drivers.camera_sources import open_camera
from drivers.network import Network
from drivers.notify import Notifier
from drivers.power import power_off

if TYPE_CHECKING:
    from device.simulator import SimulatedTable


def serve(*, simulate: bool, camera: str | None, port: int | None) -> None:
    logging.basicConfig(level=logging.INFO, format="%(levelname)s %(name)s: %(message)s")
    return_large_blocks()
    home = Home.find()
    notifier = Notifier()
    with home.claimed(), ExitStack() as running:
        finish_restoring(home)
        settings, problem = salvage_settings(home.settings)
        daemon = running.enter_context(closing(Daemon(home, settings)))
        hardware, table = _hardware(simulate, camera)
        if simulate:
            _keep_simulated(daemon.appliance, table)
        else:
            daemon.appliance.network, daemon.appliance.power_off = Network(), power_off
            daemon.appliance.pairing = Pairing(home.pairings, daemon.appliance.clock)
        if problem:
            daemon.report_fault("settings", str(problem))
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: daemon.stop())
        # The first screen is drawn before the camera's thread competes for the processor.
        daemon.begin()
        stuck = running.enter_context(wired(daemon, hardware))
        if listener := _listen(daemon, simulate, port):
            running.enter_context(serving(daemon, listener, table))
        running.enter_context(Keeper(home, partial(daemon.report_fault, "saved data")).running())
        notifier.ready()
        daemon.run(alive=lambda: None if stuck() else notifier.alive())
        notifier.stopping()


def _listen(daemon: Daemon, simulate: bool, port: int | None) -> socket | None:
    """The appliance plays on without its page. The simulator has nothing else."""
    page = daemon.appliance.settings.page
    port = page.port if port is None else port
    if simulate:
        listener = listen(LOOPBACK, port)
        print(f"The simulated table is at http://{LOOPBACK}:{listener.getsockname()[1]}/", flush=True)
        return listener
    try:
        return listen(page.host, port) if page.enabled else None
    except TablesideError as error:
        logging.warning("%s", error)
        daemon.report_fault("page", str(error))
        return None


def _keep_simulated(appliance: Appliance, table: "SimulatedTable | None") -> None:
    """Whatever the settings file says, now or later, there is no first boot and the lens is the table's."""

    def impose(old: Settings, new: Settings) -> None:
        camera = new.camera.model_copy(update={"fov_deg": table.fov_deg} if table else {})
        appliance.live_settings.now = new.model_copy(update={"setup_done": True, "camera": camera})
        appliance.watcher.settings = camera

    impose(appliance.settings, appliance.settings)
    appliance.live_settings.listeners.append(impose)


def _hardware(simulate: bool, source: str | None) -> tuple[Hardware, "SimulatedTable | None"]:
    hardware = STAND_INS if simulate else Hardware()
    if source is not None:

        def chosen(settings: Settings) -> Camera:
            return open_camera(settings.camera.model_copy(update={"source": source}), paced=True)

        return replace(hardware, camera=chosen), None
    if not simulate:
        return hardware, None
    from device.simulator import SimulatedTable

    table = SimulatedTable(realtime=True, seed=getrandbits(32))
    return replace(hardware, camera=lambda settings: table), table
