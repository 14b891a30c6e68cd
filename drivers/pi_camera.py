"""A Raspberry Pi camera module on the ribbon connector, through picamera2."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from config import CameraSettings
from drivers.camera import Frame, Picture, small_size
from drivers.errors import DriverError

FRAME_TIMEOUT_S = 2.0
FOCUS_TIMEOUT_S = 4.0
LEAST_WIDTH = 1200
# One is held for Frame.full, one waits as the newest, and the sensor fills the others.
BUFFERS = 4
# libcamera's AfModeEnum.Manual and AeFlickerModeEnum.Manual.
FOCUS_MANUAL = 0
FLICKER_MANUAL = 1


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise DriverError("The camera sends no pictures. Switch off and reseat its cable.") from error
    except (RuntimeError, OSError) as error:
        raise DriverError(f"The camera failed ({error}). Check its cable and camera.size.") from error


def _acquire() -> Any:
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError) as error:  # ValueError: built for another numpy
        raise DriverError("picamera2 does not load. On a Pi, run the installer again.") from error
    if not Picamera2.global_camera_info():
        raise DriverError("No camera found. Switch off and reseat its ribbon cable.")
    # A constructor that fails leaks a pipe. Retried for an evening, that would use up our descriptors.
    camera = Picamera2.__new__(Picamera2)
    try:
        camera.__init__()
    except (RuntimeError, IndexError) as error:
        with suppress(AttributeError, OSError):
            os.close(camera.notifyme_w)
        raise DriverError("The camera is busy. Stop the other program that uses it.") from error
    return camera


def _whole_view_mode(modes: list[dict[str, Any]], least_width: int) -> dict[str, Any]:
    """The smallest sensor mode that is wide enough and does not crop the view."""
    raw = [mode for mode in modes if "crop_limits" in mode]
    if not raw:
        raise DriverError("This is a USB camera. Set camera.source to its number, such as 0.")

    def view(mode: dict[str, Any]) -> int:
        return int(mode["crop_limits"][2] * mode["crop_limits"][3])

    widest = max(map(view, raw))
    whole = sorted((m for m in raw if view(m) >= 0.95 * widest), key=lambda m: (m["size"], -m["bit_depth"]))
    return next((mode for mode in whole if mode["size"][0] >= least_width), whole[-1])


class PiCamera:
    def __init__(self, settings: CameraSettings) -> None:
        self._lock = threading.Lock()
        self._request: Any = None
        self._metadata: dict[str, Any] = {}
        self._count = 0
        with _failures():
            self._camera = _acquire()
            try:
                self._start(settings)
            except BaseException:
                self.close()
                raise

    def _start(self, settings: CameraSettings) -> None:
        # Reading sensor_modes reconfigures the camera, and configure discards controls: keep this order.
        mode = _whole_view_mode(self._camera.sensor_modes, settings.size[0] if settings.size else LEAST_WIDTH)
        size = settings.size or mode["size"]
        self._small_size = small_size(*size)
        self._camera.configure(
            self._camera.create_video_configuration(
                main={"size": size, "format": "RGB888"},  # libcamera's name for B, G, R bytes
                lores={"size": self._small_size, "format": "YUV420"},
                sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
                buffer_count=BUFFERS,
            )
        )
        if settings.mains_hz:
            self._set(AeFlickerMode=FLICKER_MANUAL, AeFlickerPeriod=round(500_000 / settings.mains_hz))
        if settings.lens_position is not None:
            self._set(AfMode=FOCUS_MANUAL, LensPosition=settings.lens_position)
        self._camera.start()
        if settings.lens_position is None:
            self.focus()

    def _set(self, **controls: Any) -> None:
        """Sets those that this camera has: picamera2 refuses the others."""
        offered = self._camera.camera_controls
        self._camera.set_controls({name: value for name, value in controls.items() if name in offered})

    def _release(self) -> None:
        with self._lock:
            request, self._request = self._request, None
            if request is not None:
                request.release()

    def _full(self, request: Any) -> Picture:
        with self._lock, _failures():
            if request is not self._request:
                raise DriverError("That picture is gone. Ask for it before reading the next frame.")
            picture: Picture = request.make_array("main")
            return picture

    def read(self) -> Frame:
        with _failures():
            self._release()
            # After a sensor timeout, a capture without a time limit would wait for ever.
            request = self._request = self._camera.capture_request(wait=FRAME_TIMEOUT_S)
            self._metadata = request.get_metadata()
            width, height = self._small_size
            small = request.make_array("lores")[:height, :width].copy()
        self._count += 1
        return Frame(self._count - 1, time.monotonic(), small, partial(self._full, request))

    def hold_exposure(self) -> None:
        if not self._metadata:
            self.read()
        names = ("ExposureTime", "AnalogueGain", "ColourGains")
        with _failures():
            self._set(
                AwbEnable=False, **{name: self._metadata[name] for name in names if name in self._metadata}
            )

    def meter_exposure(self) -> None:
        with _failures():
            self._set(ExposureTime=0, AnalogueGain=0, AwbEnable=True)

    def focus(self) -> float | None:
        with _failures():
            if "AfMode" not in self._camera.camera_controls:
                return None
            try:
                # Bare felt gives no lock. The lens then rests where it is, and frames still come.
                self._camera.autofocus_cycle(wait=FOCUS_TIMEOUT_S)
            except TimeoutError:
                self._camera.cancel_all_and_flush()
            position = self._camera.capture_metadata(wait=FRAME_TIMEOUT_S).get("LensPosition")
            if position is None:
                return None
            self._set(AfMode=FOCUS_MANUAL, LensPosition=position)
            return float(position)

    def close(self) -> None:
        with _failures():
            # A capture that timed out stays queued, and stopping would wait behind it.
            self._camera.cancel_all_and_flush()
            try:
                self._release()
            finally:
                self._camera.close()
