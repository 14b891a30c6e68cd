"""Rebuilds `vision/board/weights`. Renders and checkpoints are kept, so a stopped run carries on."""

import argparse
import sys
from pathlib import Path

import cv2
import numpy as np

from vision.board.finder import WEIGHTS
from vision.errors import VisionError
from vision.training import fitting, shards
from vision.training.cubes import scenes
from vision.training.cubes.course import COURSE

_SHARDS, _GROUNDS, _SCENES = range(6), 200, 2000
_STEPS, _RATE = 6000, 0.02


def render(work: Path, seed: int) -> None:
    path = work / f"cube-scenes-{seed:03}.pickle"
    if not path.exists():
        rng = np.random.default_rng(seed)
        grounds = [scenes.ground(rng) for _ in range(_GROUNDS)]
        shards.save(path, [scenes.scene(rng, grounds) for _ in range(_SCENES)])


def rebuild(work: Path) -> None:
    cv2.setNumThreads(1)
    work.mkdir(parents=True, exist_ok=True)
    for seed in _SHARDS:
        render(work, seed)
    if not (result := work / "cubes.pt").exists():
        fitting.fit("cubes", shards.load(work, "cube-scenes", _SHARDS), _STEPS, _RATE, None, result, COURSE)
    fitting.export("cubes", result, WEIGHTS, COURSE)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m vision.training.cubes", description=__doc__)
    parser.add_argument("work", type=Path, help="folder for renders and checkpoints")
    try:
        rebuild(parser.parse_args().work)
    except VisionError as error:
        sys.exit(str(error))
