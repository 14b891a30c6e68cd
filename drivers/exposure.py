"""Keeps a camera module from over-exposing a plain tray.

libcamera raises the exposure until the brightest 2% of the picture look bright: half of full scale, on a
Module 2. On bare felt that is all of it, so the felt pales and light dice burn out. A fixed correction would
darken a scene that does have highlights, such as a combat board, so this one follows the picture's mean.
"""

import math

import numpy as np

from drivers.camera import Picture

MEAN_LIGHT = 0.12
"""As a share of full scale, before gamma. A little under libcamera's own 0.16, to spare light dice."""
FIRST_STOPS, LOWEST_STOPS = -1.0, -2.5
TOLERATED_STOPS = 0.4
SETTLING_FRAMES = 15
LINEAR = (np.arange(256) / 255) ** 2.2


class ExposureTrim:
    def __init__(self) -> None:
        self.stops = FIRST_STOPS
        self._frames = 0

    def wait(self) -> None:
        """The camera's own control needs some frames to settle after any change."""
        self._frames = 0

    def follow(self, small: Picture) -> bool:
        """Takes each frame while the exposure is automatic, and says whether `stops` has changed."""
        self._frames += 1
        if self._frames % SETTLING_FRAMES:
            return False
        error = math.log2(MEAN_LIGHT / max(float(LINEAR[small[::4, ::4]].mean()), 1e-3))
        before = self.stops
        if abs(error) > TOLERATED_STOPS:
            # Most of the way, since a camera's real gamma is steeper than LINEAR's.
            self.stops = min(0.0, max(LOWEST_STOPS, before + 0.7 * error))
        return self.stops != before
