"""Tells systemd that the daemon is up and that its loop still turns. Outside systemd it does nothing."""

import logging
import math
import os
import socket
import time

log = logging.getLogger(__name__)


class Notifier:
    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._ping_every_s = int(os.environ.get("WATCHDOG_USEC", "0")) / 1e6 / 10
        self._pinged_at = -math.inf

    def ready(self) -> None:
        self._send("READY=1")

    def alive(self) -> None:
        """Call it on every turn of the loop, and only there. It sends no more pings than are useful."""
        if self._ping_every_s and time.monotonic() - self._pinged_at >= self._ping_every_s:
            self._pinged_at = time.monotonic()
            self._send("WATCHDOG=1")

    def status(self, text: str) -> None:
        """Shows in `systemctl status`."""
        self._send("STATUS=" + " ".join(text.split()))

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def _send(self, message: str) -> None:
        if not self._address:
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.setblocking(False)
                sender.sendto(message.encode(errors="replace"), self._address)
        except OSError as error:
            log.warning("systemd did not take %s: %s", message, error)
