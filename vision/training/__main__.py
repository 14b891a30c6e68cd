"""Rebuilds the weights in `vision/dice/weights`."""

import argparse
import multiprocessing
import os
import sys
from pathlib import Path

from vision.dice import DiceReader
from vision.dice.network import WEIGHTS
from vision.errors import VisionError
from vision.training.recipe import ROUNDS, Run


def rebuild(run: Run, out: Path) -> None:
    if not (run.photo_folder / "labels.jsonl").is_file():
        raise VisionError(f"{run.photo_folder} has no labels.jsonl. Give the folder of training photos.")
    run.begin()
    # The networks are too small to gain from threads, so each job gets a process.
    os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
    with multiprocessing.get_context("spawn").Pool(min(os.cpu_count() or 1, 5)) as pool:
        for number in run.rounds:
            if number > 1:
                pool.apply(run.label_photos)
            pool.starmap(run.render, [(number, what) for what in ROUNDS[number].shards], 1)
            pool.starmap(run.train, [(number, name) for name in ROUNDS[number].steps], 1)
    run.export(out)
    DiceReader(weights=out)
    print(f"Wrote {out}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m vision.training", description=__doc__)
    add = parser.add_argument
    add("photos", type=Path, help="folder of training photos, with labels.jsonl")
    add("work", type=Path, help="folder for renders and checkpoints; empty it to start afresh")
    add("--from", dest="start", type=Path, metavar="DIR", help="train only the specialists, from these")
    add(
        "--from-shipped",
        dest="start",
        action="store_const",
        const=WEIGHTS,
        help="or from those shipped",
    )
    add("--size", type=float, default=1, help="the share of the renders, photos and steps to use")
    add("--out", type=Path, default=WEIGHTS, help="folder for the new weights")
    arguments = parser.parse_args()
    if not 0 < arguments.size <= 10:
        parser.error("--size is above 0 and at most 10")
    try:
        rebuild(Run(arguments.photos, arguments.work, arguments.start, arguments.size), arguments.out)
    except VisionError as error:
        sys.exit(str(error))
