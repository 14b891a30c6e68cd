"""Opens the camera that the settings name.

with closing(open_camera(CameraSettings(source="throw.mp4"))) as camera:
    while (frame := camera.read()) is not None:
        if settled(frame.small):
            read_dice(frame.full())
"""

from pathlib import Path

from config import CameraSettings
from drivers.camera import Camera
from drivers.errors import DriverError


def open_camera(settings: CameraSettings, *, paced: bool = False) -> Camera:
    """Opens `settings.source`. A recording plays as fast as it is read, or in real time if `paced`."""
    source = settings.source
    if source == "pi":
        from drivers.pi_camera import PiCamera

        return PiCamera(settings)

    from drivers.opencv_camera import PhotoFolder, VideoFile, Webcam

    if source.isdecimal() or source.startswith(("/dev/video", "/dev/v4l/")):
        return Webcam(source, settings.size)
    path = Path(source).expanduser()
    try:
        if path.is_dir():
            return PhotoFolder(path, paced=paced)
        if path.is_file():
            return VideoFile(path, paced=paced)
    except OSError as error:
        raise DriverError(f"Cannot open {source} ({error.strerror}). Check the path.") from error
    raise DriverError(f"No camera at {source}. Give pi, a webcam's number, a video or a folder of photos.")
