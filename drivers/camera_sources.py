"""Opens the camera that the settings name.

with closing(open_camera(CameraSettings(source="throw.mp4"))) as camera:
    while (frame := camera.read()) is not None:
        if settled(frame.small):
            read_dice(frame.full())
"""

from pathlib import Path

from config import CameraSettings
from drivers.camera import Camera
from drivers.errors import DriverError, NoModuleError

WEBCAM_NAMES = Path("/dev/v4l/by-id")


def usb_webcams() -> list[str]:
    """By names that outlast a restart. A number would not do: on a Pi, most belong to its own video chips."""
    return sorted(map(str, WEBCAM_NAMES.glob("usb-*-video-index0")))


def open_camera(settings: CameraSettings, *, paced: bool = False) -> Camera:
    """Opens `settings.source`. For "pi" with no module there, that is the first USB webcam.

    A recording plays as fast as it is read, or in real time if `paced`.
    """
    source = settings.source
    if source == "pi":
        from drivers.pi_camera import PiCamera

        try:
            return PiCamera(settings)
        except NoModuleError:
            if not (source := next(iter(usb_webcams()), "")):
                raise

    from drivers.opencv_camera import PhotoFolder, VideoFile, Webcam

    if source.isdecimal() or source.startswith(("/dev/video", "/dev/v4l/", str(WEBCAM_NAMES))):
        return Webcam(source, settings.size, settings.lens_position)
    path = Path(source).expanduser()
    try:
        if path.is_dir():
            return PhotoFolder(path, paced=paced)
        if path.is_file():
            return VideoFile(path, paced=paced)
    except OSError as error:
        raise DriverError(f"Cannot open {source} ({error.strerror}). Check the path.") from error
    raise DriverError(f"No camera at {source}. Give pi, a webcam's number, a video or a folder of photos.")
