"""A made-up combat board, for the simulated table and for tests."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import cv2
import numpy as np

from vision.board.geometry import Array, Grid, Point, project

Ink = tuple[int, int, int]
Outline = Literal["straight", "arc", "chevron", "wave", "slant", "zigzag"]

_PX_PER_MM = 8.0
_CAPTIONS = ("5", "3", "1", "1", "2", "!")


def mottle(size: tuple[int, int], cells: tuple[int, int], rng: np.random.Generator) -> Array:
    """Smooth noise of about unit strength."""
    noise = rng.standard_normal(cells[::-1], dtype=np.float32)
    return cv2.resize(noise, size, interpolation=cv2.INTER_CUBIC)


@dataclass(frozen=True)
class Artwork:
    size_mm: Point = (120.0, 220.0)
    borders: tuple[float, ...] = (0.09, 0.18, 0.3, 0.42, 0.53, 0.63)
    """Where each zone ends on the centre line, as a share of the length."""
    outline: Outline = "arc"
    sway_mm: float = -7.0
    inks: tuple[Ink, ...] = (
        (42, 36, 38),
        (48, 44, 190),
        (40, 128, 228),
        (72, 204, 232),
        (88, 152, 70),
        (222, 180, 112),
        (224, 230, 232),
    )
    lettering: Ink | None = (240, 240, 240)
    dividers: Ink | None = None
    grain: float = 0.02
    emblems: tuple[Point, ...] = ()
    """Where discs of nearly a cube's size are printed, in the lettering's ink."""

    def zone_at(self, points: Array) -> Array:
        """An index into PRINTED for each place (..., 2) on the board."""
        across = points[..., 0] / self.size_mm[0] * 2 - 1
        shapes = {
            "straight": lambda: 0 * across,
            "arc": lambda: across**2,
            "chevron": lambda: np.abs(across),
            "wave": lambda: 0.5 * np.sin(across * 6),
            "slant": lambda: across,
            "zigzag": lambda: np.abs(across * 3 % 2 - 1),
        }
        along = points[..., 1] - self.sway_mm * shapes[self.outline]()  # type: ignore[no-untyped-call]
        return np.asarray(np.searchsorted(np.array(self.borders) * self.size_mm[1], along))

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.size_mm, _PX_PER_MM)

    @cached_property
    def picture(self) -> Array:
        zones = self.zone_at(self.grid.places).astype(np.uint8)
        shade = 1 + self.grain * mottle(self.grid.size, (24, 44), np.random.default_rng(0))
        picture = np.clip(np.array(self.inks, np.float32)[zones] * shade[..., None], 0, 255).astype(np.uint8)
        if self.dividers:
            picture[cv2.morphologyEx(zones, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)) > 0] = (
                self.dividers
            )
        width, length = self.size_mm
        for x in np.arange(4, width, 7):
            cv2.circle(picture, self._cell(x, 0.88 * length), 8, self.inks[1], -1, cv2.LINE_AA)
        if self.lettering:
            for place in self.emblems:
                cv2.circle(picture, self._cell(*place), 25, self.lettering, -1, cv2.LINE_AA)
            for index, caption in enumerate(_CAPTIONS):
                for x in (0.3 * width, 0.66 * width):
                    rows = np.flatnonzero(zones[:, round(x * _PX_PER_MM)] == index)
                    origin = round(x * _PX_PER_MM) - 22, round(rows.mean()) + 24
                    font = cv2.FONT_HERSHEY_TRIPLEX
                    cv2.putText(picture, caption, origin, font, 2.2, self.lettering, 6, cv2.LINE_AA)
        return picture

    def _cell(self, x_mm: float, y_mm: float) -> tuple[int, int]:
        x, y = project(self.grid.from_mm, np.array([x_mm, y_mm], np.float64))
        return round(x), round(y)
