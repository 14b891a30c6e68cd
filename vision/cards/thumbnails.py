"""Shortlists the looks that a shape might be, by one matrix product over their thumbnails."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards import quads
from vision.cards.quads import Quad
from vision.readings import Picture

Floats = NDArray[np.float32]

_CARD = (40, 56)
_ROOM = 1.5
"""The card is drawn with room around it, since the outline found may be that of its frame or its sleeve."""
_PATCH = (round(_CARD[0] * _ROOM), round(_CARD[1] * _ROOM))
_GRID = (18, 26)
_SPOTS = np.reshape(np.meshgrid(*(np.linspace(-0.42, 0.42, n, dtype=np.float32) for n in _GRID)), (2, -1))
LENGTH = _GRID[0] * _GRID[1] * 3 // 2
_SHIFTS = (-0.03, 0.0, 0.03)
ANY_POSE = np.array(
    [
        (way * zoom, x, y)
        for way in (1, -1)
        for zoom in (0.86, 0.93, 1, 1.07, 1.15)
        for x in _SHIFTS
        for y in _SHIFTS
    ],
    np.float32,
)
"""A zoom, which is negative for a card upside down, and a shift."""
UNSHIFTED = ANY_POSE[~ANY_POSE[:, 1:].any(axis=1)]
NEARLY_AS_FOUND = ANY_POSE[abs(ANY_POSE[:, 0]) == 1] * np.array([1, 0.4, 0.4], np.float32)
_AS_FOUND = np.array([(1, 0, 0)], np.float32)


def _described(picture: Picture, outline: Quad, poses: Floats) -> Floats:
    """For each pose a unit vector: local contrast, and more coarsely, local colour."""
    patch = np.log(quads.flattened(picture, quads.grown(outline, _ROOM), _PATCH) + np.float32(16))
    mixed = cv2.transform(patch, np.array([(0.3, 0.4, 0.3), (0, -1, 1), (1, -0.5, -0.5)]))
    detail = cv2.GaussianBlur(mixed, (0, 0), 0.9) - cv2.GaussianBlur(mixed, (0, 0), 3.5)
    energy = cv2.GaussianBlur((detail**2).sum(axis=2), (0, 0), 4)
    detail /= np.sqrt(energy + 0.002)[..., None]
    x, y = (
        (_SPOTS[n] * poses[:, :1] + poses[:, 1 + n, None]) * _CARD[n] + (_PATCH[n] - 1) / 2 for n in (0, 1)
    )
    sampled = cv2.remap(detail, x, y, cv2.INTER_LINEAR).reshape(-1, *_GRID[::-1], 3)
    parts = (sampled[..., 0], 1.5 * sampled[:, ::2, ::2, 1:])
    vectors = np.hstack([part.reshape(len(poses), -1) for part in parts])
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6), np.float32)


def thumbnail_of(card: Picture) -> NDArray[np.int8]:
    [vector] = _described(card, quads.standing(quads.frame(*card.shape[1::-1])), _AS_FOUND)
    return np.asarray(np.rint(vector * 127 / max(abs(vector).max(), 1e-6)), np.int8)


@dataclass(frozen=True)
class Lead:
    index: int
    likeness: float
    outline: Quad
    """Where that look would lie, standing."""


class Thumbnails:
    def __init__(self, thumbnails: Sequence[bytes]) -> None:
        rows = np.frombuffer(b"".join(thumbnails), np.int8).reshape(-1, LENGTH).astype(np.float32)
        rows /= np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6
        self._rows = rows

    def leads(self, picture: Picture, outline: Quad, most: int, poses: Floats = ANY_POSE) -> list[Lead]:
        """The best first. Seen at a slant, a card's long side may look the shorter."""
        outline = quads.standing(outline)
        ways = [outline, np.roll(outline, 1, axis=0)] if quads.slenderness(outline) < 1.22 else [outline]
        scores = self._rows @ np.vstack([_described(picture, way, poses) for way in ways]).T
        leads = []
        for index in np.argsort(-scores.max(axis=1))[:most].tolist():
            way, pose = divmod(int(scores[index].argmax()), len(poses))
            part = quads.frame(1, 1) * poses[pose, 0] + poses[pose, 1:] + 0.5
            leads.append(Lead(index, float(scores[index].max()), quads.part_of(ways[way], part)))
        return leads
