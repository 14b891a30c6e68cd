"""Records each write and sync of a short game, then starts from the disk as a cut at each would leave it.

python -m benchmarks.endurance.power_cut [--game ID] [--moves 80] [--seed 0] [--without-sync]
python -m benchmarks.endurance.power_cut --during upgrade|restore

It needs a C compiler. `--without-sync` is the control: SQLite stops syncing, and the run must fail.
"""

import argparse
import hashlib
import json
import logging
import os
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.endurance import cut_changes, player
from benchmarks.endurance.disk import Disk, Files, Record, append_record, files_in, read_records
from config import salvage_settings
from device.loop.daemon import Daemon
from device.store.disk import DRAFT_PREFIX
from device.store.home import Home

SHOWN, PLAYED, SETTING_SAVED, ENDED = "S", "P", "T", "E"
FAILURES = ("lost", "differed", "store_faults", "settings_lost")
# Far below SQLite's own, so that a short game has checkpoints and reuses its write-ahead log.
CHECKPOINT_PAGES = 50


def _play_recorded(home: Home, log: Path, options: argparse.Namespace) -> None:
    """From the very first start, with a change of settings and a clean restart on the way."""

    def switch_on() -> Daemon:
        daemon = player.switched_on(home)
        database = daemon.appliance.store.database
        database.run(f"PRAGMA wal_autocheckpoint = {CHECKPOINT_PAGES}")
        if options.without_sync:
            database.run("PRAGMA synchronous = OFF")
        player.on_anything_shown(daemon, lambda: append_record(log, SHOWN, player.revision(daemon)))
        return daemon

    daemon = switch_on()
    append_record(log, PLAYED, 0, player.fingerprint(daemon).encode())
    for move in range(options.moves):
        player.play_on(daemon, str(options.seed), [options.game])
        append_record(log, PLAYED, player.revision(daemon), player.fingerprint(daemon).encode())
        if daemon.appliance.play.prompt is None:
            append_record(log, ENDED, 0)
            break
        if move == 1:
            daemon.appliance.change_settings({"camera.mains_hz": 60})
            append_record(log, SETTING_SAVED, 0)
        if move == 2:
            daemon.close()
            daemon = switch_on()
    daemon.close()


def _change_recorded(home: Home, log: Path, change: str) -> None:
    for stage in cut_changes.stages(change, home):
        stage()
        append_record(log, ENDED, 0)


def _record(folder: Path, home: Home) -> list[Record]:
    log, recorder = folder / "log", folder / "recorder.so"
    source = Path(__file__).with_name("recorder.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", recorder, source, "-ldl"], check=True)
    subprocess.run(
        [sys.executable, "-m", __spec__.name, *sys.argv[1:]],
        env=os.environ
        | {"LD_PRELOAD": str(recorder), "RECORD_FOLDER": str(home.root), "RECORD_TO": str(log)},
        check=True,
    )
    return list(read_records(log))


def _rebuilt(home: Home, files: Files) -> Home:
    shutil.rmtree(home.root, ignore_errors=True)
    home.root.mkdir()
    for name, content in files.items():
        if content is None:
            (home.root / name).mkdir()
        else:
            (home.root / name).write_bytes(content)
    return home


def _cuts(disk: Disk, rng: Random) -> Iterator[tuple[bytes, Files]]:
    """Each with a key that is the same for the same disk. A start clears drafts away unread."""
    for share in (0, 0.5, 0.98, 1):
        files = disk.after_a_cut(lambda: rng.random() < share)  # noqa: B023
        read = sorted(name for name in files if DRAFT_PREFIX not in name)
        yield b"".join(name.encode() + hashlib.sha256(files[name] or b"").digest() for name in read), files


def _require_complete(disk: Disk, home: Home) -> None:
    """SQLite writes its index of the log through memory, and builds it anew after a cut."""
    differing = disk.after_a_cut(lambda: True).items() ^ files_in(home.root).items()
    if missed := {name for name, _ in differing if not name.endswith("-shm")}:
        raise RuntimeError(f"the recorder missed some writes to {missed}")


def _start_from(
    home: Home, played: dict[int, str], options: argparse.Namespace
) -> tuple[str | None, int, bool]:
    """Returns any failure, the revision that came back, and whether the changed setting did."""
    settings, problem = salvage_settings(home.settings)
    with closing(player.switched_on(home)) as daemon:
        if daemon.appliance.faults or problem:
            return "store_faults", 0, False
        revision = player.revision(daemon)
        if player.fingerprint(daemon) != played.get(revision):
            return "differed", 0, False
        player.play_on(daemon, str(options.seed), [options.game])
    return None, revision, settings.camera.mains_hz == 60


def _cut_everywhere(folder: Path, options: argparse.Namespace) -> Counter[str]:
    home = _rebuilt(Home(folder / "home"), {})
    records = _record(folder, home)
    played = {record.offset: record.data.decode() for record in records if record.kind == PLAYED}
    tally = Counter(dict.fromkeys(FAILURES, 0) | {"moves": len(played) - 1})
    disk, rng, shown, setting_saved = Disk(home.root, {}), Random(options.seed), 0, False
    outcomes: dict[bytes, tuple[str | None, int, bool]] = {}
    for record in records:
        shown = record.offset if record.kind == SHOWN else shown
        setting_saved |= record.kind == SETTING_SAVED
        disk.apply(record)
        tally.update(writes=int(record.kind == "w"), syncs=int(record.kind == "s"))
        tally.update(games_finished=int(record.kind == ENDED))
        for key, files in _cuts(disk, rng):
            if key not in outcomes:
                outcomes[key] = _start_from(_rebuilt(Home(folder / "rebuilt"), files), played, options)
            failure, revision, has_setting = outcomes[key]
            if not failure and revision < shown:
                failure = "lost"
            if not failure and setting_saved and not has_setting:
                failure = "settings_lost"
            tally.update(["cuts", failure or "whole"])
        if options.without_sync and tally["lost"]:
            return tally
    _require_complete(disk, home)
    tally["distinct_disks"] = len(outcomes)
    return tally


def _cut_during(change: str, folder: Path, seed: int) -> Counter[str]:
    home, rebuilt = _rebuilt(Home(folder / "home"), {}), Home(folder / "rebuilt")
    cut_changes.prepare(change, home)
    before = files_in(home.root)
    records = _record(folder, home)
    disk = Disk(home.root, before)
    stages = [cut_changes.after_a_start(_rebuilt(rebuilt, before))]
    for record in records:
        disk.apply(record)
        if record.kind == ENDED:
            stages.append(cut_changes.after_a_start(_rebuilt(rebuilt, disk.after_a_cut(lambda: True))))
    _require_complete(disk, home)
    disk, rng, tally = Disk(home.root, before), Random(seed), Counter(dict.fromkeys(FAILURES, 0))
    tally["distinct_stages"] = len(set(stages))
    outcomes: dict[bytes, str] = {}
    for record in records:
        disk.apply(record)
        tally.update(writes=int(record.kind == "w"), syncs=int(record.kind == "s"))
        stages = stages[record.kind == ENDED :]
        # A change that has said that it is done must last.
        allowed = stages[: 1 if record.kind == ENDED else 2]
        for key, files in _cuts(disk, rng):
            if key not in outcomes:
                outcomes[key] = cut_changes.after_a_start(_rebuilt(rebuilt, files))
            tally.update(["cuts", "whole" if outcomes[key] in allowed else "lost"])
    tally["distinct_disks"] = len(outcomes)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="axianquest")
    parser.add_argument("--moves", type=int, default=80)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--without-sync", action="store_true")
    parser.add_argument("--during", choices=("upgrade", "restore"))
    options = parser.parse_args()
    if recorded := os.environ.get("RECORD_FOLDER"):
        home, log = Home(Path(recorded)), Path(os.environ["RECORD_TO"])
        if options.during:
            _change_recorded(home, log, options.during)
        else:
            _play_recorded(home, log, options)
        return
    logging.disable(logging.WARNING)
    with TemporaryDirectory() as folder:
        if options.during:
            tally = _cut_during(options.during, Path(folder).resolve(), options.seed)
        else:
            tally = _cut_everywhere(Path(folder).resolve(), options)
    print(json.dumps(tally))
    sys.exit(any(tally[failure] for failure in FAILURES))


if __name__ == "__main__":
    main()
