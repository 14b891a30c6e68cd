"""A strict picamera2, modelled on the source of 0.3.38. Where the real one would hang, this one fails.

sensor = attach_sensor(monkeypatch)
sensor.show(photo)  # B, G, R; it stays in view
sensor.play(frames)  # one for each capture; the last stays in view
"""

import os
import sys
import threading
import time
from collections import deque
from types import SimpleNamespace

import cv2
import numpy as np

COMMON_CONTROLS = {"ExposureTime", "AnalogueGain", "AeFlickerMode", "AeFlickerPeriod", "FrameDurationLimits"}
COLOUR_CONTROLS = COMMON_CONTROLS | {"AwbEnable", "ColourGains"}

# Each module's controls, and its modes as (size, the part of the sensor that it sees).
MODULES = {
    "module-2": (
        COLOUR_CONTROLS,
        [
            ((640, 480), (1000, 752, 1280, 960)),
            ((1640, 1232), (0, 0, 3280, 2464)),
            ((1920, 1080), (680, 692, 1920, 1080)),
            ((3280, 2464), (0, 0, 3280, 2464)),
        ],
    ),
    "module-3": (
        COLOUR_CONTROLS | {"AfMode", "AfTrigger", "LensPosition"},
        [
            ((1536, 864), (768, 432, 3072, 1728)),
            ((2304, 1296), (0, 0, 4608, 2592)),
            ((4608, 2592), (0, 0, 4608, 2592)),
        ],
    ),
    "mono": (COMMON_CONTROLS, [((640, 400), (0, 0, 1280, 800)), ((1280, 800), (0, 0, 1280, 800))]),
}


class Sensor:
    """The hardware, which outlives each Picamera2."""

    def __init__(self, module, frame_s):
        self.offered, self.modes = MODULES[module]
        self.frame_s = frame_s
        self.plugged = True
        self.stalled = False
        self.focus_locks = True
        self.can_stop = threading.Event()
        """Clear it to hang `close` as the kernel can."""
        self.can_stop.set()
        self.owner = None
        self.controls = {}
        self.config = None
        self.full_copies = 0
        self.pending = deque()
        self._view = np.full((48, 64, 3), 90, np.uint8)

    def show(self, picture):
        self.play([picture])

    def play(self, pictures):
        self.pending.extend(pictures)

    def expose(self):
        time.sleep(self.frame_s)
        if self.pending:
            self._view = self.pending.popleft()
        return self._view

    def metadata(self):
        values = {"ExposureTime": 19_997, "AnalogueGain": 2.5, "ColourGains": (1.6, 1.9), "LensPosition": 4.2}
        return {
            name: self.controls.get(name) or value for name, value in values.items() if name in self.offered
        }


class Request:
    def __init__(self, camera, view):
        self._camera, self._view = camera, view

    def get_metadata(self):
        return self._camera.sensor.metadata()

    def make_array(self, name):
        if self._view is None:
            raise RuntimeError(f"Stream {name!r} is not defined")
        stream = self._camera.sensor.config[name]
        width, height = stream["size"]
        smoothing = cv2.INTER_AREA if width < self._view.shape[1] else cv2.INTER_LINEAR
        picture = cv2.resize(self._view, (width, height), interpolation=smoothing)
        if stream["format"] == "YUV420":
            padded = np.full((height * 3 // 2, -(-width // 128) * 128), 128, np.uint8)
            padded[:height, :width] = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
            return padded
        self._camera.sensor.full_copies += 1
        if stream["format"] == "RGB888":
            return picture
        return cv2.cvtColor(
            picture, cv2.COLOR_BGR2RGB if stream["format"] == "BGR888" else cv2.COLOR_BGR2RGBA
        )

    def release(self):
        if self._view is None:
            raise RuntimeError("CompletedRequest: lock now has negative ref_count")
        self._view = None
        self._camera.held -= 1


class Picamera2:
    sensor = None

    @classmethod
    def global_camera_info(cls):
        return [{"Model": "fake", "Num": 0}] if cls.sensor.plugged else []

    def __init__(self, camera_num=0):
        reading, self.notifyme_w = os.pipe()
        os.close(reading)
        if not self.sensor.plugged:
            raise RuntimeError(f"No camera number {camera_num} found")
        if self.sensor.owner:
            raise RuntimeError("Camera __init__ sequence did not complete.")
        self.sensor.owner = self
        self.sensor.config = None
        self.started = False
        self.held = 0
        self._jobs = 0
        self.camera_controls = dict.fromkeys(self.sensor.offered, (0, 1, 0))

    @property
    def sensor_modes(self):
        self.configure(self.create_video_configuration())
        return [
            {"size": size, "bit_depth": depth, "crop_limits": crop}
            for depth in (8, 10)
            for size, crop in self.sensor.modes
        ]

    def create_video_configuration(self, main=None, lores=None, buffer_count=6, sensor=None):
        return {
            "main": {"format": "XBGR8888", "size": (1280, 720)} | (main or {}),
            "lores": lores and {"format": "YUV420"} | lores,
            "buffer_count": buffer_count,
            "sensor": sensor,
        }

    def configure(self, config):
        if self.started:
            raise RuntimeError("Camera must be stopped before configuring")
        main, lores = config["main"], config["lores"]
        for stream in filter(None, (main, lores)):
            if type(stream["size"]) is not tuple or any(side % 2 for side in stream["size"]):
                raise RuntimeError("size should be (width, height), both even")
        if lores and (lores["format"] != "YUV420" or np.any(np.greater(lores["size"], main["size"]))):
            raise RuntimeError("lores stream must be YUV, and may not exceed main")
        self.sensor.config, self.sensor.controls = config, {}

    def set_controls(self, controls):
        for name in controls:
            if name not in self.camera_controls:
                raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.sensor.controls |= controls

    def start(self):
        self.started = True

    def _await_frame(self, wait, comes=True):
        starved = self.held >= self.sensor.config["buffer_count"] - 1
        if (
            self.started
            and self.sensor.plugged
            and comes
            and not (self.sensor.stalled or starved or self._jobs)
        ):
            return
        assert type(wait) in (int, float), "without a time limit, this would wait for ever"
        self._jobs += 1
        raise TimeoutError

    def capture_request(self, wait=None):
        self._await_frame(wait)
        self.held += 1
        return Request(self, self.sensor.expose())

    def capture_metadata(self, wait=None):
        self._await_frame(wait)
        return self.sensor.metadata()

    def autofocus_cycle(self, wait=None):
        self.set_controls({"AfMode": 1, "AfTrigger": 0, "LensPosition": None})
        self._await_frame(wait, comes=self.sensor.focus_locks)
        return True

    def cancel_all_and_flush(self):
        self._jobs = 0

    def close(self):
        assert not self._jobs, "stopping would wait for ever behind a job that timed out"
        self.sensor.can_stop.wait()
        if self.sensor.owner is self:
            os.close(self.notifyme_w)
            self.started = False
            self.sensor.owner = None


def attach_sensor(monkeypatch, module="module-2", frame_s=1 / 30):
    sensor = Sensor(module, frame_s)
    camera_class = type("Picamera2", (Picamera2,), {"sensor": sensor})
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=camera_class))
    return sensor
