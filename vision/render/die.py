"""Places a die on the table and casts the camera's rays at it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from vision.readings import Box, Picture
from vision.render import marks
from vision.render.camera import Camera, Floats, rotation
from vision.render.marks import ART_PX, Field
from vision.render.solids import INRADIUS_MM, Solid, long_solid, solid
from vision.render.style import Light, Style
from vision.render.surface import Surface, shade

DEFAULT_LIGHT = Light()
_BARREL_INRADIUS_MM = 5.2


@dataclass(frozen=True)
class Die:
    kind: str
    top: int
    """The face that is up, from 1. On a d100, 3 shows 30. With `art`, it counts into that list."""
    x: float = 0.0
    y: float = 0.0
    spin_deg: float = 0.0
    style: Style = field(default_factory=Style)
    scale: float = 1.0
    """1 is the common size: a 16 mm d6, a 20 mm d20."""
    tilt_deg: float = 0.0
    lift_mm: float = 0.0
    art: Sequence[Picture] | None = None
    """A grey picture for each face, white where it is inked, in place of numerals or pips."""
    values: Sequence[int] | None = None
    """The value on each face, if opposite faces should not add up as usual."""

    @property
    def pyramid(self) -> bool:
        """It rests on the face `top`, and shows that number at its tip or round its base."""
        return self.kind == "d4" and not self.style.length


@dataclass(frozen=True)
class DrawnFace:
    value: int
    centre: Floats
    axes: Floats
    """Its columns lead, in pixels, from the centre to the artwork's right and bottom edges."""
    lean: Floats
    """The face's normal as the picture shows it, with length 1 for one that lies in the picture's plane."""
    frontal: float
    """Cosine of the angle between the face's normal and the way to the camera."""
    corners: tuple[int, ...] = ()
    """A pyramid's three numerals, anticlockwise from the one that is upright along `axes`."""


@dataclass(frozen=True)
class Drawn:
    box: Box
    centre: Floats
    diameter: float
    """Of the circle with the same area as the die's outline."""
    outline: Floats
    faces: list[DrawnFace]


class _Placed:
    """A die's solid in the table's axes."""

    def __init__(self, die: Die) -> None:
        self.die = die
        style = die.style
        self.shape: Solid = (
            long_solid(style.length, style.arched) if style.length else solid(die.kind, style.slender)
        )
        shape, count = self.shape, len(self.shape.normals)
        self.values = list(die.values or range(1, count + 1))
        if style.length:
            self.values = self.values[:4] + [0] * (count - 4)
        if die.kind == "d20" and die.values is None:
            self.values = [20, 2, 14, 8, 18, 4, 12, 6, 10, 16, 5, 11, 15, 9, 17, 3, 13, 7, 19, 1]
        choice = np.random.default_rng(die.style.seed).integers(shape.ups.shape[1], size=count)
        ups = shape.ups[np.arange(count), choice]
        turn = 0.0 if die.pyramid else math.radians(die.style.lettering.turn_deg)
        self.downs = -(ups * math.cos(turn) + np.cross(ups, shape.normals) * math.sin(turn))
        self.rights = np.cross(shape.normals, self.downs)
        top = self.values.index(die.top)
        level = np.array([self.rights[top], self.downs[top], -shape.normals[top]])
        self.level = rotation((1, 0, 0), 180) @ level if die.pyramid else level
        self.turn = rotation((0, 0, 1), die.spin_deg) @ rotation((1, 0.4, 0), die.tilt_deg) @ self.level
        self.size = (_BARREL_INRADIUS_MM if style.length else INRADIUS_MM[die.kind]) * die.scale
        self.ball = shape.radius - (shape.radius - 1) * die.style.corner_rounding
        rim = self._rounded(shape.edge_points) @ self.turn.T * self.size
        self.centre = np.array([die.x, die.y, -max(rim[:, 2].max(), self.size) - die.lift_mm])
        self.rim = rim + self.centre

    def _rounded(self, points: Floats) -> Floats:
        rounding = self.die.style.edge_rounding
        heights = np.c_[points @ self.shape.normals.T, np.linalg.norm(points, axis=1) / self.ball]
        rounded: Floats = (
            points / (1 + rounding * np.log(np.exp((heights - 1) / rounding).sum(axis=1)))[:, None]
        )
        return rounded

    def art(self, face: int) -> Field:
        die, value = self.die, self.values[face]
        if not value:
            return marks.blank()
        if die.art is not None:
            return marks.artwork(die.art[value - 1])
        if die.pyramid:
            return marks.corner_numerals(self.corner_values(face), die.style.lettering)
        if die.kind == "d6" and die.style.pips:
            return marks.pips(value, die.style.lettering)
        return marks.numeral("d6" if die.style.length else die.kind, value, die.style.lettering)

    def corner_values(self, face: int) -> tuple[int, ...]:
        """On a pyramid, the result if each corner is up, anticlockwise from the top of the face's artwork."""
        turns = np.arange(3)[:, None] * math.tau / 3
        corners = -np.cos(turns) * self.downs[face] - np.sin(turns) * self.rights[face]
        return tuple(self.values[i] for i in (corners @ self.shape.normals.T).argmin(axis=1))


def _hull(points: Floats) -> Floats:
    return np.asarray(cv2.convexHull(points.astype(np.float32))[:, 0], np.float32)


def _window(frame: Picture, outline: Floats, margin: float) -> Box | None:
    left, top = np.maximum(outline.min(axis=0) - margin, 0).astype(int).tolist()
    right, bottom = np.minimum(outline.max(axis=0) + margin + 1, frame.shape[1::-1]).astype(int).tolist()
    return (left, top, right, bottom) if right > left + 1 and bottom > top + 1 else None


def _coverage(outline: Floats, window: Box) -> Field:
    left, top, right, bottom = window
    mask = np.zeros((2 * (bottom - top), 2 * (right - left)), np.uint8)
    cv2.fillConvexPoly(mask, ((outline - (left, top)) * 32 + 8).astype(np.int32), (255,), shift=4)
    halved = cv2.resize(mask, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return np.asarray(halved / np.float32(255), np.float32)


def cast_shadow(frame: Picture, outline: Floats, strength: float, blur_px: float) -> None:
    window = _window(frame, outline, blur_px + 1)
    if window is not None:
        left, top, right, bottom = window
        width = int(blur_px) * 2 + 1
        kept = 1 - strength * np.asarray(cv2.blur(_coverage(outline, window), (width, width)), np.float32)
        patch = frame[top:bottom, left:right]
        patch[:] = cv2.multiply(patch, cv2.merge([kept] * 3), dtype=cv2.CV_8U)


def _draw_shadows(frame: Picture, camera: Camera, placed: _Placed, light: Light) -> None:
    strength = light.shadow * (1 - 0.5 * placed.die.style.translucency)
    for lamp in np.array(light.lamps[:2]):
        outline = _hull(camera.project(placed.rim - placed.rim[:, 2:] * lamp / lamp[2]))
        cast_shadow(frame, outline, strength, light.softness * math.sqrt(cv2.contourArea(outline)) / 2)
        strength *= 0.6


def _surface(camera: Camera, placed: _Placed, window: Box, front: list[int], unit_px: float) -> Surface:
    shape, style = placed.shape, placed.die.style
    left, top, right, bottom = window
    pixels = np.ones((3, bottom - top, right - left), np.float32)
    pixels[0], pixels[1] = np.arange(left, right), np.arange(top, bottom)[:, None]
    eye = (camera.position - placed.centre) @ placed.turn / placed.size
    rays = np.tensordot((placed.turn.T @ camera.rays).astype(np.float32), pixels, 1)
    # A ray enters a convex solid through the last front plane that it crosses.
    planes = shape.normals[front] / (1 - shape.normals[front] @ eye)[:, None]
    nearness = np.tensordot(planes.astype(np.float32), rays, 1)
    nearest = nearness.min(axis=0)
    points = eye.astype(np.float32)[:, None, None] + rays / np.maximum(
        nearest, 1 / (np.linalg.norm(eye) + 4).item()
    )
    which = np.zeros(nearest.shape, np.uint8)
    for index in range(1, len(front)):
        which[nearness[index] == nearest] = index

    face_normals = shape.normals.astype(np.float32)
    heights = np.tensordot(face_normals, points, 1)
    weights = np.exp(np.clip((heights - 1) / style.edge_rounding, -20, 20))
    length = np.sqrt((points * points).sum(axis=0))
    ball = np.exp(np.clip((length / placed.ball - 1) / style.edge_rounding * 2, -20, 20))
    normals = np.tensordot(face_normals.T, weights, 1) + points * (ball / length)
    normals = np.tensordot(placed.turn.astype(np.float32), normals, 1) / np.sqrt(
        (normals * normals).sum(axis=0)
    )

    half = (ART_PX - 1) / 2
    axes = np.stack([placed.rights[front], placed.downs[front]]) * half / shape.reach
    origins = half - (axes * shape.centres[front]).sum(axis=2)
    maps = (
        np.concatenate([axes, origins[..., None]], axis=2)
        .astype(np.float32)
        .transpose(0, 2, 1)
        .take(which, axis=2)
    )
    u, v = np.clip((maps[:, :3] * points).sum(axis=1) + maps[:, 3], 0, ART_PX - 1)
    atlas = np.vstack([placed.art(face) for face in front])
    depth = cv2.remap(atlas, u, v + which.astype(np.float32) * ART_PX, cv2.INTER_LINEAR) + np.float32(
        style.boldness
    )
    depth *= np.float32(shape.reach * unit_px)
    if style.edge_ink:
        depth = np.maximum(depth, (np.sort(heights, axis=0)[-2] - 1 + style.edge_ink) * (2 * unit_px))
    second = np.array([placed.values[face] in (1, 4) for face in front], np.float32).take(which)
    towards_eye = placed.turn @ eye / np.linalg.norm(eye)
    upright = np.tensordot((placed.level / shape.radius).astype(np.float32), points, 1)
    return Surface(upright, normals, depth, second, towards_eye, unit_px * shape.radius)


def _draw_body(frame: Picture, camera: Camera, placed: _Placed, light: Light) -> Drawn:
    shape = placed.shape
    eye = (camera.position - placed.centre) @ placed.turn / placed.size
    front = np.flatnonzero(shape.normals @ eye > 1.001).tolist()
    outline = _hull(camera.project(placed.rim))
    centre, beside = camera.project(placed.centre + np.array([[0, 0, 0], [placed.size, 0, 0]]))
    unit_px = float(np.linalg.norm(beside - centre))
    window = _window(frame, outline, 1)
    if window is not None:
        left, top, right, bottom = window
        behind = np.ascontiguousarray(frame[top:bottom, left:right].transpose(2, 0, 1), np.float32)
        lit = shade(_surface(camera, placed, window, front, unit_px), placed.die.style, light, behind)
        blended = behind + (np.clip(lit, 0, 255) - behind) * _coverage(outline, window)
        frame[top:bottom, left:right] = (blended + 0.5).astype(np.uint8).transpose(1, 2, 0)

    middles = shape.centres
    spots = [
        middles,
        middles + placed.rights * shape.reach,
        middles + placed.downs * shape.reach,
        shape.normals,
    ]
    seen = camera.project(np.stack(spots, axis=1) @ placed.turn.T * placed.size + placed.centre)
    frontal = shape.normals @ eye / np.linalg.norm(eye)
    faces = [
        DrawnFace(
            placed.values[i],
            seen[i, 0],
            (seen[i, 1:3] - seen[i, 0]).T,
            (seen[i, 3] - centre) / unit_px,
            frontal[i],
            placed.corner_values(i) if placed.die.pyramid else (),
        )
        for i in front
    ]
    x0, y0, x1, y1 = (round(float(edge)) for edge in (*outline.min(axis=0), *outline.max(axis=0)))
    return Drawn((x0, y0, x1, y1), centre, 2 * math.sqrt(cv2.contourArea(outline) / math.pi), outline, faces)


def draw_dice(
    frame: Picture, camera: Camera, dice: Sequence[Die], light: Light = DEFAULT_LIGHT
) -> list[Drawn]:
    """Draws into `frame`: all shadows first, then the dice from the farthest to the nearest."""
    placed = [_Placed(die) for die in dice]
    for one in placed:
        _draw_shadows(frame, camera, one, light)
    distances = [float(np.linalg.norm(one.centre - camera.position)) - 9 * one.die.lift_mm for one in placed]
    order = sorted(range(len(dice)), key=lambda i: -distances[i])
    drawn = {i: _draw_body(frame, camera, placed[i], light) for i in order}
    return [drawn[i] for i in range(len(dice))]


def draw_die(frame: Picture, camera: Camera, die: Die, light: Light = DEFAULT_LIGHT) -> Drawn:
    return draw_dice(frame, camera, [die], light)[0]
