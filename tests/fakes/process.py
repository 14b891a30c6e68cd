"""`tableside run` as a process of its own, with only an OLED attached, and a stand-in for systemd.

Run as a module, this is that process. It prints each picture that reaches the panel, with the processor
time so far. SIGUSR1 jams its loop until SIGUSR2, and it tells systemd's stand-in of both.
"""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections import deque
from pathlib import Path
from types import SimpleNamespace

from tests.fakes.waiting import PATIENCE_S, PartClocks


class Process:
    def __init__(self, home, *arguments, **options):
        self.pictures = deque(maxlen=1000)
        self.first_screen = None
        """Seconds from the start: on the clock, and of the processor."""
        self.log = deque(maxlen=1000)
        self._notified = []
        self._systemd = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._systemd.bind("")
        self._started = time.monotonic()
        self.child = subprocess.Popen(
            [sys.executable, "-m", "tests.fakes.process", "run", *arguments],
            cwd=Path(__file__).parents[2],
            env=os.environ
            | {
                "TABLESIDE_HOME": str(home),
                "NOTIFY_SOCKET": "@" + self._systemd.getsockname()[1:].decode(),
                "WATCHDOG_USEC": "1000000",
            },
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **options,
        )
        self._readers = [
            threading.Thread(target=self._read_pictures),
            threading.Thread(target=self._read_notifications),
            threading.Thread(target=lambda: self.log.extend(self.child.stderr)),
        ]
        for reader in self._readers:
            reader.start()

    def _read_pictures(self):
        for line in self.child.stdout:
            if line.startswith("panel "):
                _, processor_s, picture = line.split()
                self.first_screen = self.first_screen or (
                    time.monotonic() - self._started,
                    float(processor_s),
                )
                self.pictures.append(bytes.fromhex(picture))

    def _read_notifications(self):
        while message := self._systemd.recv(1000):
            self._notified.append(message.decode())

    def notified(self):
        return list(self._notified)

    def stop(self):
        self.child.terminate()
        return self.child.wait(PATIENCE_S)

    def close(self):
        self.child.kill()
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
            sender.sendto(b"", self._systemd.getsockname())
        for reader in self._readers:
            reader.join()
        self.child.communicate()
        self._systemd.close()


def _run():
    from config import DisplaySettings
    from device.cli import main
    from device.parts import supervisor
    from drivers import camera_sources, notify
    from drivers.display import LumaDisplay
    from tests.fakes.oled import attach_panel

    panel = attach_panel(SimpleNamespace(setattr=setattr), DisplaySettings())
    show = LumaDisplay.show

    def show_and_tell(display, image):
        show(display, image)
        if (seen := panel.image()).getbbox():
            print("panel", time.process_time(), seen.tobytes().hex(), flush=True)

    def jam(*_):
        jammed.append(True)
        notify.Notifier().status("jammed")
        while jammed:
            time.sleep(0.01)
        notify.Notifier().status("freed")

    class PatientSocket(socket.socket):
        """The stand-in for systemd may be slow to read, and must not miss a message for that."""

        def setblocking(self, blocking):
            pass

    jammed = []
    LumaDisplay.show = show_and_tell
    notify.socket = SimpleNamespace(**vars(socket) | {"socket": PatientSocket})
    camera_sources.usb_webcams = list
    supervisor.time = PartClocks()
    signal.signal(signal.SIGUSR1, jam)
    signal.signal(signal.SIGUSR2, lambda *_: jammed.clear())
    main()


if __name__ == "__main__":
    _run()
