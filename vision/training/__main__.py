"""Rebuilds the weights in `vision/dice/weights`."""

import argparse
import multiprocessing
import os
import sys
from pathlib import Path

from vision.dice.network import WEIGHTS
from vision.errors import VisionError
from vision.training import recipe


def rebuild(photos: Path, work: Path, from_shipped: bool) -> None:
    if not (photos / "labels.jsonl").is_file():
        raise VisionError(f"{photos} has no labels.jsonl. Give the folder of training photos.")
    work.mkdir(parents=True, exist_ok=True)
    # The networks are too small to gain from threads, so each job gets a process.
    os.environ |= {"OMP_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
    with multiprocessing.get_context("spawn").Pool(min(os.cpu_count() or 1, 5)) as pool:
        for number, plan in recipe.ROUNDS.items():
            pool.starmap(recipe.render, [(work, number, what) for what in plan.shards], 1)
            if from_shipped and number == 1:
                pool.starmap(recipe.adopt, [(work, name, WEIGHTS) for name in plan.steps], 1)
            pool.starmap(recipe.train, [(work, number, name) for name in plan.steps], 1)
            recipe.label_photos(work, photos)
    recipe.export(work, max(recipe.ROUNDS), WEIGHTS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m vision.training", description=__doc__)
    parser.add_argument("photos", type=Path, help="folder of training photos, with labels.jsonl")
    parser.add_argument(
        "work", type=Path, help="folder for renders and checkpoints; empty it to start afresh"
    )
    parser.add_argument(
        "--from-shipped", action="store_true", help="start from the shipped weights, in place of round 1"
    )
    arguments = parser.parse_args()
    try:
        rebuild(arguments.photos, arguments.work, arguments.from_shipped)
    except VisionError as error:
        sys.exit(str(error))
