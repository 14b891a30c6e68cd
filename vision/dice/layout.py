"""What the three networks take and give. Training and reading both follow this."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.readings import Picture

Floats = NDArray[np.floating]

STRIDE = 8
OUTSIDE = (114, 114, 114)
"""The colour of whatever lies beyond a picture's edge."""

# The finder gives, for each cell: a score, the way to the die's centre in cells, and its log diameter.
FINDER_DIAMETERS = (15.0, 42.0)
FINDER_DIAMETER = 24.0

# The pose network sees one die, and gives one vector for the die and one for each cell.
CROP_PX = 64
CROP_SPAN = 1.36
"""The crop's side, in diameters of the die."""
KINDS = ("none", "d4", "d6", "d8", "d10", "d12", "d20", "d100")
STATES = ("clear", "hidden", "stacked")
DIE_KIND, DIE_STATE, DIE_PLACE = slice(0, 8), slice(8, 11), slice(11, 14)
CELL_HEAT, CELL_OFFSET, CELL_LEAN, CELL_SHAPE, CELL_TURNS = (
    0,
    slice(1, 3),
    slice(3, 5),
    slice(5, 8),
    slice(8, 16),
)
SYMMETRY = {"d10": 2, "d100": 2, "d20": 3, "d8": 3, "d4": 3, "d6": 4, "d12": 5}
"""A face's outline looks the same at this many turns. Each count has two `CELL_TURNS` channels."""
FACE_REACH_PX = 14.0
"""The unit of `CELL_SHAPE`, which holds a face's log size and its two stretches."""

# The face network sees one face, square on. Classes 1 to 20 are upright numerals; a d10's 0 is 10.
PATCH_PX = 40
TURNED, PIPS, TENS, UNREADABLE, UPRIGHT_TENS, FACE_CLASSES = 0, 20, 27, 28, 29, 39
"""Class `PIPS + n` is n pips. `UPRIGHT_TENS + n` is a d100's n tens, and `TENS` any of them turned."""
D4_NUMERALS = (-0.46, 0.32)
"""A d4's numerals are seen one at a time: this far below the face's centre, at the tip or at the base."""
D4_ZOOM = 0.56

_cells = np.arange(CROP_PX // STRIDE) * STRIDE + (STRIDE - CROP_PX) / 2
CELL_CENTRES = np.stack(np.meshgrid(_cells, _cells), axis=-1).reshape(-1, 2)
"""From the crop's centre, in its pixels."""


def turning(radians: float) -> Floats:
    cos, sin = np.cos(radians), np.sin(radians)
    return np.array([[cos, -sin], [sin, cos]])


def cut(
    picture: Picture, centre: Floats, axes: Floats, size: int, outside: Sequence[float] = OUTSIDE
) -> Picture:
    """A square whose right and bottom edges lie at the columns of `axes` from `centre`."""
    steps = axes / (size / 2)
    coarseness = abs(steps[0, 0] * steps[1, 1] - steps[0, 1] * steps[1, 0]) ** 0.5
    # Sampling finely and then averaging keeps thin strokes that plain sampling would step over.
    fine = 1 if coarseness < 1.4 else 2 if coarseness < 3.5 else 4
    steps = steps / fine
    matrix = np.column_stack([steps, centre - steps.sum(axis=1) * (size * fine - 1) / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(picture, matrix, (size * fine, size * fine), flags=flags, borderValue=outside)
    if fine > 1:
        patch = cv2.resize(patch, (size, size), interpolation=cv2.INTER_AREA)
    return np.asarray(patch, np.uint8)


def standardised(patches: list[Picture]) -> NDArray[np.float32]:
    """A batch for the pose or face network, with each patch's brightness and contrast taken out."""
    batch = np.ascontiguousarray(np.stack(patches).transpose(0, 3, 1, 2), np.float32)
    batch -= batch.mean(axis=(2, 3), keepdims=True)
    batch /= np.sqrt((batch * batch).mean(axis=(1, 2, 3), keepdims=True)) + 4
    return batch


def finder_input(pictures: list[Picture]) -> NDArray[np.float32]:
    """Square roots lift dark dice on dark tables to where the finder can see them."""
    levels = (np.sqrt(np.arange(256) / 255) * 4 - 2.6).astype(np.float32)
    return np.stack([np.stack([cv2.LUT(plane, levels) for plane in cv2.split(p)]) for p in pictures]).astype(
        np.float32
    )
