"""A pinhole camera over a table, whose axes are millimetres: x right, y down the picture, z into it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]


def rotation(axis: tuple[float, float, float], degrees: float) -> Floats:
    x, y, z = np.array(axis) / math.hypot(*axis)
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    angle = math.radians(degrees)
    turned: Floats = np.eye(3) + math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross
    return turned


@dataclass(frozen=True)
class Camera:
    focal_px: float
    centre: tuple[float, float]
    """The pixel on the lens's axis, which shows the table's origin."""
    distance_mm: float = 215.0
    tilt_deg: float = 0.0
    toward_deg: float = 0.0
    """Turns the tilt clockwise."""

    @classmethod
    def over_table(cls, width: int, height: int, fov_deg: float = 62.2, span_mm: float = 280.0) -> "Camera":
        """Looks straight down, with `span_mm` of table across the picture."""
        focal = width / 2 / math.tan(math.radians(fov_deg) / 2)
        return cls(focal, ((width - 1) / 2, (height - 1) / 2), focal * span_mm / width)

    @cached_property
    def _turn(self) -> Floats:
        toward = math.radians(self.toward_deg)
        return rotation((math.cos(toward), math.sin(toward), 0), self.tilt_deg)

    @cached_property
    def position(self) -> Floats:
        return np.asarray(-self.distance_mm * self._turn[:, 2])

    @cached_property
    def rays(self) -> Floats:
        """Turns a pixel (x, y, 1) into the direction of its ray."""
        f, (x, y) = self.focal_px, self.centre
        straight: Floats = np.array([[1 / f, 0, -x / f], [0, 1 / f, -y / f], [0, 0, 1]])
        return np.asarray(self._turn @ straight)

    @cached_property
    def _lens(self) -> Floats:
        return np.linalg.inv(self.rays).T

    def project(self, points: Floats) -> Floats:
        seen = (points - self.position) @ self._lens
        return seen[..., :2] / seen[..., 2:]

    def on_table(self, x: float, y: float, height_mm: float = 0.0) -> tuple[float, float]:
        """Where something at that height must stand to be seen at pixel (x, y)."""
        ray = self.rays @ (x, y, 1)
        point = self.position + ray * (-height_mm - self.position[2]) / ray[2]
        return float(point[0]), float(point[1])
