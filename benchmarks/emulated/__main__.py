"""Checks the last commit on an emulated 64-bit ARM board. docs/building.md says what it needs and fakes."""

import argparse
import subprocess
import sys
from pathlib import Path

from benchmarks.emulated.checks import IN_ORDER, Checks
from benchmarks.emulated.image import PROJECT, SYSTEM, build
from benchmarks.emulated.machine import Board, CheckError


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memory", type=int, default=512, help="in MB")
    parser.add_argument("--folder", type=Path, default=PROJECT / "build/emulated", help="keeps the disks")
    options = parser.parse_args()

    commit = subprocess.check_output(["git", "-C", PROJECT, "rev-parse", "HEAD"], text=True)[:7]
    folder = options.folder.resolve() / f"{SYSTEM}-{commit}"
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "disk.img").exists():
        build(commit, folder)

    board = Board(folder, options.memory)
    checks = Checks(board)
    try:
        for check in IN_ORDER:
            name = check.__name__.replace("_", " ")
            print(f"ok: {name}: {check(checks)}", flush=True)
    except CheckError as error:
        sys.exit(f"FAILED: {name}: {error}\nThe board's console is in {folder / 'console.log'}")
    finally:
        board.pull_the_plug()


main()
