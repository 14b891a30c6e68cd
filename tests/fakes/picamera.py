"""A strict picamera2, modelled on the source of 0.3.38. Where the real one would hang, this one fails.

sensor = attach_sensor(monkeypatch)
sensor.show(photo)  # B, G, R; it stays in view
sensor.play(frames)  # one for each capture; the last stays in view
"""

import math
import os
import sys
import threading
import time
from collections import deque
from types import SimpleNamespace

import cv2
import numpy as np

COMMON_CONTROLS = {"ExposureTime", "AnalogueGain", "ExposureValue", "AeFlickerMode", "AeFlickerPeriod"}
COLOUR_CONTROLS = COMMON_CONTROLS | {"AwbEnable", "ColourGains"}
FOCUS_CONTROLS = COLOUR_CONTROLS | {"AfMode", "AfTrigger", "LensPosition"}
IMX219_MODES = [
    ((640, 480), (1000, 752, 1280, 960)),
    ((1640, 1232), (0, 0, 3280, 2464)),
    ((1920, 1080), (680, 692, 1920, 1080)),
    ((3280, 2464), (0, 0, 3280, 2464)),
]
IMX708_MODES = [
    ((1536, 864), (768, 432, 3072, 1728)),
    ((2304, 1296), (0, 0, 4608, 2592)),
    ((4608, 2592), (0, 0, 4608, 2592)),
]
OV9281_MODES = [((640, 400), (0, 0, 1280, 800)), ((1280, 800), (0, 0, 1280, 800))]

# Each module's model, its controls, its modes as (size, the part of the sensor that it sees), and the least
# that its tuning file in libcamera 0.4 allows for the brightest 2% of the picture.
MODULES = {
    "module-2": ("imx219", COLOUR_CONTROLS, IMX219_MODES, 0.5),
    "module-3": ("imx708", FOCUS_CONTROLS, IMX708_MODES, 0.2),
    "module-3-wide": ("imx708_wide_noir", FOCUS_CONTROLS, IMX708_MODES, 0.2),
    "mono": ("ov9281", COMMON_CONTROLS, OV9281_MODES, 0.4),
}
MEAN_TARGET = 0.16
# Some points of the tuning files' gamma curve: light, and the level that it comes out at.
GAMMA = np.array([0, 1024, 2048, 4096, 8192, 16384, 24576, 32768, 49152, 65535]) / 65535
GAMMA_LEVELS = np.array([0, 5040, 9338, 15312, 25744, 40642, 49621, 54876, 61183, 65535]) / 257
LIGHT = np.interp(np.arange(256), GAMMA_LEVELS, GAMMA)
SWEEP_S = 3.7


class Sensor:
    """The hardware, which outlives each Picamera2."""

    def __init__(self, module, frame_s):
        self.model, self.offered, self.modes, self.highlight_target = MODULES[module]
        self.frame_s = frame_s
        self.plugged = True
        self.stalled = False
        self.webcams = 0
        """USB ones, which libcamera lists too."""
        self.fails_at = None
        """Where the constructor fails, once it has the camera: "configurations" or "allocator"."""
        self.focus_locks = True
        self.sweep_s = SWEEP_S
        self.meters = False
        """Whether pictures pass through a model of auto-exposure, or come out as they are shown."""
        self.can_stop = threading.Event()
        """Clear it to hang `close` as the kernel can."""
        self.can_stop.set()
        self.owner = None
        self.controls = {}
        self.config = None
        self.lens = 1.0
        self.most_buffer_bytes = 0
        self.full_copies = 0
        self.pending = deque()
        self._view = np.full((48, 64, 3), 90, np.uint8)
        self._gain = None

    def show(self, picture):
        self.play([picture])

    def play(self, pictures):
        self.pending.extend(pictures)

    def expose(self):
        time.sleep(self.frame_s)
        if self.pending:
            self._view = self.pending.popleft()
        return self._metered(self._view) if self.meters else self._view

    def _metered(self, view):
        """As libcamera's AgcChannel::computeGain, less its weighting of the picture's middle."""
        light = np.sort(LIGHT[view[::4, ::4]] @ (0.114, 0.587, 0.299), axis=None)
        highlights = light[-max(1, len(light) // 50) :].mean()
        wanted = max(MEAN_TARGET / light.mean(), self.highlight_target / highlights)
        wanted *= 2 ** self.controls.get("ExposureValue", 0)
        if self._gain is None:
            self._gain = wanted
        elif not self.controls.get("ExposureTime"):
            self._gain += 0.2 * (wanted - self._gain)
        return cv2.LUT(view, np.interp(LIGHT * self._gain, GAMMA, GAMMA_LEVELS).round().astype(np.uint8))

    def metadata(self):
        values = {"ExposureTime": 19_997, "AnalogueGain": 2.5, "ColourGains": (1.6, 1.9)}
        values = {name: self.controls.get(name) or value for name, value in values.items()}
        return {
            name: value
            for name, value in (values | {"LensPosition": self.lens}).items()
            if name in self.offered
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
            grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
            full_range = self._camera.sensor.config["colour_space"] == "Sycc"
            padded[:height, :width] = grey if full_range else 16 + grey * (219 / 255)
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
        modules = [
            {"Model": cls.sensor.model, "Id": "/base/soc/i2c0mux/i2c@1/sensor@10"}
        ] * cls.sensor.plugged
        return modules + [{"Model": "Table Cam", "Id": "/base/scb/pcie/usb@0,0-1.1:1.0"}] * cls.sensor.webcams

    def __init__(self, camera_num=0):
        reading, self.notifyme_w = os.pipe()
        self.notifymeread = os.fdopen(reading, "rb")
        self.is_open = self._registered = self.started = False
        self.held = self._jobs = 0
        if not self.sensor.plugged:
            raise RuntimeError(f"No camera number {camera_num} found")
        incomplete = RuntimeError("Camera __init__ sequence did not complete.")
        if self.sensor.owner:
            raise incomplete from RuntimeError("Failed to acquire camera: Device or resource busy")
        self.sensor.owner, self.is_open = self, True
        if self.sensor.fails_at == "configurations":
            raise incomplete from ValueError("Unrecognised raw format")
        self._registered = True
        if self.sensor.fails_at == "allocator":
            raise RuntimeError("Could not open any dmaHeap device")
        self.sensor.config = None
        self.camera_controls = dict.fromkeys(self.sensor.offered, (0, 1, 0))
        self.camera_properties = {"Model": self.sensor.model}

    @property
    def sensor_modes(self):
        for size, _ in self.sensor.modes:
            self.configure(self.create_video_configuration(buffer_count=4, sensor={"output_size": size}))
        return [
            {"size": size, "bit_depth": depth, "crop_limits": crop}
            for depth in (8, 10)
            for size, crop in self.sensor.modes
        ]

    def create_video_configuration(
        self, main=None, lores=None, colour_space=None, buffer_count=6, sensor=None
    ):
        return {
            "main": {"format": "XBGR8888", "size": (1280, 720)} | (main or {}),
            "lores": lores and {"format": "YUV420"} | lores,
            "colour_space": colour_space or "Rec709",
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
        # A raw stream of ten bits a pixel comes with every configuration.
        each = 3 * math.prod(main["size"]) + 1.25 * math.prod(config["sensor"]["output_size"])
        self.sensor.most_buffer_bytes = max(self.sensor.most_buffer_bytes, each * config["buffer_count"])

    def set_controls(self, controls):
        for name in controls:
            if name not in self.camera_controls:
                raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.sensor.controls |= controls
        if self.sensor.controls.get("AfMode") == 0:
            self.sensor.lens = controls.get("LensPosition", self.sensor.lens)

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
        """A sweep that finds nothing still ends, with the lens wherever the noise was highest."""
        self.set_controls({"AfMode": 1, "AfTrigger": 0})
        self.sensor.lens = 11.3
        self._await_frame(wait, comes=wait is not None and wait > self.sensor.sweep_s)
        if self.sensor.focus_locks:
            self.sensor.lens = 4.2
        return self.sensor.focus_locks

    def cancel_all_and_flush(self):
        self._jobs = 0

    def close(self):
        assert not self._jobs, "stopping would wait for ever behind a job that timed out"
        self.sensor.can_stop.wait()
        if not self.is_open:
            return
        self.started, self.sensor.owner = False, None
        if not self._registered:
            raise KeyError(0)
        self.is_open = False
        self.notifymeread.close()
        os.close(self.notifyme_w)


def attach_sensor(monkeypatch, module="module-2", frame_s=1 / 30):
    sensor = Sensor(module, frame_s)
    camera_class = type("Picamera2", (Picamera2,), {"sensor": sensor})
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=camera_class))
    monkeypatch.setitem(
        sys.modules, "libcamera", SimpleNamespace(ColorSpace=SimpleNamespace(Sycc=lambda: "Sycc"))
    )
    return sensor
