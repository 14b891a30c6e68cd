"""The SQLite file: its format, its checks and its transactions."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from device.errors import TablesideError

FORMAT = 1
SCHEMA = f"""
BEGIN;
CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO counters VALUES ('revision', 0);
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    started TEXT NOT NULL,
    practice INTEGER NOT NULL,
    continues INTEGER,
    revision INTEGER NOT NULL DEFAULT 0,
    length INTEGER NOT NULL DEFAULT 0,
    headline TEXT NOT NULL DEFAULT '',
    ending TEXT
);
CREATE TABLE entries (
    match INTEGER NOT NULL, position INTEGER NOT NULL, entry BLOB NOT NULL, PRIMARY KEY (match, position)
);
CREATE TABLE cards (
    game TEXT NOT NULL, deck TEXT NOT NULL, name TEXT NOT NULL, used INTEGER NOT NULL, fields TEXT NOT NULL,
    PRIMARY KEY (game, deck, name)
) WITHOUT ROWID;
CREATE TABLE switches (game TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (game, id)) WITHOUT ROWID;
CREATE TABLE events (number INTEGER PRIMARY KEY AUTOINCREMENT, event TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class StoreError(TablesideError):
    """Something could not be saved or loaded. What was saved before is intact."""


class UnusableStoreError(StoreError):
    """The file is damaged, or comes from a newer release."""


def _explained(error: sqlite3.Error) -> StoreError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in DAMAGE:
        return UnusableStoreError("The saved games are damaged")
    if code == sqlite3.SQLITE_FULL:
        return StoreError("Not saved: the disk is full. Free some space, then try again")
    return StoreError(f"Not saved: {error}. Check the SD card and its free space")


class Database:
    """One connection, for one thread at a time."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        # A writer takes its lock at once, so that it waits for `tableside cards import` instead of failing.
        self._begin = "BEGIN" if read_only else "BEGIN IMMEDIATE"
        uri = f"{path.resolve().as_uri()}?mode={'ro' if read_only else 'rwc'}"
        try:
            self._connection = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
        except sqlite3.Error as error:
            raise StoreError(f"Cannot open {path}: {error}. Check the folder's permissions") from error
        try:
            self._prepare(read_only)
        except BaseException:
            self.close()
            raise

    def _prepare(self, read_only: bool) -> None:
        found = self.scalar("PRAGMA user_version")
        if found > FORMAT:
            raise UnusableStoreError(f"The saved games are from a newer Tableside (format {found})")
        if not found and self.scalar("SELECT count(*) FROM sqlite_master"):
            raise UnusableStoreError("The saved games are not Tableside's")
        if read_only:
            return
        self.run("PRAGMA journal_mode = WAL")
        self.run("PRAGMA synchronous = FULL")
        if not found:
            try:
                self._connection.executescript(SCHEMA)
            except sqlite3.Error as error:
                raise _explained(error) from error

    def run(self, statement: str, *values: object) -> Sequence[Any]:
        try:
            return self._connection.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise _explained(error) from error

    def scalar(self, statement: str, *values: object) -> Any:
        rows = self.run(statement, *values)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Nests: only the outermost one commits, and it returns once the disk has the data."""
        if self._connection.in_transaction:
            yield
            return
        self.run(self._begin)
        try:
            yield
            self.run("COMMIT")
        except BaseException:
            self._connection.rollback()
            raise

    def copy_to(self, path: Path) -> None:
        try:
            with closing(sqlite3.connect(path)) as copy:
                self._connection.backup(copy)
        except sqlite3.Error as error:
            raise _explained(error) from error

    def close(self) -> None:
        self._connection.close()


def set_aside(path: Path) -> Path:
    """Rename the store and its write-ahead log without touching their bytes."""
    aside = next(
        candidate for n in count(1) if not (candidate := path.with_stem(f"{path.stem}-aside-{n}")).exists()
    )
    for suffix in ("-wal", "-shm", ""):
        if (part := path.with_name(path.name + suffix)).exists():
            part.rename(aside.with_name(aside.name + suffix))
    return aside


def unusable_because(path: Path) -> str | None:
    """Only reads. A passing fault, such as a full disk, is raised: it is no reason to start afresh."""
    if not path.exists():
        return None
    try:
        with closing(Database(path, read_only=True)) as database:
            return None if database.scalar("PRAGMA quick_check(1)") == "ok" else "The saved games are damaged"
    except UnusableStoreError as error:
        return str(error)


def check_store(path: Path) -> str | None:
    """Whatever is wrong with the file, in words."""
    try:
        return unusable_because(path)
    except StoreError as error:
        return str(error)
