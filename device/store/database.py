"""The SQLite file: its format and its transactions."""

import errno
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from device.errors import TablesideError
from device.store import checksums
from device.store.disk import replacing
from device.store.notes import damage_note, leave_note, suspicion_note
from device.store.schema import FORMAT, upgrade_script
from device.store.space import LITTLE_ROOM_BYTES, free_bytes, release_reserve

DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_TOOBIG)
# At start-up a full disk shows first as no room for the write-ahead log's index.
NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
DAMAGED = "The saved games are damaged"
GARBLED = ("Could not decode", "unsupported file format")
MAX_ROW_BYTES = 32_000_000
SHORT_LOG_PAGES = 64


class StoreError(TablesideError):
    """Something could not be saved or loaded. What was saved before is intact."""


class UnusableStoreError(StoreError):
    """The file is damaged, or comes from a newer release."""


class FullDiskError(StoreError):
    """There is no room for the change."""


def error_code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0)


class Database:
    """One connection, for one thread at a time."""

    _data_version: int | None = None

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        # A writer takes its lock at once, so that it waits for `tableside cards import` instead of failing.
        self._begin = "BEGIN" if read_only else "BEGIN IMMEDIATE"
        self._path = path
        self._saving = False
        if not read_only and not path.exists():
            self._create()
        if path.is_file() and not path.stat().st_size:
            # SQLite would take it for a new one, and delete the write-ahead log beside it.
            raise UnusableStoreError(f"{DAMAGED}: their file is empty")
        uri = f"{path.resolve().as_uri()}?mode={'ro' if read_only else 'rw'}"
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

    def _create(self) -> None:
        """It gets its name only once it is whole, so a store that is found empty has been damaged."""
        with self._explaining(), replacing(self._path) as draft, closing(sqlite3.connect(draft)) as new:
            new.executescript(f"PRAGMA journal_mode = OFF; {upgrade_script(0)} PRAGMA journal_mode = WAL")
            # The log of a store that was deleted would be played into this one.
            self._path.with_name(f"{self._path.name}-wal").unlink(missing_ok=True)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            raise self._explained(error) from error

    def _explained(self, error: Exception) -> StoreError:
        # Only damage puts bytes that are not text where text was written.
        garbled = isinstance(error, UnicodeDecodeError) or str(error).startswith(GARBLED)
        if garbled or error_code(error) & 0xFF in DAMAGE:
            if not self._saving:
                return UnusableStoreError(DAMAGED)
            leave_note(suspicion_note(self._path))
            return UnusableStoreError(f"{DAMAGED}. Switch off and on to have them checked")
        failed = "Not saved" if self._saving else "Cannot use the saved games"
        if error_code(error) in NO_ROOM or getattr(error, "errno", None) == errno.ENOSPC:
            advice = ". Free space in Home, Saved data" if self._saving else ""
            return FullDiskError(f"{failed}: the disk is full{advice}")
        reason = getattr(error, "strerror", None) or error
        return StoreError(f"{failed}: {reason}. Check the SD card and its free space")

    def _prepare(self, read_only: bool) -> None:
        self._connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_ROW_BYTES)
        found = self.scalar("PRAGMA user_version")
        if found > FORMAT:
            raise UnusableStoreError(f"The saved games are from a newer Tableside (format {found})")
        if found <= 0 and self.scalar("SELECT count(*) FROM sqlite_master"):
            raise UnusableStoreError("The saved games are not Tableside's")
        if found <= 0:
            raise UnusableStoreError(f"{DAMAGED}: their file is empty")
        if read_only:
            return
        self.run("PRAGMA journal_mode = WAL")
        self.run("PRAGMA synchronous = FULL")
        # Wiping what is deleted would need as much room again, when a game is deleted for want of it.
        self.run("PRAGMA secure_delete = OFF")
        with self._explaining():
            if found < FORMAT:
                self._upgrade(found)
            checksums.keep_checksums(self._connection)
            if free_bytes(self._path.parent) < LITTLE_ROOM_BYTES:
                self._keep_the_log_short()

    def _upgrade(self, found: int) -> None:
        """The copy is what an older release can go back to, since it refuses the upgraded file."""
        with replacing(self._path.with_stem(f"{self._path.stem}-format-{found}")) as draft:
            self.copy_to(draft)
        self._connection.executescript(upgrade_script(found))

    def _keep_the_log_short(self) -> None:
        """Play then goes on in the pages of deleted games, without a byte more of the disk."""
        self.run(f"PRAGMA wal_autocheckpoint = {SHORT_LOG_PAGES}")

    def make_room(self) -> None:
        """For one more change on a full disk."""
        release_reserve(self._path.parent)
        self._keep_the_log_short()
        with suppress(FullDiskError):
            self.run("PRAGMA wal_checkpoint(RESTART)")

    def note_damage(self, what: str) -> StoreError:
        """For a row that does not read. The owner is offered a backup."""
        if self._saving:
            leave_note(damage_note(self._path), what)
        return StoreError(what)

    def changed_row(self) -> tuple[str, str] | None:
        with self._explaining():
            return checksums.first_changed(self._connection)

    def take_as_right(self) -> None:
        """The owner has chosen to go on with the rows as they now are."""
        with self._explaining():
            checksums.take_as_right(self._connection)

    def run(self, statement: str, *values: object) -> Sequence[Any]:
        with self._explaining():
            return self._connection.execute(statement, values).fetchall()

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

    @property
    def writes(self) -> int:
        """Rows that this connection has changed."""
        return self._connection.total_changes

    def changed_elsewhere(self) -> bool:
        """Whether another connection, such as a command's, has written since this was last asked."""
        before, self._data_version = self._data_version, self.scalar("PRAGMA data_version")
        return bool(before != self._data_version)

    def copy_to(self, path: Path) -> None:
        with self._explaining(), closing(sqlite3.connect(path)) as copy:
            self._connection.backup(copy)

    def close(self) -> None:
        self._connection.close()


class NoDatabase(Database):
    """Stands in while the file cannot be opened. It is empty, and refuses every change for that reason."""

    def __init__(self, problem: str) -> None:
        self._problem = problem
        self._begin = "BEGIN IMMEDIATE"
        self._connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        self._connection.executescript(f"{upgrade_script(0)} PRAGMA query_only = ON")

    def _explained(self, error: Exception) -> StoreError:
        return StoreError(self._problem)
