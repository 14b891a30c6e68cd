"""Reads a d4. On both sorts, the result is the numeral that is upright when the tip is up."""

import math
from collections.abc import Sequence
from itertools import permutations

import numpy as np

from vision.dice import layout
from vision.dice.faces import AS_FOUND, BEYOND_DOUBT, NUDGES, FaceRead, Nudge, patch
from vision.dice.layout import Floats
from vision.dice.network import Network, softmax
from vision.dice.pose import Facet, point
from vision.readings import Picture

_FACES = np.array(list(permutations(range(4), 3)))
"""Every way to number a face's three corners, grouped by the first."""
_MISREAD = 0.03
_PLAIN_FACE = 0.5
"""A barrel or an arch has no face that the pose network makes out this strongly."""


def _chances(network: Network, pictures: Sequence[Picture], tip: Facet, nudges: list[Nudge]) -> Floats:
    """Of 1 to 4, by side, by corner from the tip, and by sort."""
    patches = [
        patch(
            pictures,
            point(side.centre + shift * side.reach * layout.D4_ZOOM) + drop * side.axes("d4", turn)[:, 1],
            side.axes("d4", turn + twist) * zoom * layout.D4_ZOOM,
        )
        for side in tip.sides
        for turn in np.arange(3) * math.tau / 3
        for drop in layout.D4_NUMERALS
        for twist, zoom, shift in nudges
    ]
    chances = softmax(network(layout.standardised(patches))[0])[:, 1:5]
    return np.asarray(chances.reshape(len(tip.sides), 3, 2, len(nudges), 4).mean(axis=3))


def _verdict(tip: Facet, chances: Floats) -> FaceRead:
    """The other two numerals on each side count too, since they cannot be the result."""
    ways = np.prod([chances[:, corner][..., _FACES[:, corner]] + _MISREAD for corner in range(3)], axis=0)
    support = ways.reshape(len(chances), 2, 4, -1).sum(axis=3).prod(axis=0).sum(axis=0)
    best = int(support.argmax())
    seen_itself = min(1, chances[:, 0, :, best].max() / 0.75)
    confidence = support[best] / support.sum() * seen_itself * min(1, tip.strength / _PLAIN_FACE)
    return FaceRead(best + 1, float(confidence), foreign=False, numeral=True, too_high=False)


def read_tip(network: Network, pictures: Sequence[Picture], tip: Facet) -> FaceRead:
    chances = _chances(network, pictures, tip, AS_FOUND)
    if (read := _verdict(tip, chances)).confidence >= BEYOND_DOUBT:
        return read
    return _verdict(tip, 0.3 * chances + 0.7 * _chances(network, pictures, tip, NUDGES))
