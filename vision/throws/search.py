"""Finds the dice with as little work as the change in the picture allows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np

from vision.dice import Found
from vision.readings import Box, DieReading, Picture
from vision.throws.arms import Mask
from vision.throws.evidence import Spot

_USUAL_DIE = 0.075
"""A d20's width, against the picture's longer side."""
_WITH_SHADOW = 3.0
"""Diameters that a die and its shadow cover."""
_LEAST_SCORE = 0.5
_MOST_CLOSE_LOOKS = 12


class Reader(Protocol):
    def find(
        self, picture: Picture, die_px: float | None = None, within: Box | None = None
    ) -> list[Found]: ...

    def find_crop(self, picture: Picture, kind: str | None = None) -> Found: ...

    def read_found(
        self, pictures: Sequence[Picture], found: Sequence[Found], expect: str | None = None
    ) -> list[DieReading]: ...


@dataclass(frozen=True, eq=False)
class View:
    """The tray at one moment."""

    picture: Picture
    grey: Picture

    @property
    def scale(self) -> float:
        return float(self.picture.shape[1] / self.grey.shape[1])

    def spot(self, box: Box) -> Spot:
        left, top, right, bottom = np.divide(box, self.scale).tolist()
        y = (box[1] + box[3]) / 2 * len(self.grey) / len(self.picture)
        return Spot((left + right) / 2, y, max((right - left + bottom - top) / 2, 2), self.grey)


class Search:
    def __init__(self, reader: Reader, tray: Picture) -> None:
        self._reader = reader
        self._tray = tray
        self._die_width = _USUAL_DIE

    def usual(self, view: View, within: Box | None = None) -> dict[Spot, Found]:
        """Dice of the size last seen."""
        return self._in_tray(
            view, self._reader.find(view.picture, self._die_width * max(view.picture.shape), within)
        )

    def explaining(self, view: View, where: Mask, changed: Mask) -> dict[Spot, Found]:
        """Searches round `where`, and tries harder for as long as something in `changed` is no die yet."""
        if not where.any():
            return {}
        x, y, width, height = (round(each * view.scale) for each in cv2.boundingRect(where.view(np.uint8)))
        rows, columns = view.picture.shape[:2]
        pad = round(self._die_width * max(rows, columns))
        within = max(x - pad, 0), max(y - pad, 0), min(x + width + pad, columns), min(y + height + pad, rows)
        found = self.usual(view, within)
        for patch in _unexplained(changed, found, 1.5)[:_MOST_CLOSE_LOOKS]:
            for spot, each in self._close_look(view, patch).items():
                if all(spot.apart(other) > 0.7 for other in found):
                    found[spot] = each
        if _unexplained(changed if found else where, found, _WITH_SHADOW):
            wider = self._in_tray(view, self._reader.find(view.picture, None, within))
            if len(wider) > len(found):
                self._die_width = (
                    1.1 * float(np.median([spot.diameter for spot in wider])) / max(view.grey.shape)
                )
                return wider
        return found

    def _close_look(self, view: View, patch: tuple[float, float, int]) -> dict[Spot, Found]:
        """The finder passes over some dice with bold emblems, but the motion shows where to look."""
        x, y, area = patch
        width = self._die_width * max(view.grey.shape)
        if not 0.1 < area / width**2 < 2:
            return {}
        left, top, right, bottom = (
            max(round((c + way * 0.7 * width) * view.scale), 0) for way in (-1, 1) for c in (x, y)
        )
        close = self._reader.find_crop(view.picture[top:bottom, left:right])
        x0, y0, x1, y1 = close.box
        if close.score < _LEAST_SCORE or not 0.6 < min(x1 - x0, y1 - y0) / view.scale / width < 1.3:
            return {}
        return self._in_tray(view, [Found((left + x0, top + y0, left + x1, top + y1), close.score)])

    def _in_tray(self, view: View, found: Iterable[Found]) -> dict[Spot, Found]:
        spots = {view.spot(each.box): each for each in found}
        return {spot: each for spot, each in spots.items() if self._tray[spot.window(0)].any()}


def _unexplained(changed: Mask, found: Iterable[Spot], diameters: float) -> list[tuple[float, float, int]]:
    """The middle and area of each solid patch of change that is farther than this from every die."""
    left_over = changed.astype(np.uint8)
    for spot in found:
        left_over[spot.window(diameters)] = 0
    square = np.ones((3, 3), np.uint8)
    solid = cv2.morphologyEx(cv2.morphologyEx(left_over, cv2.MORPH_CLOSE, square), cv2.MORPH_OPEN, square)
    if not solid.any():
        return []
    _, _, stats, middles = cv2.connectedComponentsWithStats(solid)
    patches = [
        (x + 0.5, y + 0.5, area) for (x, y), area in zip(middles.tolist(), stats[:, 4].tolist(), strict=True)
    ]
    return sorted(patches[1:], key=lambda patch: -patch[2])
