"""What a die is made of, and how the table is lit. Colours are B, G, R from 0 to 255."""

from dataclasses import dataclass, field
from functools import cache

import cv2
import numpy as np

from vision.render.marks import Field, Lettering

Bgr = tuple[float, float, float]
Vector = tuple[float, float, float]
PATTERN_PX = 192
PATTERNS = 64


@dataclass(frozen=True)
class Style:
    body: Bgr = (40, 40, 190)
    ink: Bgr = (240, 240, 240)
    pips: bool = False
    """For a d6: pips in place of numerals."""
    lettering: Lettering = field(default_factory=Lettering)
    second_ink: Bgr | None = None
    """For the faces 1 and 4, as on many pip dice."""
    boldness: float = 0.0
    wear: float = 0.0
    engraving: float = 0.4
    marble: Bgr | None = None
    marble_softness: float = 0.5
    marble_size: float = 1.0
    pearl: float = 0.0
    speckles: tuple[Bgr, ...] = ()
    speckle_size: float = 1.0
    speckle_rarity: float = 1.0
    edge_ink: float = 0.0
    """Width of an inked frame round each face, as on metal dice."""
    translucency: float = 0.0
    gloss: float = 0.4
    mirror: float = 0.0
    """How much faces seen at a slant reflect the table."""
    edge_rounding: float = 0.035
    corner_rounding: float = 0.1
    """0 leaves the corners sharp; 1 cuts them back to the faces' own distance."""
    slender: float = 1.05
    """A ten-sided die's length from tip to tip, against its width."""
    seed: int = 0
    length: float = 0.0
    """For a d4 shaped like a barrel: its length against its width, without its pointed ends."""
    arched: bool = False
    """The barrel's ends are round, and count in its length."""


@dataclass(frozen=True)
class Light:
    lamps: tuple[Vector, ...] = ((-0.4, -0.5, -0.77),)
    """Unit vectors from the table towards each lamp; z is negative."""
    ambient: float = 0.6
    shadow: float = 0.35
    softness: float = 0.2
    """Of the shadow's edge, against the die's size."""
    shininess: float = 60.0
    sheen: float = 0.04
    """Strength of the room's reflection."""


def noise(rng: np.random.Generator, cells: int, size: int = PATTERN_PX) -> Field:
    coarse = rng.standard_normal((cells, cells), dtype=np.float32)
    return np.asarray(cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC), np.float32)


@cache
def pattern(index: int) -> Field:
    """Four layers with a spread of about 1: broad swirls, fine streaks and two of grain."""
    rng = np.random.default_rng(index)
    y, x = np.indices((PATTERN_PX, PATTERN_PX), dtype=np.float32)
    layers = []
    for cells, stretch in (
        (rng.integers(4, 9), rng.uniform(0.4, 1)),
        (rng.integers(8, 26), rng.uniform(0.1, 0.7)),
    ):
        base = noise(rng, int(cells)) + rng.uniform(0.1, 0.5) * noise(rng, int(cells) * 3)
        swirl = rng.uniform(4, 24)
        u, v = x * stretch + swirl * noise(rng, 6), y + swirl * noise(rng, 6)
        layers.append(cv2.remap(base, u, v, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT))
    layers += [noise(rng, 96) + 0.5 * noise(rng, 40) for _ in range(2)]
    return np.dstack([(layer - layer.mean()) / layer.std() for layer in layers]).astype(np.float32)
