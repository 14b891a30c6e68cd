"""Notices that the whole view has moved, as when the camera's stand is knocked."""

from collections.abc import Iterable

import numpy as np

from vision.throws.evidence import Spot
from vision.throws.motion import Glimpse

_DISTINCT = 0.05
"""Against the local light."""
_LEAST_SHARE = 0.01
_STILL_THERE = 0.3


class Landmarks:
    """The edges in a still view that are not dice: the tray's rim, the table's grain, the things round it."""

    def __init__(self, view: Glimpse, dice: Iterable[Spot]) -> None:
        detail = view.edges - 1
        self._where = np.abs(detail) > _DISTINCT
        for spot in dice:
            self._where[spot.window(3)] = False
        self._light = detail[self._where] > 0

    def gone_from(self, view: Glimpse) -> bool:
        """Never on a featureless table, where only the dice can tell."""
        if self._where.mean() < _LEAST_SHARE:
            return False
        alike = (view.edges[self._where] > 1) == self._light
        return bool(2 * alike.mean() - 1 < _STILL_THERE)
