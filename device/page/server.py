"""Runs the page on a thread of its own, which also does the slow imports."""

import logging
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from device.errors import TablesideError
from device.loop.daemon import Daemon

if TYPE_CHECKING:
    from device.simulator import SimulatedTable

log = logging.getLogger(__name__)

LOOPBACK = "127.0.0.1"
STOPPING_S = 5


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise TablesideError(
            f"No table page on {host}:{port}: {cause}. Choose another with --port or page.port."
        ) from error


@contextmanager
def serving(daemon: Daemon, listener: socket.socket, table: "SimulatedTable | None" = None) -> Iterator[None]:
    """Without `appliance.pairing` the page asks for no code, and answers only to loopback names."""
    stopping = threading.Event()

    def run() -> None:
        try:
            from device.page.app import run_until

            run_until(stopping, daemon, listener, table)
        except Exception:
            log.exception("The table page stopped")
            daemon.report_fault("page", "The table page stopped. Restart the device to get it back.")

    daemon.appliance.page_port = listener.getsockname()[1]
    thread = threading.Thread(target=run, name="page", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(STOPPING_S)
        listener.close()
