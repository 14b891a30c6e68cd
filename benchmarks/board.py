"""Times the board reader against the yardstick, and scores it on varied renders.

OMP_NUM_THREADS=1 python -m benchmarks.board YARDSTICK.onnx
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from tests.vision.board.trials import camouflaged, score
from vision.board import BoardReader, learn_board
from vision.board.render import Cube, Placement, Table

ROUNDS = 40


def cpu_seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def main(yardstick: str) -> None:
    cv2.setNumThreads(1)
    network = cv2.dnn.readNet(yardstick)
    network.setInput(np.zeros((1, 3, 224, 224), np.float32))
    table = Table(camera_height_mm=250)
    reader = BoardReader(learn_board(table.picture(), table.corners(), table.size_mm, table.fov_deg))
    cubes: list[Cube] = []
    for zone in ("black", "red", "orange", "orange", "yellow", "green", "blue", "white"):
        cubes.append(table.spot([zone], cubes))
    still = table.picture(cubes, seed=1)
    moves = {"still": Placement(), "nudged": Placement(3, 2, 1), "turned round": Placement(10, -15, 180)}
    for name, placement in moves.items():
        picture = table.picture(cubes, placement, seed=2)
        ratios = []
        for _ in range(ROUNDS):
            reader.read(still)
            unit = cpu_seconds(network.forward)
            ratios.append(cpu_seconds(partial(reader.read, picture)) / unit)
        print(f"{name}: {statistics.median(ratios):.2f} of the yardstick")
    for name, first, coloured in (("white", 1000, False), ("coloured", 2000, True)):
        counts = score(range(first, first + 12), scenes=6, coloured=coloured)
        print(f"{name} cubes: {dict(sorted(counts.items()))}")
    for colour in ("white", "black"):
        print("{} on {}: {} of {} seen".format(colour, colour, *camouflaged(range(3000, 3010), colour)))


if __name__ == "__main__":
    main(sys.argv[1])
