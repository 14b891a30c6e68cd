"""Measures a lens's distortion by how it bows the board's straight edges."""

import cv2
import numpy as np

from vision.board.geometry import Array, bend, lengths, sample, unbend
from vision.readings import Picture

_BARRELS = np.linspace(-0.2, 0.08, 57)
_ALONG = np.linspace(0.04, 0.96, 48)
_STEP_PX = 0.5
_LEAST_BOW = 0.0008
"""Of a side's length. Less than this is not worth correcting, and may be the cardboard's own."""
_CLEARLY_BETTER = 1.03


def _support(changes: Array, bow: Array, lines: Array) -> Array:
    """The mean change of colour along each of one side's candidate lines, once they are bowed."""
    places, width = changes.shape
    cells = lines + bow
    np.clip(np.rint(cells, out=cells), 0, width - 1, out=cells)
    cells += np.arange(places) * width
    return np.asarray(changes.take(cells.astype(np.intp)).mean(axis=1))


def trace_outline(picture: Picture, corners: Array) -> tuple[float, Array]:
    """The barrel, as `bend` takes it, under which the edges near these corners are straightest; and where
    those edges meet."""
    size = picture.shape[1], picture.shape[0]
    ends = np.roll(corners, -1, axis=0)
    spans = lengths(ends - corners)[:, None]
    directions = (ends - corners) / spans
    normals = directions[:, ::-1] * (1, -1)
    reach = round(0.025 * float(spans.max()) / _STEP_PX)
    offsets = np.arange(-reach - 2, reach + 3) * _STEP_PX
    chords = corners[:, None] + _ALONG[:, None] * (ends - corners)[:, None]
    smooth = cv2.GaussianBlur(picture, (0, 0), 0.8)
    profiles = sample(smooth, np.eye(3), chords[:, :, None] + offsets[:, None] * normals[:, None, None])
    changes = np.sqrt(lengths(profiles[:, :, 4:] - profiles[:, :, :-4]))

    # A given corner is a little out, so each end of a side may slide.
    slides = np.arange(-(reach // 2), reach // 2 + 1)
    pairs = np.stack(np.meshgrid(slides, slides), axis=-1).reshape(-1, 2)
    slid = pairs @ np.array([1 - _ALONG, _ALONG]) + reach
    merits, bows, best_slides = [], [], []
    for barrel in _BARRELS:
        straight = unbend(corners, size, barrel)
        curves = straight[:, None] + _ALONG[:, None] * (np.roll(straight, -1, axis=0) - straight)[:, None]
        bow = np.einsum("sai,si->sa", bend(curves, size, barrel) - chords, normals)
        support = np.array([_support(*side, slid) for side in zip(changes, bow / _STEP_PX, strict=True)])
        merits.append(support.max(axis=1).sum())
        bows.append((np.abs(bow) / spans).max())
        best_slides.append(pairs[support.argmax(axis=1)] * _STEP_PX)
    best, none = int(np.argmax(merits)), int(np.abs(_BARRELS).argmin())
    if bows[best] < _LEAST_BOW or merits[best] < _CLEARLY_BETTER * merits[none]:
        return 0.0, corners
    starts, finishes = best_slides[best].T[..., None] * normals
    return float(_BARRELS[best]), corners + starts + np.roll(finishes, 1, axis=0)
