from contextlib import closing

import cv2
import numpy as np
import pytest

from config import CameraSettings
from drivers.camera_sources import open_camera
from drivers.errors import DriverError
from tests.fakes.picamera import attach_sensor
from tests.fakes.webcam import attach_webcam


@pytest.fixture
def webcam(monkeypatch, tmp_path):
    return attach_webcam(monkeypatch, tmp_path)


def opened(**settings):
    return closing(open_camera(CameraSettings(**settings)))


@pytest.mark.parametrize(("pixel_format", "padding"), [("MJPG", 0), ("BGR3", 0), ("BGR3", 64)])
def test_each_format_gives_the_picture(monkeypatch, tmp_path, pixel_format, padding):
    webcam = attach_webcam(monkeypatch, tmp_path, pixel_format, padding)
    webcam.view = np.random.default_rng(0).integers(0, 255, (48, 64, 3), np.uint8)
    with opened(source=0) as camera:
        assert np.array_equal(camera.read().full(), webcam.view)


def test_it_is_used_when_there_is_no_module_and_only_then(webcam, monkeypatch):
    sensor = attach_sensor(monkeypatch, frame_s=0)
    sensor.webcams = 1
    with opened():
        assert sensor.owner and not webcam.open
    sensor.plugged = False
    with opened():
        assert webcam.open and not sensor.owner
    sensor.plugged, sensor.owner = True, "another program"
    with pytest.raises(DriverError, match="busy"):
        opened()


def test_it_focuses_once_and_then_does_not_hunt(webcam):
    with opened(source=0) as camera:
        webcam.sharp_at = 200
        for _ in range(30):
            camera.read()
        assert webcam.controls[cv2.CAP_PROP_FOCUS] == 100
        assert camera.focus() == 0.8


@pytest.mark.parametrize(("saved", "lens"), [(0.8, 200), (4.2, 100)])
def test_a_saved_focus_is_used_unless_it_is_a_modules(webcam, saved, lens):
    with opened(source=0, lens_position=saved):
        assert (webcam.controls[cv2.CAP_PROP_AUTOFOCUS], webcam.controls[cv2.CAP_PROP_FOCUS]) == (0, lens)


def test_a_fixed_lens_has_no_position(monkeypatch, tmp_path):
    attach_webcam(monkeypatch, tmp_path, motor=False)
    with opened(source=0) as camera:
        assert camera.focus() is None


def test_pulled_out_it_is_a_fault_and_not_an_ending(webcam):
    with opened(source=0) as camera:
        webcam.plugged = False
        with pytest.raises(DriverError, match="Plug it in again"):
            camera.read()
    assert not webcam.open
