"""A Raspberry Pi camera module on the ribbon connector, through picamera2."""

import errno
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from config import CameraSettings
from drivers.camera import Frame, Picture, small_size
from drivers.errors import DriverError, FocusError, NoModuleError
from drivers.exposure import ExposureTrim
from drivers.pi_modules import identify

FRAME_TIMEOUT_S = 2.0
# A whole sweep takes about 110 frames.
FOCUS_TIMEOUT_S = 10.0
USUAL_DIOPTRES = 3.7
"""Sharp at 270 mm, the height that the manual gives for a Module 3."""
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
        raise NoModuleError("picamera2 does not load. On a Pi, run the installer again.") from error
    # libcamera lists USB webcams too, after the modules.
    if all("/usb" in info["Id"] for info in Picamera2.global_camera_info()):
        raise NoModuleError("No camera found. Switch off and reseat its ribbon cable, or plug in a webcam.")
    # Made in two steps, since a constructor that fails cleans nothing up.
    camera = Picamera2.__new__(Picamera2)
    try:
        camera.__init__()
    except (RuntimeError, OSError, IndexError) as error:
        _abandon(camera)
        cause: BaseException = error
        while cause.__cause__:
            cause = cause.__cause__
        if os.strerror(errno.EBUSY) in str(cause):
            raise DriverError("The camera is busy. Stop the other program that uses it.") from error
        raise DriverError(f"The camera does not open ({cause}). Run the installer again.") from error
    return camera


def _abandon(camera: Any) -> None:
    """Frees a half-made Picamera2. It may hold the camera, and holds a pipe that retries would pile up."""
    # Closing releases the camera first, and may then trip over whatever was never set up.
    with suppress(Exception):
        camera.close()
    camera.is_open = False
    with suppress(AttributeError, OSError):
        if not camera.notifymeread.closed:
            camera.notifymeread.close()
            os.close(camera.notifyme_w)


class PiCamera:
    def __init__(self, settings: CameraSettings) -> None:
        self._lock = threading.Lock()
        self._request: Any = None
        self._metadata: dict[str, Any] = {}
        self._count = 0
        self._trim = ExposureTrim()
        self._held = False
        self._lens_position = settings.lens_position
        with _failures():
            self._camera = _acquire()
            try:
                self._start(settings)
            except BaseException:
                self.close()
                raise

    def _start(self, settings: CameraSettings) -> None:
        from libcamera import ColorSpace

        # Identifying may reconfigure the camera, and configure discards controls: keep this order.
        module = identify(self._camera)
        mode = module.mode_for(settings.size[0] if settings.size else LEAST_WIDTH)
        size = settings.size or mode
        self._small_size, self._fov_deg = small_size(*size), module.fov_deg_at(size)
        self._camera.configure(
            self._camera.create_video_configuration(
                main={"size": size, "format": "RGB888"},  # libcamera's name for B, G, R bytes
                lores={"size": self._small_size, "format": "YUV420"},
                # In video's own colour spaces, grey runs only from 16 to 235.
                colour_space=ColorSpace.Sycc(),
                sensor={"output_size": mode, "bit_depth": module.bit_depth},
                buffer_count=BUFFERS,
            )
        )
        self._set(ExposureValue=self._trim.stops)
        if settings.mains_hz:
            self._set(AeFlickerMode=FLICKER_MANUAL, AeFlickerPeriod=round(500_000 / settings.mains_hz))
        self._rest_lens()
        self._camera.start()
        if settings.lens_position is None:
            with suppress(FocusError):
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
            if not self._held and self._trim.follow(small):
                self._set(ExposureValue=self._trim.stops)
        self._count += 1
        return Frame(self._count - 1, time.monotonic(), small, partial(self._full, request), self._fov_deg)

    def hold_exposure(self) -> None:
        if not self._metadata:
            self.read()
        self._held = True
        names = ("ExposureTime", "AnalogueGain", "ColourGains")
        with _failures():
            self._set(
                AwbEnable=False, **{name: self._metadata[name] for name in names if name in self._metadata}
            )

    def meter_exposure(self) -> None:
        self._held = False
        self._trim.wait()
        with _failures():
            self._set(ExposureTime=0, AnalogueGain=0, AwbEnable=True)

    def focus(self) -> float | None:
        with _failures():
            if "AfMode" not in self._camera.camera_controls:
                return None
            try:
                found = self._camera.autofocus_cycle(wait=FOCUS_TIMEOUT_S)
            except TimeoutError:
                self._camera.cancel_all_and_flush()
                found = False
            position = self._camera.capture_metadata(wait=FRAME_TIMEOUT_S).get("LensPosition")
            # A sweep over bare felt fails, and leaves the lens anywhere.
            if found and position is not None:
                self._lens_position = float(position)
            self._rest_lens()
        if not found:
            raise FocusError("Nothing to focus on. Put a die in the middle of the tray, and try again.")
        return self._lens_position

    def _rest_lens(self) -> None:
        position = USUAL_DIOPTRES if self._lens_position is None else self._lens_position
        self._set(AfMode=FOCUS_MANUAL, LensPosition=position)

    def close(self) -> None:
        with _failures():
            # A capture that timed out stays queued, and stopping would wait behind it.
            self._camera.cancel_all_and_flush()
            try:
                self._release()
            finally:
                self._camera.close()
