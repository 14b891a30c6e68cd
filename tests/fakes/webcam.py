"""A USB webcam behind OpenCV, modelled on the V4L2 back end of 4.11.

webcam = attach_webcam(monkeypatch, tmp_path, pixel_format="BGR3")
"""

from types import SimpleNamespace

import cv2
import numpy as np

NAME = "usb-Acme_Table_Cam_01-video-index"
FOCUS_STEPS = 250


class Webcam:
    """The hardware, which keeps its controls from one opening to the next."""

    def __init__(self, path, pixel_format, padding, motor):
        self.path, self.pixel_format, self.padding = path, pixel_format, padding
        self.controls = {cv2.CAP_PROP_AUTO_WB: 1}
        if motor:
            self.controls |= {cv2.CAP_PROP_AUTOFOCUS: 1, cv2.CAP_PROP_FOCUS: 0}
        self.sharp_at = 100
        self.view = np.full((48, 64, 3), (10, 120, 250), np.uint8)
        self.plugged, self.open = True, False
        self.now = 0.0


class Capture:
    def __init__(self, webcam, source, backend):
        self._webcam, self._normalised = webcam, False
        self._opened = source in (0, webcam.path) and webcam.plugged and not webcam.open
        webcam.open |= self._opened

    def isOpened(self):  # noqa: N802
        return self._opened

    def release(self):
        self._webcam.open &= not self._opened
        self._opened = False

    def _scale(self, name):
        return FOCUS_STEPS if self._normalised and name == cv2.CAP_PROP_FOCUS else 1

    def set(self, name, value):
        controls = self._webcam.controls
        self._normalised |= name == cv2.CAP_PROP_MODE and bool(value)
        if name not in controls or (name == cv2.CAP_PROP_FOCUS and controls[cv2.CAP_PROP_AUTOFOCUS]):
            return False
        controls[name] = round(value * self._scale(name))
        return True

    def get(self, name):
        height, width, _ = self._webcam.view.shape
        known = self._webcam.controls | {cv2.CAP_PROP_FRAME_WIDTH: width, cv2.CAP_PROP_FRAME_HEIGHT: height}
        return known[name] / self._scale(name) if name in known else -1.0

    def read(self):
        webcam = self._webcam
        if not (self._opened and webcam.plugged):
            return False, None
        webcam.now += 1 / 30
        if webcam.controls.get(cv2.CAP_PROP_AUTOFOCUS):
            lens = webcam.controls[cv2.CAP_PROP_FOCUS]
            webcam.controls[cv2.CAP_PROP_FOCUS] += max(-5, min(5, webcam.sharp_at - lens))
        if webcam.pixel_format != "BGR3":
            return True, webcam.view.copy()
        lines = webcam.view.reshape(len(webcam.view), -1)
        return True, np.pad(lines, ((0, 0), (0, webcam.padding))).reshape(1, -1)


def attach_webcam(monkeypatch, folder, pixel_format="MJPG", padding=0, motor=True):
    names = folder / "v4l/by-id"
    names.mkdir(parents=True)
    # The second node carries metadata, and gives no pictures.
    for index in (0, 1):
        (names / f"{NAME}{index}").touch()
    webcam = Webcam(str(names / f"{NAME}0"), pixel_format, padding, motor)
    monkeypatch.setattr("drivers.camera_sources.WEBCAM_NAMES", names)
    monkeypatch.setattr("drivers.opencv_camera.time", SimpleNamespace(monotonic=lambda: webcam.now))
    monkeypatch.setattr(cv2, "VideoCapture", lambda *source: Capture(webcam, *source))
    return webcam
