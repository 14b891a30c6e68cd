"""The camera's drivers on their fakes, as the menus and the readers meet them."""

from concurrent.futures import Future
from contextlib import closing

import numpy as np
import pytest

from config import CameraSettings, load_settings
from device.camera.observations import Thrown
from device.camera.quality import judge
from device.camera.watcher import CameraWatcher
from device.simulator import SimulatedTable
from device.store.home import Home
from drivers.camera_sources import open_camera
from drivers.errors import FocusError
from tests.fakes.picamera import attach_sensor
from tests.fakes.webcam import attach_webcam

FELTS = {"green": (50, 110, 40), "red": (35, 30, 130), "blue": (140, 70, 40), "black": (35, 35, 35)}


def metered(sensor, scene):
    sensor.meters = True
    sensor.show(scene)
    with closing(open_camera(CameraSettings(size=(426, 320)))) as camera:
        for _ in range(90):
            frame = camera.read()
        return frame.full()


@pytest.mark.parametrize("module", ["module-2", "module-3"])
@pytest.mark.parametrize("felt", FELTS)
def test_a_plain_tray_is_not_washed_out(monkeypatch, module, felt):
    picture = metered(
        attach_sensor(monkeypatch, module, frame_s=0), np.full((48, 64, 3), FELTS[felt], np.uint8)
    )
    assert judge(picture).trouble is None
    assert 70 < picture.mean() < 135


def test_a_scene_with_highlights_is_not_darkened(monkeypatch):
    board = np.full((48, 64, 3), 70, np.uint8)
    board[:, :12] = 200
    assert metered(attach_sensor(monkeypatch, frame_s=0), board).max() > 160


def test_a_throw_is_read_once_while_the_exposure_follows_it(monkeypatch, home):
    sensor, table = attach_sensor(monkeypatch, frame_s=0), SimulatedTable(size=(820, 616), seed=1)
    sensor.meters, seen = True, []
    settings = CameraSettings(size=(820, 616), fov_deg=table.fov_deg)
    watcher = CameraWatcher(Home(home), settings, lambda watch, observation: seen.append(observation))
    table.wait(2)
    table.throw("d20", [17])
    table.wait(2)
    with closing(open_camera(settings)) as camera:
        for frame in table.frames():
            sensor.show(frame.full())
            watcher.see(camera.read())
            camera.hold_exposure() if watcher.moving else camera.meter_exposure()
    assert [die.reading.value for one in seen if isinstance(one, Thrown) for die in one.dice] == [17]


@pytest.mark.parametrize(
    ("module", "settings", "angle"),
    [
        ("module-2", {}, 62.2),
        ("module-3", {}, 66),
        ("module-3-wide", {}, 102),
        ("module-3", {"size": (640, 480)}, 51.9),
        ("module-3", {"fov_deg": 70}, 70),
        ("mono", {}, 62.2),
    ],
)
def test_the_readers_get_the_modules_own_angle(monkeypatch, home, module, settings, angle):
    attach_sensor(monkeypatch, module, frame_s=0)
    watcher = CameraWatcher(Home(home), CameraSettings(**settings), lambda *_: None)
    with closing(open_camera(watcher.settings)) as camera:
        watcher.see(camera.read())
    assert watcher.fov_deg == angle


def test_a_failed_focus_is_told_and_not_saved(rig):
    (failed := Future()).set_exception(FocusError("Nothing to focus on."))
    rig.appliance.camera.focus = lambda: failed
    rig.pick("Settings", "Set up the camera")
    rig.press("up")
    assert "Nothing to focus on" in str(rig.screen)
    assert load_settings(rig.home.settings).camera.lens_position is None


def test_a_webcam_is_chosen_with_the_buttons(make_rig, monkeypatch, tmp_path):
    webcam, rig = attach_webcam(monkeypatch, tmp_path), make_rig(camera=False)
    rig.home.settings.write_text("setup_done = true\ncamera.lens_position = 4.2\n")
    rig.pick("Settings", "Choose the camera")
    assert [item.hint for item in rig.widget.items[1:]] == ["Acme Table Cam 01"]
    rig.pick("USB webcam")
    assert load_settings(rig.home.settings).camera == CameraSettings(source=webcam.path)
