"""The serial line's thread."""

from collections import deque
from collections.abc import Callable, Iterator

from device.parts.supervisor import DEFAULT_TIMING, Attempt, OnFault, Part, Timing
from drivers.serial_line import BadLine, SerialLine

MAX_LINES_PER_S = 200
MAX_WAITING_LINES = 256


class SerialPart(Part[SerialLine]):
    """Lines sent while the port is away are dropped; `on_connect` is the moment to send the present state.

    `on_refused` gets the reason for a line that was too long or not text.
    """

    name = "serial"

    def __init__(
        self,
        open: Callable[[], SerialLine],
        on_line: Callable[[str], None],
        on_fault: OnFault,
        *,
        on_connect: Callable[[], None] = lambda: None,
        on_refused: Callable[[str], None] = lambda reason: None,
        timing: Timing = DEFAULT_TIMING,
    ) -> None:
        super().__init__(open, on_fault, timing)
        self._on_line = on_line
        self._on_connect = on_connect
        self._on_refused = on_refused
        self._outgoing: deque[str] = deque(maxlen=MAX_WAITING_LINES)

    def send(self, line: str) -> None:
        if "\n" in line or "\r" in line:
            raise ValueError("a line cannot hold a line break")
        self._outgoing.append(line)

    def _serve(self, driver: SerialLine, attempt: Attempt) -> Iterator[str | None]:
        if self.fault:
            self._outgoing.clear()
        self._on_connect()
        while True:
            with attempt.watched():
                for _ in range(len(self._outgoing)):
                    driver.send(self._outgoing.popleft())
                received = driver.receive(0.02)
            for line in received:
                if isinstance(line, BadLine):
                    self._on_refused(line.reason)
                else:
                    self._on_line(line)
                # A flood waits in the port, where it cannot crowd the players out of the loop's queue.
                if attempt.over.wait(1 / MAX_LINES_PER_S):
                    return
            yield "Nothing is reading the serial line. Check the other end." if driver.stalled() else None
