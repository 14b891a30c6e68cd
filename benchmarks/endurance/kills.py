"""Kills the daemon at random moments, and compares what is left with a twin that was never killed.

python -m benchmarks.endurance.kills [--kills 500] [--seed 0]
"""

import argparse
import json
import os
import shutil
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NoReturn

from benchmarks.endurance import player
from device.loop.daemon import Daemon
from device.store.home import Home

KILLS_A_HOME = 25
LEAVING = 0.01
MOST_MOVES = 20


def _play_until_killed(home: Home, seed: str, pipe: int) -> NoReturn:
    try:
        daemon = player.switched_on(home)

        def tell() -> None:
            os.write(pipe, b"%d\n" % player.revision(daemon))

        player.on_anything_shown(daemon, tell)
        while True:
            player.play_on(daemon, seed, leaving=LEAVING)
    except BaseException:  # noqa: BLE001 - a forked child must not return into its parent's code
        traceback.print_exc()
        os._exit(1)


def _kill_one(home: Home, seed: str, rng: Random) -> set[int]:
    """Returns the revisions that were shown before the kill."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        os.close(reading)
        _play_until_killed(home, seed, writing)
    os.close(writing)
    shown: set[int] = set()
    with os.fdopen(reading, "rb") as lines:
        # Some kills land in start-up: in creating the store, or in recovering from the kill before.
        moves = max(0, rng.randint(-3, MOST_MOVES))
        while len(shown) < moves and (line := lines.readline()):
            shown.add(int(line))
        time.sleep(rng.uniform(0, 0.03))
        os.kill(child, signal.SIGKILL)
        if not os.WIFSIGNALED(os.waitpid(child, 0)[1]):
            raise RuntimeError("the daemon failed by itself")
        return shown | set(map(int, lines))


def _verdict(survivor: Daemon, twin: Daemon, seed: str, shown: int) -> str:
    saved = player.revision(survivor)
    if survivor.appliance.faults:
        return "store_faults"
    if saved < shown:
        return "lost"
    while player.revision(twin) < saved:
        player.play_on(twin, seed, leaving=LEAVING)
    if player.fingerprint(survivor) != player.fingerprint(twin):
        return "differed"
    return "saved_before_shown" if saved > shown else "as_shown"


def _endure(folder: Path, kills: int, seed: str, tally: Counter[str]) -> None:
    rng, home, shown = Random(seed), Home(folder / "home"), 0
    home.root.mkdir()
    with closing(player.switched_on(Home(folder / "twin"))) as twin:
        for _ in range(kills):
            revisions = _kill_one(home, seed, rng)
            shown = max([shown, *revisions])
            # Opening the store repairs it, and the next child must meet it as the kill left it.
            copy = Home(shutil.copytree(home.root, folder / "copy"))
            with closing(player.switched_on(copy)) as survivor:
                tally[_verdict(survivor, twin, seed, shown)] += 1
            shutil.rmtree(copy.root)
            tally.update(kills=1, moves_shown=len(revisions), before_a_first_move=int(not revisions))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    player.load_the_games()
    tally = Counter(kills=0, lost=0, differed=0, store_faults=0)
    for done in range(0, options.kills, KILLS_A_HOME):
        with TemporaryDirectory() as folder:
            _endure(Path(folder), min(KILLS_A_HOME, options.kills - done), f"{options.seed}/{done}", tally)
    print(json.dumps(tally))
    sys.exit(bool(tally["lost"] or tally["differed"] or tally["store_faults"]))


if __name__ == "__main__":
    main()
