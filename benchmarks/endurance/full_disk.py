"""Fills a small file system under a game in play, and then under a start. It prints what the OLED said.

sudo mount -t tmpfs -o size=48m,mode=1777 tmpfs FOLDER
python -m benchmarks.endurance.full_disk FOLDER
"""

import argparse
import json
import logging
import shutil
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.endurance import player
from device.loop.daemon import STORE_RETRY_S, Daemon
from device.panel.screens import ListScreen, VerdictScreen
from device.store import StoreError
from device.store.home import Home
from device.store.space import keep_reserve

MOST_BYTES = 64_000_000
OLD_GAME_MOVES = 500


def _fill(filler: Path) -> None:
    with suppress(OSError), filler.open("ab", buffering=0) as file:
        while True:
            file.write(bytes(4096))


def _complaint(daemon: Daemon) -> str:
    screen = daemon.panel.screen
    assert isinstance(screen, VerdictScreen) and "disk is full" in screen.lines[0], screen
    return screen.lines[0]


def _suffer(home: Home, filler: Path) -> dict[str, str]:
    said = {}
    _fill(filler)
    with closing(player.switched_on(home)) as daemon:
        said["at_the_first_start"] = _complaint(daemon)
    filler.unlink()
    with closing(player.switched_on(home)) as daemon:
        for _ in range(20):
            player.play_on(daemon, "full")
        _fill(filler)
        with suppress(StoreError):
            while True:
                saved = player.fingerprint(daemon)
                player.play_on(daemon, "full")
        said["in_play"] = _complaint(daemon)
        assert player.fingerprint(daemon) == saved
    _fill(filler)
    with closing(player.switched_on(home)) as daemon:
        if not daemon.appliance.store.problem:
            assert player.fingerprint(daemon) == saved
    filler.unlink()
    # Closing with room to spare takes the write-ahead log away, and the next start needs room for a new one.
    player.switched_on(home).close()
    _fill(filler)
    with closing(player.switched_on(home)) as daemon:
        said["at_a_later_start"] = _complaint(daemon)
        filler.unlink()
        time.sleep(STORE_RETRY_S)
        daemon.turn()
        assert player.fingerprint(daemon) == saved and not daemon.appliance.faults
        player.play_on(daemon, "full")
    return said


def _pick(daemon: Daemon, *labels: str) -> None:
    for label in labels:
        daemon.panel.clear()
        screen = daemon.panel.screen
        assert isinstance(screen, ListScreen), screen
        wanted = next(at for at, item in enumerate(screen.items) if item.startswith(label))
        for button in ["down"] * ((wanted - screen.selected) % len(screen.items)) + ["ok"]:
            daemon.press(button)
            daemon.turn()


def _free_from_the_buttons(home: Home, filler: Path) -> int:
    """Other files fill the disk and stay. Returns the moves then played in a deleted game's room."""
    with closing(player.switched_on(home)) as daemon:
        play = daemon.appliance.play
        player.carry_out(daemon, lambda: player.start(play, "dungeons-of-infinity", use_map=False))
        old = play.match_id
        while play.prompt and len(play.open_match.journal) < OLD_GAME_MOVES:
            player.play_on(daemon, "old")
        player.carry_out(daemon, lambda: player.start(play, "axianquest", use_map=False))
        keep_reserve(home.root)
    _fill(filler)
    with closing(player.switched_on(home)) as daemon:
        _complaint(daemon)
        daemon.panel.clear()
        daemon.press("ok")
        daemon.turn()
        _pick(daemon, "Use the spare room")
        time.sleep(STORE_RETRY_S)
        daemon.turn()
        daemon.appliance.at_home = True
        daemon.panel.restart()
        _pick(daemon, "Saved data", "Free space", f"{old} ", "Delete it")
        assert daemon.appliance.store.matches.get(old or 0) is None
        moves = 0
        with suppress(StoreError):
            while moves < OLD_GAME_MOVES:
                player.play_on(daemon, "freed", ["axianquest"])
                moves += 1
        return moves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    small = parser.parse_args().folder
    if shutil.disk_usage(small).total > MOST_BYTES:
        parser.error(f"{small} will be filled, so it must be on a file system of at most 64 MB")
    logging.disable(logging.WARNING)
    with TemporaryDirectory(dir=small) as folder:
        home, filler = Home(Path(folder)), Path(folder, "filler")
        said = _suffer(home, filler)
        print(json.dumps(said | {"moves_after_freeing": _free_from_the_buttons(home, filler)}, indent=1))


if __name__ == "__main__":
    main()
