"""The changes to all of the owner's data at once, for `power_cut`: an upgrade, a restore, and taking it back.

Each gives what the data folder may hold after a cut: before the change or after it, and nothing between.
"""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from benchmarks.endurance import player
from config import salvage_settings
from device.store import Store, backup, check_store
from device.store.home import Home
from device.store.schema import FORMATS
from vision.teaching import TaughtDice

MOVES = 6


def _lived_in(home: Home, seed: str, mains_hz: int) -> None:
    with closing(player.switched_on(home)) as daemon:
        for _ in range(MOVES):
            player.play_on(daemon, seed, ["axianquest"])
        daemon.appliance.change_settings({"camera.mains_hz": mains_hz})
    TaughtDice(home.dice).add(seed, "sun", np.full((60, 60, 3), 200, np.uint8))


def _backup_of(home: Home) -> Path:
    return home.root.with_name("backup.zip")


def prepare(change: str, home: Home) -> None:
    _lived_in(home, "ours", 50)
    if change == "restore":
        _lived_in(other := Home(home.root.with_name("other")), "theirs", 60)
        backup.write_backup(other, _backup_of(home))
        return
    with closing(sqlite3.connect(":memory:")) as first, closing(sqlite3.connect(home.store)) as store:
        first.executescript(FORMATS[0])
        tables = "SELECT name FROM sqlite_master WHERE type = 'table'"
        for (later,) in set(store.execute(tables)) - set(first.execute(tables)):
            store.execute(f"DROP TABLE {later}")
        columns = "SELECT name FROM pragma_table_info('matches')"
        for (later,) in set(store.execute(columns)) - set(first.execute(columns)):
            store.execute(f"ALTER TABLE matches DROP COLUMN {later}")
        store.execute("PRAGMA user_version = 1")


def stages(change: str, home: Home) -> Iterator[Callable[[], object]]:
    if change == "restore":
        yield lambda: backup.restore(home, _backup_of(home))
        yield lambda: backup.take_back(home)
    else:
        yield lambda: Store(home.store).close()


def _saved_in(store: Path) -> object:
    with closing(Store(store, read_only=True)) as opened:
        return [
            opened.database.run(f"SELECT * FROM {table} ORDER BY 1, 2, 3") for table in ("entries", "cards")
        ]


def after_a_start(home: Home) -> str:
    """All that the owner has, once the device has started. It raises if anything is damaged or not kept."""
    backup.finish_restoring(home)
    settings, problem = salvage_settings(home.settings)
    with closing(player.switched_on(home)) as daemon:
        faults = daemon.appliance.faults or problem or check_store(home.store)
        assert not faults and daemon.appliance.play.prompt, faults
    saved = _saved_in(home.store)
    copies = [_saved_in(copy) == saved for copy in home.root.glob("*-format-1.db")]
    dice = [kind.name for kind in TaughtDice(home.dice).kinds()]
    return hashlib.sha256(repr((saved, copies, settings.camera.mains_hz, dice)).encode()).hexdigest()
