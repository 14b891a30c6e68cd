"""Watches the small grey stream. This is all that runs while the table is idle."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.readings import Picture
from vision.throws import arms
from vision.throws.arms import Mask

Scene = Literal["still", "moving", "dark"]
Outline = Sequence[tuple[float, float]]

REST_FRAMES = 4
"""Unchanged frames, after the one in which the dice stop, that make a rest."""
REST_FRAMES_BESIDE_ARM = 7
_LONGER_SIDE = 160
_REMEMBERED_FRAMES = 300
_DARK = 30
_LEAST_CHANGE = 8.0
_SHIMMER = 0.15
_LEAST_PIXELS = 3
_LOCAL_LIGHT = (9, 9)


@dataclass(frozen=True, eq=False)
class Glimpse:
    grey: Picture
    arms: Mask | None = None
    dark: bool = False

    @property
    def edges(self) -> NDArray[np.float32]:
        return _split(self.grey)[0]


def _split(grey: Picture) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Detail and local light. Exposure, flicker and soft shadows change only the second."""
    levels = grey + np.float32(8)
    light = np.asarray(cv2.blur(levels, _LOCAL_LIGHT), np.float32)
    return levels / light, light


class Motion:
    def __init__(self, shape: tuple[int, ...], tray: Outline | None) -> None:
        self.shape = shape
        # Shrinking by a whole number is several times quicker.
        step = max(1, round(max(shape) / _LONGER_SIDE))
        self.size = (max(1, shape[1] // step), max(1, shape[0] // step))
        self.tray = np.ones(self.size[::-1], np.uint8)
        if tray:
            self.tray[:] = 0
            cv2.fillPoly(self.tray, [np.rint(np.array(tray) * self.size).astype(np.int32)], (1,))
        self.history: deque[Glimpse] = deque(maxlen=_REMEMBERED_FRAMES)
        """Frames in which something changed, and the first few of each rest."""
        self.scene: Scene = "moving"
        self.still_for = 0
        self.calm_for = 0
        """Frames in which only an arm has moved."""
        self.background: Picture | None = None
        self._anchor: NDArray[np.float32] | None = None
        self._calm_anchor: NDArray[np.float32] | None = None
        self._calm_arms = np.zeros_like(self.tray)

    def feed(self, small: Picture) -> None:
        grey = np.asarray(cv2.resize(small, self.size, interpolation=cv2.INTER_AREA), np.uint8)
        detail, light = _split(grey)
        if cv2.minMaxLoc(cv2.blur(grey, (3, 3)), self.tray)[1] < _DARK:
            if self.scene != "dark":
                self.history.append(Glimpse(grey, dark=True))
            self.scene, self.still_for, self.calm_for, self._anchor = "dark", 0, 0, None
            return
        # Comparing with the rest's first frame, not the last one, catches a die that creeps.
        if self._anchor is not None and not self._differs(detail, self._anchor, light, self.tray):
            self.still_for += 1
            self.calm_for += 1
            if self.still_for <= REST_FRAMES:
                self.history.append(Glimpse(grey, self.history[-1].arms))
            if self.still_for >= REST_FRAMES:
                self.scene = "still"
            return
        self.scene, self.still_for = "moving", 0
        seen = None if self.background is None else arms.passing(grey, self.background)
        self.history.append(Glimpse(grey, seen if seen is not None and seen.any() else None))
        self._count_calm(detail, light)
        self._anchor = detail

    def _count_calm(self, detail: NDArray[np.float32], light: NDArray[np.float32]) -> None:
        seen = self.history[-1].arms
        near_arms = (
            np.zeros_like(self.tray) if seen is None else cv2.dilate(seen.view(np.uint8), np.ones((13, 13)))
        )
        self._calm_arms |= near_arms
        open_tray = np.asarray(self.tray & ~self._calm_arms, np.uint8)
        if (
            self._calm_anchor is not None
            and self._anchor is not None
            and 2 * cv2.countNonZero(open_tray) > cv2.countNonZero(self.tray)
            and not self._differs(detail, self._calm_anchor, light, open_tray)
        ):
            self.calm_for += 1
        else:
            self.calm_for, self._calm_anchor, self._calm_arms = 0, detail, np.asarray(near_arms, np.uint8)

    @property
    def restless(self) -> Mask:
        """Where arms have been while the rest of the tray was calm."""
        return self._calm_arms > 0

    @staticmethod
    def _differs(
        detail: NDArray[np.float32], before: NDArray[np.float32], light: NDArray[np.float32], where: Picture
    ) -> bool:
        change = cv2.blur(cv2.absdiff(detail, before) * light, (3, 3))
        if cv2.minMaxLoc(change, where)[1] <= _LEAST_CHANGE:
            return False
        # Most of the picture never moves, so its middling change is the sensor's noise.
        noise = float(np.median(change[::4, ::4]))
        # Sharp edges shimmer with compression, and with the slightest tremor of the camera.
        shimmer = _SHIMMER * cv2.blur(abs(before - 1) * light, (3, 3))
        return int(((change - shimmer > max(_LEAST_CHANGE, 4 * noise)) & where).sum()) >= _LEAST_PIXELS

    def keep_background(self, grey: Picture, hidden: Mask | None = None) -> None:
        if self.background is not None and hidden is not None:
            grey = arms.without(grey, hidden, self.background)
        self.background = grey

    def forget_history(self) -> None:
        while len(self.history) > 1:
            self.history.popleft()
