"""The camera's thread."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future

from device.parts.supervisor import DEFAULT_TIMING, Attempt, OnFault, Part, Timing
from drivers.camera import Camera, Frame
from drivers.errors import FocusError


class CameraPart(Part[Camera]):
    """Calls `on_frame` on its own thread. Frames that pass while it runs are skipped."""

    name = "camera"

    def __init__(
        self,
        open: Callable[[], Camera],
        on_frame: Callable[[Frame], None],
        on_fault: OnFault,
        *,
        timing: Timing = DEFAULT_TIMING,
    ) -> None:
        super().__init__(open, on_fault, timing)
        self._on_frame = on_frame
        self._hold = False
        self._focus_requests: deque[Future[float | None]] = deque(maxlen=1)

    def hold_exposure(self) -> None:
        """Holds from the next frame on. A camera that is opened again meters first."""
        self._hold = True

    def meter_exposure(self) -> None:
        self._hold = False

    def focus(self) -> Future[float | None]:
        """Gives the lens position, None from a camera without a focus motor, or a FocusError."""
        self._focus_requests.append(focused := Future[float | None]())
        return focused

    def _serve(self, driver: Camera, attempt: Attempt) -> Iterator[str | None]:
        held = self._hold = False
        while True:
            if held != self._hold:
                held = not held
                with attempt.watched():
                    driver.hold_exposure() if held else driver.meter_exposure()
            if self._focus_requests:
                focused = self._focus_requests.pop()
                try:
                    with attempt.watched(self._timing.open_s):
                        position = driver.focus()
                    focused.set_result(position)
                except FocusError as error:
                    focused.set_exception(error)
            with attempt.watched():
                frame = driver.read()
            if frame is None:
                # Playing it again would count its throws twice.
                yield "The recording has ended."
                attempt.over.wait()
                return
            self._on_frame(frame)
            yield None
