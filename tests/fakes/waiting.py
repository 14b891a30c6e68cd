"""Time in tests. Nothing may pass or fail by how fast the machine is.

Wait for a condition, never for a while. A deadline of the product's passes only when a test moves its clock.
"""

import os
import threading
import time
from collections import defaultdict

PARTS = ("camera", "display", "buttons", "buzzer", "serial")
PATIENCE_S = float(os.environ.get("TABLESIDE_PATIENCE_S", 180))
"""Only ends a test that has already failed. Shorten it while you look into one."""


def until(condition, timeout=PATIENCE_S):
    """Waits for another thread to make the condition true, and returns its value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.005)
    return value


class PartClocks:
    """Stands in for `time` where the parts are supervised. Each part's threads are named after it."""

    def __init__(self):
        self._now = defaultdict(float)

    def monotonic(self):
        part = threading.current_thread().name.split()[0]
        return self._now[part] if part in PARTS else max(self._now.copy().values(), default=0)

    def pass_deadlines(self, part):
        self._now[part] += 1000
