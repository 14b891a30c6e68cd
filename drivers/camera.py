"""What a camera gives, whichever kind it is."""

from collections.abc import Callable
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from config import CameraSettings

Picture = NDArray[np.uint8]

SMALL_WIDTH = 320


def small_size(width: int, height: int) -> tuple[int, int]:
    """The same view as the full picture, with even sides."""
    if height > width:
        return small_size(height, width)[::-1]
    return SMALL_WIDTH, max(2, round(SMALL_WIDTH * height / width / 2) * 2)


class Frame:
    """A small grey image to watch for motion, and the full picture for whoever needs it."""

    def __init__(
        self,
        number: int,
        time: float,
        small: Picture,
        fetch: Callable[[], Picture],
        fov_deg: float | None = None,
        scale: int = 1,
        straight_down: bool = False,
    ) -> None:
        self.number = number
        """Counts from 0 each time the camera is opened."""
        self.time = time
        """Seconds: the monotonic clock for a live camera, the position for a recording."""
        self.small = small
        self.fov_deg = fov_deg
        """The horizontal angle, where the camera knows its own."""
        self.scale = scale
        """How many of a photo's own pixels across make one of the full picture's."""
        self.straight_down = straight_down
        """Only a simulated camera knows that it has no tilt to learn."""
        self._fetch = fetch
        self._full: Picture | None = None

    @classmethod
    def of(cls, picture: Picture, number: int = 0, time: float = 0.0) -> "Frame":
        return cls(number, time, shrink(picture), lambda: picture)

    def full(self) -> Picture:
        """Rows of B, G, R. First call it before the camera's next `read`; the result then stays valid."""
        if self._full is None:
            self._full = self._fetch()
        return self._full


def field_of_view(settings: CameraSettings, frame: Frame) -> float:
    """The camera's own angle, unless the owner has changed the setting."""
    changed = settings.fov_deg != CameraSettings.model_fields["fov_deg"].default
    return settings.fov_deg if changed else frame.fov_deg or settings.fov_deg


def shrink(picture: Picture) -> Picture:
    import cv2

    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    size = small_size(picture.shape[1], picture.shape[0])
    return np.asarray(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), np.uint8)


class Camera(Protocol):
    def read(self) -> Frame | None:
        """Waits for the newest frame. None means that a recording has ended."""

    def hold_exposure(self) -> None:
        """Freezes exposure and white balance, so that a hand does not change them."""

    def meter_exposure(self) -> None:
        """Lets them follow the light again."""

    def focus(self) -> float | None:
        """Focuses once, and returns the lens position. None means that there is no focus motor.

        With nothing to focus on, the lens goes back to where it was, and FocusError is raised.
        """

    def close(self) -> None: ...


class FixedCamera:
    """A base for sources with nothing to adjust."""

    def hold_exposure(self) -> None:
        pass

    def meter_exposure(self) -> None:
        pass

    def focus(self) -> float | None:
        return None

    def close(self) -> None:
        pass
