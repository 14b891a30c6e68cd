"""Cameras through OpenCV: a USB webcam, a video file, or a folder of photos."""

import os
import re
import sys
import threading
import time
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from drivers.camera import FixedCamera, Frame, Picture
from drivers.errors import DriverError

MAX_PIXELS = 50_000_000
MOST_AT_FULL_SIZE = 16_000_000
"""A larger photo is halved, since a Pi has no memory for it."""
PHOTO_SUFFIXES = {".bmp", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
DEFAULT_FPS = 30.0
FRAMES_PER_PHOTO = 45
WEBCAM_SIZE = (1920, 1080)
WEBCAM_FOCUS_S = 3.0
FRAME_SIDES = (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT)


def _check_size(name: str, width: float, height: float) -> None:
    if width * height > MAX_PIXELS:
        raise DriverError(f"{name} is over {MAX_PIXELS // 1_000_000} megapixels. Use a smaller copy.")


class _Playback:
    """Numbers a recording's frames, and holds them to its rate if asked."""

    def __init__(self, fps: float, paced: bool) -> None:
        self._fps = fps if 1 <= fps <= 1000 else DEFAULT_FPS
        self._paced = paced
        self._due = 0.0
        self.count = 0

    def next(self) -> tuple[int, float]:
        if self._paced:
            time.sleep(max(0.0, self._due - time.monotonic()))
            self._due = time.monotonic() + 1 / self._fps
        self.count += 1
        return self.count - 1, (self.count - 1) / self._fps


class _Capture(FixedCamera):
    def __init__(self, *source: int | str) -> None:
        # OpenCV and FFmpeg would print their own accounts of a failure beside ours.
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
        level = cv2.getLogLevel()
        cv2.setLogLevel(0)
        try:
            self._capture = cv2.VideoCapture(*source)
        finally:
            cv2.setLogLevel(level)
        # Releasing a capture while another thread reads it crashes the process.
        self._lock = threading.Lock()

    def _next_picture(self) -> Picture | None:
        with self._lock:
            found, picture = self._capture.read()
        return np.asarray(picture, np.uint8) if found else None

    def close(self) -> None:
        with self._lock:
            self._capture.release()


class Webcam(_Capture):
    def __init__(self, source: str, size: tuple[int, int] | None = None, focus: float | None = None) -> None:
        """`focus` is a share of the lens's travel, from 0 to 1."""
        backend = cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY
        super().__init__(min(int(source[:9]), 99) if source.isdecimal() else source, backend)
        if not self._capture.isOpened():
            raise DriverError(f"No webcam at {source}. Plug it in, or try another number.")
        width, height = size or WEBCAM_SIZE
        # Uncompressed, USB 2 carries only a few large frames a second.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)
        # A webcam keeps its controls from whoever used it last.
        self.meter_exposure()
        self._count = 0
        # This makes OpenCV give the focus from 0 to 1, whatever the webcam's own scale.
        self._capture.set(cv2.CAP_PROP_MODE, 1)
        try:
            if focus is not None and focus <= 1:
                self._fix_lens(focus)
            else:
                self.focus()
        except BaseException:
            self.close()
            raise

    def _picture(self) -> Picture:
        picture = self._next_picture()
        if picture is None:
            raise DriverError("The webcam sends no pictures. Plug it in again.")
        if picture.ndim == 3:
            return picture
        # OpenCV 4.11 hands over a BGR24 frame as one row of bytes, in which each line may be padded.
        width, height = (int(self._capture.get(side)) for side in FRAME_SIDES)
        if not height or picture.size % height or picture.size < 3 * width * height:
            raise DriverError("The webcam's pictures cannot be read. Try another camera.size.")
        return picture.reshape(height, -1)[:, : 3 * width].reshape(height, width, 3)

    def read(self) -> Frame:
        picture = self._picture()
        self._count += 1
        return Frame.of(picture, self._count - 1, time.monotonic())

    def focus(self) -> float | None:
        """Left on, autofocus would hunt after every hand and die."""
        if not self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1):
            return None
        self._picture()
        settled_at = time.monotonic() + WEBCAM_FOCUS_S
        while time.monotonic() < settled_at:
            self._picture()
        position = self._capture.get(cv2.CAP_PROP_FOCUS)
        self._fix_lens(position)
        return position if position >= 0 else None

    def _fix_lens(self, position: float) -> None:
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)
        if position >= 0:
            self._capture.set(cv2.CAP_PROP_FOCUS, position)

    def hold_exposure(self) -> None:
        # Many webcams jump to a stale value in manual exposure, so only the colours are held.
        self._capture.set(cv2.CAP_PROP_AUTO_WB, 0)

    def meter_exposure(self) -> None:
        self._capture.set(cv2.CAP_PROP_AUTO_WB, 1)


class VideoFile(_Capture):
    def __init__(self, path: Path, *, paced: bool = False) -> None:
        # OpenCV could take the file's own name for a URL, and crashes on one that is not UTF-8.
        with path.open("rb") as file:
            super().__init__(f"/dev/fd/{file.fileno()}", cv2.CAP_FFMPEG)
        self._unreadable = f"{path.name} is not a video that can be read. Use an MP4 or AVI file."
        if not self._capture.isOpened():
            raise DriverError(self._unreadable)
        size = self._capture.get(cv2.CAP_PROP_FRAME_WIDTH), self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        _check_size(path.name, *size)
        self._playback = _Playback(self._capture.get(cv2.CAP_PROP_FPS), paced)

    def read(self) -> Frame | None:
        picture = self._next_picture()
        if picture is not None:
            return Frame.of(picture, *self._playback.next())
        if not self._playback.count:
            raise DriverError(self._unreadable)
        return None


def _in_counting_order(path: Path) -> list[str]:
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", path.name.lower())]


def _load_photo(path: Path) -> Frame:
    unreadable = f"{path.name} is not a picture that can be read. Remove it or save it as JPEG."
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as header:
            _check_size(path.name, *header.size)
            halved = header.width * header.height > MOST_AT_FULL_SIZE
        encoded = np.fromfile(path, np.uint8)
    except Image.DecompressionBombError:
        _check_size(path.name, MAX_PIXELS, 2)
    except OSError as error:
        raise DriverError(unreadable) from error
    picture = cv2.imdecode(encoded, cv2.IMREAD_REDUCED_COLOR_2 if halved else cv2.IMREAD_COLOR)
    if picture is None:
        raise DriverError(unreadable)
    frame = Frame.of(np.asarray(picture, np.uint8))
    frame.scale = 2 if halved else 1
    return frame


class PhotoFolder(FixedCamera):
    """Shows each photo, in the order of their names, for long enough to count as dice at rest."""

    def __init__(
        self, folder: Path, *, paced: bool = False, frames_per_photo: int = FRAMES_PER_PHOTO
    ) -> None:
        visible = (path for path in folder.iterdir() if not path.name.startswith("."))
        self._paths = sorted(
            (p for p in visible if p.suffix.lower() in PHOTO_SUFFIXES), key=_in_counting_order
        )
        if not self._paths:
            raise DriverError(f"{folder} holds no photos. Put JPEG or PNG files in it.")
        self._frames_per_photo = frames_per_photo
        self._playback = _Playback(DEFAULT_FPS, paced)
        self._photo: Frame | None = None

    def read(self) -> Frame | None:
        index, repeat = divmod(self._playback.count, self._frames_per_photo)
        if index == len(self._paths):
            return None
        if self._photo is None or repeat == 0:
            self._photo = _load_photo(self._paths[index])
        return Frame(*self._playback.next(), self._photo.small, self._photo.full, scale=self._photo.scale)
