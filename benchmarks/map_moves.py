"""An enemy's move on a map of ten times the box's tiles, against the same on the box's own.

Run as `python -m benchmarks.map_moves`.
"""

import time
import timeit
from importlib import import_module

from engine.games import TITLES


def milliseconds(game: str, scale: int) -> float:
    move = import_module(f"benchmarks.maps.{game.replace('-', '_')}").prepare(scale)
    return min(timeit.repeat(move, timer=time.process_time, number=5, repeat=9)) * 200


if __name__ == "__main__":
    for game in TITLES:
        small, large = milliseconds(game, 1), milliseconds(game, 10)
        print(f"{game:22}{small:8.2f} ms{large:8.2f} ms{large / small:6.1f} times")
