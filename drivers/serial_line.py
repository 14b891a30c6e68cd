"""Lines of UTF-8 text over a serial port, 8N1. Nothing here waits for the other end.

line = PortLine(SerialSettings(port="/dev/ttyUSB0"))
line.send("hello")
received = line.receive(timeout=0.1)
"""

import errno
import os
import re
import select
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from queue import Empty, Queue
from typing import Protocol

from config import SerialSettings
from drivers.errors import DriverError

MAX_LINE_BYTES = 4096
MAX_UNSENT_BYTES = 64 * 1024
STALL_S = 5.0


@dataclass(frozen=True)
class BadLine:
    reason: str


class SerialLine(Protocol):
    def send(self, line: str) -> None:
        """Queues a line, given without its ending."""

    def receive(self, timeout: float) -> list[str | BadLine]:
        """Writes what it can, and returns the lines that have arrived whole."""

    def stalled(self) -> bool:
        """Whether the other end has stopped reading."""

    def close(self) -> None: ...


class MemoryLine:
    """A stand-in: `arrive` plays the other end, and `sent` keeps the last lines for it."""

    def __init__(self) -> None:
        self.sent: deque[str] = deque(maxlen=1000)
        self._arrived: Queue[str] = Queue()

    def arrive(self, line: str) -> None:
        self._arrived.put(line)

    def send(self, line: str) -> None:
        self.sent.append(line)

    def receive(self, timeout: float) -> list[str | BadLine]:
        try:
            return [self._arrived.get(timeout=timeout)]
        except Empty:
            return []

    def stalled(self) -> bool:
        return False

    def close(self) -> None:
        pass


class LineSplitter:
    """Cuts bytes into lines at CR, LF or both, holding at most one line's worth."""

    def __init__(self) -> None:
        self._partial = b""
        self._overlong = False

    def feed(self, data: bytes) -> Iterator[str | BadLine]:
        *whole, self._partial = re.split(b"[\r\n]", self._partial + data)
        too_long = BadLine(f"the line is over {MAX_LINE_BYTES} bytes")
        for line in whole:
            if self._overlong:
                self._overlong = False
            elif len(line) > MAX_LINE_BYTES:
                yield too_long
            elif line.strip():
                try:
                    yield line.decode("utf-8-sig")
                except UnicodeDecodeError:
                    yield BadLine("the line is not UTF-8; check the baud rate")
        if len(self._partial) > MAX_LINE_BYTES:
            if not self._overlong:
                yield too_long
            self._partial, self._overlong = b"", True


class PortLine:
    def __init__(self, settings: SerialSettings) -> None:
        import termios

        import serial

        self._name = settings.port
        try:
            self._port = serial.Serial(settings.port, settings.baud, timeout=0, exclusive=True)
        except (OSError, ValueError, termios.error) as error:
            advice = {
                errno.ENOENT: "is not there. Plug it in, or correct serial.port",
                errno.EACCES: "is not allowed. Join the dialout group",
                errno.EAGAIN: "is busy. Stop the other program that uses it",
            }.get(getattr(error, "errno", 0), "does not open. Check serial.port and serial.baud")
            raise DriverError(f"Serial port {self._name} {advice}.") from error
        self._splitter = LineSplitter()
        self._unsent: deque[bytes] = deque()
        self._unsent_bytes = 0
        self._sending = b""
        self._moved_at = time.monotonic()

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:  # pyserial's own errors are OSErrors
            raise DriverError(f"Serial port {self._name} was lost. Plug it in again.") from error

    def send(self, line: str) -> None:
        encoded = line.encode(errors="replace") + b"\n"
        self._unsent.append(encoded)
        self._unsent_bytes += len(encoded)
        # The oldest lines go, whole: a reader that comes back wants the present.
        while self._unsent_bytes > MAX_UNSENT_BYTES and len(self._unsent) > 1:
            self._unsent_bytes -= len(self._unsent.popleft())
        with self._failures():
            self._write()

    def _write(self) -> None:
        # pyserial's write does not say how much went out before it timed out, so it would tear lines.
        with suppress(BlockingIOError):
            while self._sending or self._unsent:
                if not self._sending:
                    self._sending = self._unsent.popleft()
                    self._unsent_bytes -= len(self._sending)
                self._sending = self._sending[os.write(self._port.fileno(), self._sending) :]
                self._moved_at = time.monotonic()
            self._moved_at = time.monotonic()

    def receive(self, timeout: float) -> list[str | BadLine]:
        with self._failures():
            select.select([self._port], [self._port] if self._sending else [], [], timeout)
            self._write()
            return list(self._splitter.feed(self._port.read(512)))

    def stalled(self) -> bool:
        return bool(self._sending) and time.monotonic() - self._moved_at > STALL_S

    def close(self) -> None:
        import termios

        # The kernel would hold up the close for unsent bytes, for as long as 30 seconds.
        if self._sending:
            with suppress(OSError, termios.error):
                self._port.reset_output_buffer()
        with suppress(OSError):
            self._port.close()
