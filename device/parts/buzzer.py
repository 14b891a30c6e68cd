"""The buzzer's thread."""

import threading
from collections import deque
from collections.abc import Callable, Iterator

from device.parts.supervisor import DEFAULT_TIMING, Attempt, OnFault, Part, Timing
from drivers.buzzer import Buzzer, Cue


class BuzzerPart(Part[Buzzer]):
    name = "buzzer"

    def __init__(
        self, open: Callable[[], Buzzer], on_fault: OnFault, *, timing: Timing = DEFAULT_TIMING
    ) -> None:
        super().__init__(open, on_fault, timing)
        # A late cue would be taken for the next roll's, so few may wait.
        self._cues: deque[Cue] = deque(maxlen=2)
        self._asked = threading.Event()

    def play(self, cue: Cue) -> None:
        self._cues.append(cue)
        self._asked.set()

    def _serve(self, driver: Buzzer, attempt: Attempt) -> Iterator[str | None]:
        if self.fault:
            # Old cues are stale, and only a sound shows that the buzzer works again.
            self._cues.clear()
            self._cues.append("tick")
        while True:
            self._asked.clear()
            if self._cues:
                with attempt.watched():
                    driver.play(self._cues.popleft())
            yield None
            if not self._cues:
                self._asked.wait(0.1)
