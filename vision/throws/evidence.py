"""Looks back over the last frames to learn how a die left its place, or came to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.readings import Picture
from vision.throws.motion import Glimpse

_IN_PLACE = 0.9
_SOME_DIE = 0.55
"""Correlations with a die's own look."""
_ARM_EDGE = 0.12


@dataclass(frozen=True, eq=False)
class Spot:
    """A die as the small stream shows it."""

    x: float
    y: float
    diameter: float
    grey: Picture
    """The frame in which it lay there."""

    def window(self, diameters: float) -> tuple[slice, slice]:
        reach = max(diameters * self.diameter / 2, 2)
        rows, columns = (slice(max(round(c - reach), 0), max(round(c + reach), 2)) for c in (self.y, self.x))
        return rows, columns

    @cached_property
    def look(self) -> Picture:
        return self.grey[self.window(1.15)]

    def apart(self, other: "Spot") -> float:
        """In diameters."""
        return float(np.hypot(self.x - other.x, self.y - other.y)) / min(self.diameter, other.diameter)

    def likeness(self, grey: Picture, within: float = 0.0) -> float:
        """The best correlation with its look, up to `within` diameters from its place."""
        around = grey[self.window(1.15 + 2 * within)]
        if (
            not self.look.size
            or 4 * cv2.meanStdDev(around)[1][0, 0] < 0.2 * cv2.meanStdDev(self.look)[1][0, 0]
        ):
            return 0.0
        return float(cv2.matchTemplate(around, self.look, cv2.TM_CCOEFF_NORMED).max())

    def lies_in(self, grey: Picture) -> bool:
        return self.likeness(grey) >= _IN_PLACE

    def under_arm(self, glimpse: Glimpse) -> bool:
        if glimpse.arms is None:
            return glimpse.dark
        return bool(glimpse.arms[self.window(1)].mean() > 0.5)

    def under_hand(self, glimpse: Glimpse) -> bool:
        """Like `under_arm`, but a shadow alone is not enough: a hand has sharp edges, or hides the die."""
        if glimpse.arms is None or not self.under_arm(glimpse):
            return glimpse.dark
        if self.likeness(glimpse.grey, within=1) < _SOME_DIE:
            return True
        sharp = (abs(glimpse.edges - 1) > _ARM_EDGE) & glimpse.arms
        ring = np.count_nonzero(sharp[self.window(4)]) - np.count_nonzero(sharp[self.window(2)])
        return ring > self.diameter**2


def departure(spot: Spot, history: Sequence[Glimpse]) -> int:
    """The first frame from which the die was never again seen as it lay."""
    return next((i + 1 for i in reversed(range(len(history))) if spot.lies_in(history[i].grey)), 0)


def was_handled(spot: Spot, since: Sequence[Glimpse]) -> bool:
    """Whether the die was lost from view beneath a hand, or in the dark, and not seen to move by itself."""
    return any(spot.under_hand(glimpse) for glimpse in since[:2])


def frames_absent(spot: Spot, since: Sequence[Glimpse], within: float) -> int:
    """Frames that show its surroundings clearly, with no such die in them."""
    clear = (glimpse for glimpse in since if not spot.under_arm(glimpse))
    return sum(spot.likeness(glimpse.grey, within) < _SOME_DIE for glimpse in clear)


def rolled_in(spot: Spot, history: Sequence[Glimpse]) -> bool:
    """Whether the die reached its place in the open, and was not left there by a hand."""
    arrival = next((i for i in reversed(range(len(history))) if not spot.lies_in(history[i].grey)), None)
    return arrival is not None and not any(map(spot.under_hand, history[max(arrival - 1, 0) : arrival + 1]))
