"""Draws a board and its cubes as the camera would see them, for the simulated table and for tests."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import cv2
import numpy as np

from vision.board.artwork import Artwork, Ink, mottle
from vision.board.geometry import (
    Array,
    Corners,
    Point,
    View,
    as_corners,
    inset,
    lengths,
    lens_matrix,
    outline,
    project,
    square,
)
from vision.board.zones import PRINTED, Zone
from vision.errors import VisionError
from vision.readings import Colour, Picture

PAINTS: dict[Colour, Ink] = {
    "black": (34, 32, 32),
    "white": (230, 235, 238),
    "grey": (130, 130, 130),
    "red": (42, 36, 200),
    "orange": (30, 125, 238),
    "yellow": (45, 210, 238),
    "green": (75, 150, 45),
    "blue": (190, 95, 35),
    "purple": (160, 60, 115),
    "pink": (185, 140, 240),
    "brown": (40, 68, 108),
}
_GAMMA = 2.2
_SUPERSAMPLING = 6


@dataclass(frozen=True)
class Cube:
    x_mm: float
    y_mm: float
    """From the black end."""
    angle_deg: float = 0.0
    colour: Colour = "white"
    lift_mm: float = 0.0
    """One edge's worth for a cube that lies on another."""


@dataclass(frozen=True)
class Placement:
    """Where the board lies. Unturned, its black end is at the picture's left."""

    right_mm: float = 0.0
    down_mm: float = 0.0
    turn_deg: float = 0.0


@dataclass(frozen=True)
class Light:
    bearing_deg: float = 140.0
    elevation_deg: float = 60.0
    brightness: float = 0.95
    tint: tuple[float, float, float] = (1.0, 1.0, 1.0)
    """Gain on B, G and R."""
    ambient: float = 0.5
    softness_mm: float = 0.8
    falloff: float = 0.06
    noise: float = 2.0


_CENTRED = Placement()
_LAMP = Light()


@dataclass(frozen=True)
class Table:
    artwork: Artwork = field(default_factory=Artwork)
    picture_size: tuple[int, int] = (1640, 1232)
    fov_deg: float = 62.2
    camera_height_mm: float = 230.0
    camera_tilt_deg: tuple[float, float] = (0.0, 0.0)
    surface: Ink = (72, 96, 124)
    cube_mm: float = 8.0

    @property
    def size_mm(self) -> Point:
        return self.artwork.size_mm

    def view(self, placement: Placement = _CENTRED) -> View:
        turn = cv2.Rodrigues(np.radians([0, 0, placement.turn_deg - 90.0]))[0]
        tilt = cv2.Rodrigues(np.radians([*self.camera_tilt_deg, 0.0]))[0]
        origin = (placement.right_mm, placement.down_mm, 0) - turn[:, :2] @ np.array(self.size_mm) / 2
        pose = tilt @ np.column_stack([turn[:, :2], origin])
        pose[2, 2] += self.camera_height_mm
        lens = lens_matrix(self.picture_size, self.fov_deg)
        return View(lens @ pose / pose[2, 2], lens)

    def corners(self, placement: Placement = _CENTRED) -> Corners:
        return as_corners(project(self.view(placement).to_picture, outline(self.size_mm)))

    def footprint(self, cube: Cube, grown_mm: float = 0.0) -> Array:
        return square((cube.x_mm, cube.y_mm), math.radians(cube.angle_deg), self.cube_mm + 2 * grown_mm)

    def zones_of(self, cube: Cube, grown_mm: float = 0.0) -> tuple[Zone, ...]:
        """The true answer, for a cube whose edges are moved outward by `grown_mm`."""
        corners = self.footprint(cube, grown_mm)
        if inset(corners, self.size_mm).min() < 0:
            return ("off",)
        rim = np.linspace(corners, np.roll(corners, -1, axis=0), 40)
        return tuple(PRINTED[index] for index in np.unique(self.artwork.zone_at(rim)))

    def collides(self, cube: Cube, others: Sequence[Cube], gap_mm: float = 0.0) -> bool:
        grown = self.footprint(cube, gap_mm).astype(np.float32)
        return any(cv2.intersectConvexConvex(grown, self.footprint(o).astype(np.float32))[0] for o in others)

    def spot(self, zones: Collection[Zone], beside: Sequence[Cube] = (), seed: int = 0) -> Cube:
        """A white cube that clearly touches just these zones, and none of the cubes already there."""
        rng = np.random.default_rng([seed, len(beside)])
        width, length = self.size_mm
        for _ in range(4000):
            x = rng.choice([-7, width + 7]) if "off" in zones else rng.uniform(0, width)
            cube = Cube(float(x), rng.uniform(0, length), rng.uniform(0, 90))
            clear = all(set(self.zones_of(cube, grown)) == set(zones) for grown in (-1.0, 1.0))
            if clear and not self.collides(cube, beside, gap_mm=3):
                return cube
        raise VisionError(f"There is no room for a cube on {' and '.join(zones)}.")

    def picture(
        self,
        cubes: Sequence[Cube] = (),
        placement: Placement = _CENTRED,
        light: Light = _LAMP,
        seed: int = 0,
        board: bool = True,
    ) -> Picture:
        """Without `board`, the cubes lie at the same places on the bare table."""
        view = self.view(placement)
        scene = _ground(self, placement, board).copy()
        bearing = math.radians(light.bearing_deg - placement.turn_deg)
        to_lamp = np.array([math.cos(bearing), math.sin(bearing)]) / math.tan(
            math.radians(light.elevation_deg)
        )
        for cube in cubes:
            base = self.footprint(cube)
            cast = np.vstack([base, base - to_lamp * (self.cube_mm + cube.lift_mm)])
            blur = light.softness_mm * view.px_per_mm
            window, cover = _cover(scene, project(view.to_picture, cast), blur)
            window *= 1 - cover * (1 - light.ambient ** (1 / _GAMMA))
        for cube in sorted(cubes, key=lambda c: (c.lift_mm, -math.dist((c.x_mm, c.y_mm), view.nadir))):
            self._draw_cube(scene, cube, view, to_lamp, light.ambient)
        return _expose(scene, light, seed)

    def _draw_cube(self, scene: Array, cube: Cube, view: View, to_lamp: Array, ambient: float) -> None:
        base = self.footprint(cube)
        low, high = (project(view.at_height(cube.lift_mm + z), base) for z in (0, self.cube_mm))
        paint = np.array(PAINTS[cube.colour], np.float32)
        # The body goes first, in shade: it leaves the dark seam that shows between touching cubes.
        faces = [(np.vstack([low, high]), 0.5 * ambient)]
        for a in range(4):
            b = (a + 1) % 4
            middle = (base[a] + base[b]) / 2
            normal = (middle - base.mean(axis=0)) / lengths(middle - base.mean(axis=0))
            if normal @ (view.nadir - middle) > 0:
                lit = 0.75 * ambient + (1 - ambient) * max(0.0, float(normal @ to_lamp))
                faces.append((np.array([low[a], low[b], high[b], high[a]]), min(lit, 1.1)))
        faces.append((project(view.at_height(cube.lift_mm + self.cube_mm), self.footprint(cube, -0.06)), 1.0))
        for points, lit in faces:
            window, cover = _cover(scene, points)
            window += cover * (paint * lit ** (1 / _GAMMA) - window)


@lru_cache(maxsize=2)
def _ground(table: Table, placement: Placement, board: bool) -> Array:
    grain = 1 + 0.05 * mottle(table.picture_size, (5, 70), np.random.default_rng(0))
    ground = grain[..., None] * np.array(table.surface, np.float32)
    if board:
        to_picture = table.view(placement).to_picture @ table.artwork.grid.to_mm
        printed = cv2.cvtColor(cv2.GaussianBlur(table.artwork.picture, (0, 0), 0.6), cv2.COLOR_BGR2BGRA)
        seen = cv2.warpPerspective(printed, to_picture, table.picture_size).astype(np.float32)
        ground = ground * (1 - seen[..., 3:] / 255) + seen[..., :3]
    return np.asarray(ground, np.float32)


def _cover(scene: Array, points: Array, blur_px: float = 0.0) -> tuple[Array, Array]:
    """A window on the scene round these points, and how much of each pixel their hull covers."""
    limits = scene.shape[1::-1]
    start = np.clip(np.floor(points.min(axis=0) - 3 * blur_px - 1), 0, np.subtract(limits, 1)).astype(int)
    end = np.clip(np.ceil(points.max(axis=0) + 3 * blur_px + 2), start + 1, limits).astype(int)
    width, height = map(int, end - start)
    fine = np.zeros((height * _SUPERSAMPLING, width * _SUPERSAMPLING), np.uint8)
    hull = cv2.convexHull(np.rint(((points - start + 0.5) * _SUPERSAMPLING - 0.5) * 16).astype(np.int32))
    cv2.fillConvexPoly(fine, hull, (255,), shift=4)
    cover = cv2.resize(fine, (width, height), interpolation=cv2.INTER_AREA).astype(np.float32) / 255
    softened = cv2.GaussianBlur(cover, (0, 0), blur_px) if blur_px else cover
    return scene[start[1] : end[1], start[0] : end[0]], softened[..., None]


def _expose(scene: Array, light: Light, seed: int) -> Picture:
    rng = np.random.default_rng(seed)
    height, width = scene.shape[:2]
    pool = 1 + light.falloff * mottle((3, 2), (3, 2), np.random.default_rng(round(light.bearing_deg) % 360))
    gain = (pool[..., None] * light.brightness * light.tint).astype(np.float32)
    lit = cv2.GaussianBlur(scene, (5, 5), 0.8) * cv2.resize(gain, (width, height))
    tile = rng.standard_normal((193, 211, 3), dtype=np.float32) * np.float32(light.noise)
    lit += np.tile(tile, (height // 193 + 1, width // 211 + 1, 1))[:height, :width]
    return np.asarray(np.clip(lit, 0, 255), np.uint8)
