"""The display's thread: a frame takes up to 100 ms on I2C, which the loop cannot wait for."""

import threading
import time
from collections.abc import Callable, Iterator

from PIL import Image

from device.parts.supervisor import DEFAULT_TIMING, Attempt, OnFault, Part, Timing
from drivers.display import SIZE, Display, Level, check_image


class DisplayPart(Part[Display]):
    """Shows the latest image, and dims and blanks when idle. An idle time of 0 means never."""

    name = "display"

    def __init__(
        self,
        open: Callable[[], Display],
        on_fault: OnFault,
        *,
        dim_after_s: float = 0,
        blank_after_s: float = 0,
        timing: Timing = DEFAULT_TIMING,
    ) -> None:
        super().__init__(open, on_fault, timing)
        self.dim_after_s = dim_after_s
        self.blank_after_s = blank_after_s
        self._image = Image.new("1", SIZE)
        self._active_at = time.monotonic()
        self._changed = threading.Event()

    def show(self, image: Image.Image) -> None:
        """A picture that differs from the last one also wakes the display."""
        check_image(image)
        if image.tobytes() != self._image.tobytes():
            self._image = image.copy()
            self.wake()

    def wake(self) -> bool:
        """Returns whether it was blank, in which case a button press should do nothing more."""
        was_blank = self.level == "blank"
        self._active_at = time.monotonic()
        self._changed.set()
        return was_blank

    @property
    def level(self) -> Level:
        idle_s = time.monotonic() - self._active_at
        if 0 < self.blank_after_s <= idle_s:
            return "blank"
        return "dim" if 0 < self.dim_after_s <= idle_s else "bright"

    def _serve(self, driver: Display, attempt: Attempt) -> Iterator[str | None]:
        shown_image, shown_level = None, None
        refresh_at = time.monotonic() + self._timing.retry_s
        while True:
            self._changed.clear()
            image, level = self._image, self.level
            with attempt.watched():
                if image is not shown_image:
                    driver.show(image)
                if level != shown_level:
                    driver.set_level(level)
                if time.monotonic() >= refresh_at:
                    driver.refresh()
                    refresh_at = time.monotonic() + self._timing.retry_s
            shown_image, shown_level = image, level
            yield None
            self._changed.wait(0.1)
