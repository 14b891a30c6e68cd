"""Made-up artwork for symbol dice: bold shapes with details cut out, pictograms and letters."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.readings import Picture
from vision.training import assets

_PX = 96


def _shape(rng: Generator) -> Picture:
    mask, count = np.zeros((_PX, _PX), np.uint8), int(rng.integers(3, 9))
    if rng.random() < 0.3:
        radii = np.tile([1, rng.uniform(0.3, 0.85)], count)
    else:
        half = rng.uniform(0.35, 1, count + 1)
        radii = np.concatenate([half, half[-2:0:-1]])
    angles = np.arange(len(radii)) * math.tau / len(radii)
    corners = _PX / 2 * (1 + radii * np.array([np.sin(angles), np.cos(angles)]))
    cv2.fillPoly(mask, [corners.T.astype(np.int32)], (255,))
    return np.asarray(cv2.medianBlur(mask, int(rng.choice([3, 11]))), np.uint8)


def _motif(rng: Generator, share: float) -> Picture:
    pick = rng.random()
    if pick < 0.45:
        motif = _shape(rng)
    elif pick < 0.85:
        motif = assets.symbols()[rng.integers(len(assets.symbols()))]
    else:
        motif = np.zeros((_PX, _PX), np.uint8)
        cv2.putText(
            motif,
            str(rng.choice(list("ACDEFHKMNPRUVWXY?"))),
            (10, 86),
            2,
            3.6,
            (255,),
            int(rng.integers(6, 14)),
        )
    margin = round(_PX * (1 - share) / 2)
    return np.pad(cv2.resize(motif, (_PX - 2 * margin,) * 2), margin).astype(np.uint8)


def emblem(rng: Generator) -> Picture:
    pick, size = rng.random(), rng.uniform(0.55, 0.88)
    if pick < 0.45:
        return _motif(rng, size)
    face = _motif(rng, size)
    if pick > 0.7:
        face[:] = 0
        cv2.circle(face, (_PX // 2,) * 2, int(_PX * size / 2), (255,), int(rng.choice([-1, 4, 7])))
    return face ^ _motif(rng, size * rng.uniform(0.5, 0.8))
