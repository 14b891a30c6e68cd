"""The colour of each pixel of a die: plastic, ink and light. Arrays are (channel, row, column)."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.render.camera import Floats, rotation
from vision.render.marks import Field
from vision.render.style import PATTERN_PX, PATTERNS, Bgr, Light, Style, pattern


@dataclass(frozen=True)
class Surface:
    points: Field
    """On the die, with z through its top face, scaled to its radius."""
    normals: Field
    """In the table's axes."""
    ink_depth: Field
    """Pixels inside the ink's edge; negative outside."""
    second_ink: Field
    """1 on the faces that take the second ink."""
    towards_eye: Floats
    radius_px: float


def _colour(bgr: Bgr) -> Field:
    return np.array(bgr, np.float32)[:, None, None]


def _ramp(values: Floats) -> Field:
    return np.asarray(np.clip(values, 0, 1), np.float32)


def _mix(under: Floats, over: Floats, amount: Floats) -> Floats:
    return under + (over - under) * amount


def _layers(surface: Surface, style: Style, rng: np.random.Generator, zoom: float) -> Field:
    axes = (rotation((0, 0, 1), rng.uniform(0, 360)) @ rotation((1, 1, 0), rng.uniform(-25, 25)))[:2] * zoom
    u, v = np.tensordot(axes.astype(np.float32), surface.points, 1) + np.float32(PATTERN_PX / 2)
    sampled = cv2.remap(pattern(style.seed % PATTERNS), u, v, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    return np.ascontiguousarray(sampled.transpose(2, 0, 1), np.float32)


def _plastic(surface: Surface, style: Style, layers: Field, rng: np.random.Generator) -> Floats:
    colour: Floats = _colour(style.body)
    if style.marble is not None:
        colour = _mix(colour, _colour(style.marble), _ramp(0.5 + layers[0] / (2 * style.marble_softness)))
    if style.pearl:
        colour = colour * np.exp(style.pearl * np.minimum(layers[1], 1.6))
    if style.speckles:
        grain = _layers(surface, style, rng, 40 / style.speckle_size)[2:]
        for speckle, layer in zip(style.speckles, grain, strict=False):
            colour = _mix(colour, _colour(speckle), _ramp((layer - style.speckle_rarity) * 1.5))
    return colour


def _seen_through(
    surface: Surface, style: Style, behind: Field, ink: Field, rng: np.random.Generator
) -> Floats:
    """The table, the far facets and their numerals, bent by the plastic."""
    rows, columns = np.indices(ink.shape, dtype=np.float32)
    bend = surface.normals[:2] * np.float32(surface.radius_px * rng.uniform(0.1, 0.6))
    far = np.dstack([ink, surface.normals[0]])[:, ::-1]
    blurred = cv2.GaussianBlur(np.ascontiguousarray(far), (0, 0), surface.radius_px * rng.uniform(0.01, 0.05))
    ghost, facets = cv2.remap(blurred, columns + bend[0], rows + bend[1], cv2.INTER_LINEAR).transpose(2, 0, 1)
    tint = _colour(style.body) / 255
    table = (0.25 * _colour(style.body) + 0.85 * behind * tint) * (1 + 0.3 * np.sin(facets * 7))
    return _mix(table, _colour(style.ink) * (0.25 + 0.75 * tint), ghost * rng.uniform(0.1, 0.7))


def shade(surface: Surface, style: Style, light: Light, behind: Field) -> Floats:
    rng = np.random.default_rng(style.seed)
    layers = _layers(surface, style, rng, rng.uniform(35, 75) / style.marble_size)
    groove = _ramp(surface.ink_depth + 0.5)
    colour = _plastic(surface, style, layers, rng)
    if style.translucency:
        colour = colour + (_seen_through(surface, style, behind, groove, rng) - colour) * style.translucency
    ink: Floats = _colour(style.ink)
    if style.second_ink is not None:
        ink = _mix(ink, _colour(style.second_ink), surface.second_ink)
    kept = 1 - style.wear * _ramp(0.4 + 0.4 * layers[2] + 0.4 * layers[1])
    colour = _mix(colour, ink, groove * kept)

    bowl = max(1.0, surface.radius_px * (0.1 if style.pips else 0.03))
    depth = _ramp((surface.ink_depth + 0.8) / (bowl + 0.8)) * np.float32(style.engraving * bowl / 8)
    normals = surface.normals.copy()
    normals[0] += cv2.Sobel(depth, -1, 1, 0)
    normals[1] += cv2.Sobel(depth, -1, 0, 1)
    normals /= np.sqrt((normals * normals).sum(axis=0))

    lamps = np.array(light.lamps)
    halfway = lamps + surface.towards_eye
    halfway /= np.linalg.norm(halfway, axis=1)[:, None]
    room = np.random.default_rng(style.seed + 1).normal(0, 3, (1, 3))
    facing = np.tensordot(np.vstack([lamps, halfway, room]).astype(np.float32), normals, 1)
    diffuse = np.maximum(facing[: len(lamps)], 0).mean(axis=0) * np.float32(1.2 * (1 - light.ambient))
    glints = np.exp(np.maximum((facing[len(lamps) : -1] - 1) * light.shininess, -20)).sum(axis=0)
    sheen = (1 + np.sin(facing[-1] + 0.3 * layers[0])) * (255 * light.sheen)
    gleam = (glints * (255 * style.gloss) + sheen) * (1 - 0.5 * groove)
    lit: Floats = colour * (diffuse + light.ambient * (0.8 - 0.2 * normals[2])) + gleam
    if style.mirror:
        slant = _ramp(1 - np.tensordot(surface.towards_eye.astype(np.float32), normals, 1))
        lit = _mix(
            lit, behind.mean(axis=(1, 2), keepdims=True), _ramp(style.mirror * slant**3) * (1 - groove)
        )
    return lit
