import subprocess
import sys
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from config import CameraSettings
from drivers.camera_sources import open_camera
from drivers.errors import DriverError
from drivers.opencv_camera import FRAMES_PER_PHOTO
from tests.fakes.picamera import attach_sensor

ORANGE = np.full((48, 64, 3), (10, 120, 250), np.uint8)


@pytest.fixture
def sensor(monkeypatch):
    return attach_sensor(monkeypatch, frame_s=0)


def opened(**settings):
    return closing(open_camera(CameraSettings(**settings)))


@pytest.mark.parametrize(
    ("module", "full", "small"),
    [
        ("module-2", (1232, 1640), (240, 320)),
        ("module-3", (1296, 2304), (180, 320)),
        ("mono", (800, 1280), (200, 320)),
    ],
)
def test_each_module_gives_its_whole_view_in_bgr(monkeypatch, module, full, small):
    sensor = attach_sensor(monkeypatch, module, frame_s=0)
    sensor.show(ORANGE)
    with opened() as camera:
        camera.hold_exposure()
        frame = camera.read()
        assert frame.small.shape == small and np.all(frame.small == 146)
        assert frame.full().shape == (*full, 3) and tuple(frame.full()[0, 0]) == (10, 120, 250)
    assert sensor.config["sensor"] == {"output_size": full[::-1], "bit_depth": 10}
    assert sensor.owner is None


def test_a_smaller_size_does_not_pick_a_cropping_mode(sensor):
    with opened(size=(640, 480)) as camera:
        assert camera.read().full().shape == (480, 640, 3)
    assert sensor.config["sensor"]["output_size"] == (1640, 1232)


def test_full_pictures_are_copied_only_on_demand(sensor):
    with opened() as camera:
        frames = [camera.read() for _ in range(20)]
        kept = frames[-1].full()
        camera.read()
        assert frames[-1].full() is kept
        with pytest.raises(DriverError, match="gone"):
            frames[0].full()
    assert [frame.number for frame in frames] == list(range(20))
    assert sensor.full_copies == 1


@pytest.mark.parametrize(("mains_hz", "period"), [(50, 10_000), (60, 8333), (0, None)])
def test_exposure_avoids_flicker_holds_and_meters(sensor, mains_hz, period):
    with opened(mains_hz=mains_hz) as camera:
        assert sensor.controls.get("AeFlickerPeriod") == period
        camera.hold_exposure()
        held = {"ExposureTime": 19_997, "AnalogueGain": 2.5, "ColourGains": (1.6, 1.9), "AwbEnable": False}
        assert sensor.controls.items() >= held.items()
        camera.meter_exposure()
        assert sensor.controls.items() >= {"ExposureTime": 0, "AnalogueGain": 0, "AwbEnable": True}.items()


@pytest.mark.parametrize("sweep_s", [3.7, 7.4])
def test_focus_starts_where_it_was_saved_and_stays_manual(monkeypatch, sweep_s):
    sensor = attach_sensor(monkeypatch, "module-3", frame_s=0)
    sensor.sweep_s = sweep_s
    with opened(lens_position=3) as camera:
        assert sensor.lens == 3
        assert camera.focus() == 4.2
        assert (sensor.controls["AfMode"], sensor.lens) == (0, 4.2)
        assert camera.read()


@pytest.mark.parametrize("trouble", [{"focus_locks": False}, {"sweep_s": 600}])
@pytest.mark.parametrize(("saved", "rests_at"), [(3, 3), (None, 3.7)])
def test_a_failed_focus_is_not_kept(monkeypatch, trouble, saved, rests_at):
    sensor = attach_sensor(monkeypatch, "module-3", frame_s=0)
    vars(sensor).update(trouble)
    with opened(lens_position=saved) as camera:
        assert sensor.lens == rests_at
        with pytest.raises(DriverError, match="Nothing to focus on"):
            camera.focus()
        assert (sensor.controls["AfMode"], sensor.lens) == (0, rests_at)
        assert camera.read()


@pytest.mark.parametrize("level", [0, 255])
def test_the_small_picture_has_the_full_ones_range(sensor, level):
    sensor.show(np.full((48, 64, 3), level, np.uint8))
    with opened() as camera:
        assert np.all(camera.read().small == level)


@pytest.mark.parametrize(("module", "most_mb"), [("module-2", 35), ("module-3", 51)])
def test_opening_takes_no_more_buffers_than_filming(monkeypatch, module, most_mb):
    sensor = attach_sensor(monkeypatch, module, frame_s=0)
    with opened():
        assert sensor.most_buffer_bytes < most_mb * 1e6


@pytest.mark.parametrize(("stage", "cause"), [("configurations", "raw format"), ("allocator", "dmaHeap")])
def test_a_failure_to_open_names_its_cause_and_frees_the_camera(sensor, stage, cause):
    sensor.fails_at = stage
    with pytest.raises(DriverError, match=f"does not open .*{cause}"):
        opened()
    sensor.fails_at = None
    with opened() as camera:
        assert camera.read()


def test_a_fixed_lens_has_no_position(sensor):
    with opened(lens_position=3) as camera:
        assert camera.focus() is None


def test_a_stalled_sensor_is_reported_and_can_be_closed(sensor):
    with opened() as camera:
        sensor.stalled = True
        with pytest.raises(DriverError, match="no pictures"):
            camera.read()
    assert sensor.owner is None


@pytest.mark.skipif(sys.platform != "linux", reason="counts descriptors in /proc")
@pytest.mark.parametrize(
    ("state", "message"),
    [
        ({"plugged": False}, "No camera found"),
        ({"owner": 1}, "busy"),
        ({"fails_at": "configurations"}, "not open"),
        ({"fails_at": "allocator"}, "not open"),
    ],
)
def test_retrying_leaks_no_descriptors(sensor, state, message):
    vars(sensor).update(state)
    before = len(list(Path("/proc/self/fd").iterdir()))
    for _ in range(20):
        with pytest.raises(DriverError, match=message):
            opened()
    assert len(list(Path("/proc/self/fd").iterdir())) <= before


def test_a_video_gives_numbered_frames_and_ends(tmp_path):
    path = tmp_path / "throw.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 25, (64, 48))
    for level in (0, 100, 200):
        writer.write(np.full((48, 64, 3), level, np.uint8))
    writer.release()
    with opened(source=str(path)) as camera:
        frames = list(iter(camera.read, None))
    assert [(frame.number, frame.time) for frame in frames] == [(0, 0), (1, 0.04), (2, 0.08)]
    assert [frame.full().mean() for frame in frames] == pytest.approx([0, 100, 200], abs=4)


def test_a_folder_shows_its_photos_in_counting_order(tmp_path):
    for name, level in (("roll 10.PNG", 10), ("Roll 2.png", 2)):
        Image.new("L", (64, 48), level).save(tmp_path / name)
    (tmp_path / "._roll 2.png").write_text("a Mac's note")
    (tmp_path / "notes.txt").write_text("")
    with opened(source=str(tmp_path)) as camera:
        levels = [frame.full()[0, 0, 0] for frame in iter(camera.read, None)]
    assert levels == [2] * FRAMES_PER_PHOTO + [10] * FRAMES_PER_PHOTO


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("nowhere", "No camera at"),
        ("empty", "holds no photos"),
        ("broken", "a.jpg is not a picture"),
        ("huge", "over 50 megapixels"),
        ("text.mp4", "not a video"),
        ("/dev/v4l/by-id/tableside-test", "No webcam at"),
    ],
)
def test_a_bad_source_gets_one_message(tmp_path, source, message):
    for folder in ("empty", "broken", "huge"):
        (tmp_path / folder).mkdir()
    (tmp_path / "broken/a.jpg").write_text("no picture")
    (tmp_path / "text.mp4").write_text("no video")
    if source == "huge":
        Image.new("1", (8000, 7000)).save(tmp_path / "huge/a.png")
    with pytest.raises(DriverError, match=message), opened(source=str(tmp_path / source)) as camera:
        camera.read()


def test_ffmpeg_adds_no_complaint_of_its_own(tmp_path):
    # FFmpeg reads its log level once, so this needs a process of its own.
    (tmp_path / "text.mp4").write_text("no video")
    program = (
        "import sys, pathlib, drivers.opencv_camera as cameras\n"
        "try: cameras.VideoFile(pathlib.Path('text.mp4'))\n"
        "except cameras.DriverError: sys.exit('refused')"
    )
    result = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert result.stdout + result.stderr == "refused\n"
