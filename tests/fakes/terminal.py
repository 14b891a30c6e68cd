"""The far end of a serial cable, on a real pty."""

import os
import tty
from contextlib import suppress


class Terminal:
    """`port` is a link that comes and goes, like one in /dev/serial/by-id."""

    def __init__(self, port):
        self.port = port
        self._ends = ()
        self._heard = b""

    def plug_in(self):
        self._ends = os.openpty()
        tty.setraw(self._ends[1])
        os.set_blocking(self._ends[0], False)
        self.port.symlink_to(os.ttyname(self._ends[1]))

    def unplug(self):
        self.port.unlink(missing_ok=True)
        for end in self._ends:
            os.close(end)
        self._ends = ()

    def write(self, data):
        """Returns how many bytes the port took."""
        with suppress(BlockingIOError):
            return os.write(self._ends[0], data)
        return 0

    def lines(self):
        """Every whole line heard so far."""
        with suppress(BlockingIOError):
            while True:
                self._heard += os.read(self._ends[0], 65536)
        return self._heard.decode().split("\n")[:-1]
