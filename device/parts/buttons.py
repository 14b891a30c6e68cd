"""The buttons' thread."""

from collections.abc import Callable, Iterator

from device.parts.supervisor import DEFAULT_TIMING, Attempt, OnFault, Part, Timing
from drivers.buttons import Buttons, Press


class ButtonsPart(Part[Buttons]):
    name = "buttons"

    def __init__(
        self,
        open: Callable[[], Buttons],
        on_press: Callable[[Press], None],
        on_fault: OnFault,
        *,
        timing: Timing = DEFAULT_TIMING,
    ) -> None:
        super().__init__(open, on_fault, timing)
        self._on_press = on_press

    def _serve(self, driver: Buttons, attempt: Attempt) -> Iterator[str | None]:
        while True:
            with attempt.watched():
                press = driver.poll(0.1)
            if press:
                self._on_press(press)
            yield None
