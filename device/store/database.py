"""The SQLite file: its format, its checks and its transactions."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from device.errors import TablesideError
from device.store.disk import replacing
from device.store.schema import FORMAT, upgrade_script

DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# At start-up a full disk shows first as no room for the write-ahead log's index.
NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
ALWAYS_CHECKED_BYTES = 8_000_000
"""A larger store would hold up the first screen, so it is checked whole only after damage was met."""


class StoreError(TablesideError):
    """Something could not be saved or loaded. What was saved before is intact."""


class UnusableStoreError(StoreError):
    """The file is damaged, or comes from a newer release."""


def _code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0)


def _suspicion(path: Path) -> Path:
    return path.with_name(f"{path.name}-suspect")


class Database:
    """One connection, for one thread at a time."""

    _data_version: int | None = None

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        # A writer takes its lock at once, so that it waits for `tableside cards import` instead of failing.
        self._begin = "BEGIN" if read_only else "BEGIN IMMEDIATE"
        self._path = path
        self._saving = False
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
        self._saving = not read_only

    def _explained(self, error: sqlite3.Error) -> StoreError:
        if _code(error) & 0xFF in DAMAGE:
            if not self._saving:
                return UnusableStoreError("The saved games are damaged")
            with suppress(OSError):
                _suspicion(self._path).touch()
            return UnusableStoreError("The saved games are damaged. Switch off and on to have them checked")
        failed = "Not saved" if self._saving else "Cannot use the saved games"
        if _code(error) in NO_ROOM:
            return StoreError(f"{failed}: the disk is full. Free some space to go on")
        return StoreError(f"{failed}: {error}. Check the SD card and its free space")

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
        if found < FORMAT:
            self._upgrade(found)

    def _upgrade(self, found: int) -> None:
        """The copy is what an older release can go back to, since it refuses the upgraded file."""
        try:
            if found:
                with replacing(self._path.with_stem(f"{self._path.stem}-format-{found}")) as draft:
                    self.copy_to(draft)
            self._connection.executescript(upgrade_script(found))
        except OSError as error:
            raise StoreError(f"Cannot copy the saved games before updating them: {error.strerror}") from error
        except sqlite3.Error as error:
            raise self._explained(error) from error

    def run(self, statement: str, *values: object) -> Sequence[Any]:
        try:
            return self._connection.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise self._explained(error) from error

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

    def changed_elsewhere(self) -> bool:
        """Whether another connection, such as a command's, has written since this was last asked."""
        before, self._data_version = self._data_version, self.scalar("PRAGMA data_version")
        return bool(before != self._data_version)

    def copy_to(self, path: Path) -> None:
        try:
            with closing(sqlite3.connect(path)) as copy:
                self._connection.backup(copy)
        except sqlite3.Error as error:
            raise self._explained(error) from error

    def close(self) -> None:
        self._connection.close()


class NoDatabase(Database):
    """Stands in while the file cannot be opened. It is empty, and refuses every change for that reason."""

    def __init__(self, problem: str) -> None:
        self._problem = problem
        self._begin = "BEGIN IMMEDIATE"
        self._connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        self._connection.executescript(f"{upgrade_script(0)} PRAGMA query_only = ON")

    def _explained(self, error: sqlite3.Error) -> StoreError:
        return StoreError(self._problem)


def set_aside(path: Path) -> Path:
    """Rename the store and its write-ahead log without touching their bytes."""
    aside = next(
        candidate for n in count(1) if not (candidate := path.with_stem(f"{path.stem}-aside-{n}")).exists()
    )
    for suffix in ("-wal", "-shm", ""):
        if (part := path.with_name(path.name + suffix)).exists():
            part.rename(aside.with_name(aside.name + suffix))
    return aside


def unusable_because(path: Path, *, whole: bool = True) -> str | None:
    """Only reads. A passing fault, such as a full disk, is raised: it is no reason to start afresh."""
    if not path.exists():
        return None
    try:
        with closing(Database(path, read_only=True)) as database:
            found = database.scalar(f"PRAGMA quick_check({1 if whole else 'matches'})")
            return None if found == "ok" else "The saved games are damaged"
    except UnusableStoreError as error:
        return str(error)
    except StoreError as error:
        # The power failed while the file was being created. Opening it for writing puts that right.
        if _code(error.__cause__) == sqlite3.SQLITE_READONLY_ROLLBACK:
            return None
        raise


def check_or_set_aside(path: Path) -> str | None:
    """Returns what to tell the owner, if it did."""
    if not path.exists():
        return None
    suspicion = _suspicion(path)
    reason = unusable_because(path, whole=suspicion.exists() or path.stat().st_size <= ALWAYS_CHECKED_BYTES)
    message = f"{reason}. They are kept, untouched, as {set_aside(path).name}" if reason else None
    suspicion.unlink(missing_ok=True)
    return message


def check_store(path: Path) -> str | None:
    """Whatever is wrong with the file, in words."""
    try:
        return unusable_because(path)
    except StoreError as error:
        return str(error)
