"""Finding damage in the store, and setting aside one that cannot be used."""

import re
import sqlite3
import zlib
from contextlib import closing
from itertools import count
from pathlib import Path

from device.store.database import DAMAGED, Database, StoreError, UnusableStoreError, error_code
from device.store.home import Home
from device.store.matches import unpacked
from device.store.notes import damage_note, leave_note, suspicion_note
from device.store.schema import FORMATS

ALWAYS_CHECKED_BYTES = 8_000_000
"""A larger store would hold up the first screen, so it is checked whole only after damage was met."""
COLUMNS = "SELECT one.name, part.* FROM sqlite_master AS one, pragma_table_info(one.name) AS part"
MISSING = "The saved games are missing"
MOVES_AT_ONCE = 100


def check_store(path: Path) -> str | None:
    """Whatever is wrong with the file or with any row in it, in words."""
    try:
        return damage_in(path)
    except StoreError as error:
        return str(error)


def damage_in(path: Path) -> str | None:
    """Reads everything. A passing fault is raised."""
    if (reason := unusable_because(path)) or not path.exists():
        return reason
    try:
        with closing(Database(path, read_only=True)) as database, database.transaction():
            if database.scalar("PRAGMA integrity_check(1)") != "ok":
                return DAMAGED
            return _damaged_game(database) or _damaged_row(database)
    except UnusableStoreError as error:
        return str(error)


def _damaged_game(database: Database) -> str | None:
    for match, length in database.run("SELECT id, length FROM matches"):
        whole = 0
        while moves := database.run(
            "SELECT position, entry FROM entries WHERE match = ? AND position >= ? ORDER BY 1 LIMIT ?",
            *(match, whole, MOVES_AT_ONCE),
        ):
            if not all(at == position and _unpacks(move) for at, (position, move) in enumerate(moves, whole)):
                break
            whole += len(moves)
        if moves or whole != length:
            return f"Saved game {match} is damaged"
    return None


def _unpacks(move: bytes) -> bool:
    try:
        return bool(unpacked(move))
    except (zlib.error, TypeError):
        return False


def _damaged_row(database: Database) -> str | None:
    match database.changed_row():
        case None:
            return None
        case "matches", key:
            return f"Saved game {key[:9]} is damaged"
        case "cards", key if name := re.search(r",'(.{1,60})'$", key.partition(",")[2]):
            return f"The card {name[1]!r} is damaged"
        case _:
            return DAMAGED


def unusable_because(path: Path, *, whole: bool = True) -> str | None:
    """Only reads. A passing fault, such as a full disk, is raised: it is no reason to start afresh."""
    if not path.exists():
        return None
    try:
        with closing(Database(path, read_only=True)) as database:
            found = database.scalar(f"PRAGMA quick_check({1 if whole else 'matches'})")
            return None if found == "ok" and _has_its_tables(database) else DAMAGED
    except UnusableStoreError as error:
        return str(error)
    except StoreError as error:
        # The power failed as the write-ahead log was turned on. Opening for writing puts that right.
        if error_code(error.__cause__) == sqlite3.SQLITE_READONLY_ROLLBACK:
            return None
        raise


def _has_its_tables(database: Database) -> bool:
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript("".join(FORMATS[: database.scalar("PRAGMA user_version")]))
        return set(model.execute(COLUMNS)) <= set(database.run(COLUMNS))


def check_or_set_aside(path: Path) -> str | None:
    """Returns what to tell the owner, if it did."""
    if not path.exists():
        if damage_note(path).exists() or not any(Home(path.parent).backups.glob("*.zip")):
            return None
        leave_note(damage_note(path), MISSING)
        return MISSING
    suspicion = suspicion_note(path)
    reason = unusable_because(path, whole=suspicion.exists() or path.stat().st_size <= ALWAYS_CHECKED_BYTES)
    if reason:
        leave_note(damage_note(path), reason)
    message = f"{reason}. They are kept, untouched, as {set_aside(path).name}" if reason else None
    suspicion.unlink(missing_ok=True)
    return message


def set_aside(path: Path) -> Path:
    """Rename the store and its write-ahead log without touching their bytes."""
    aside = next(
        candidate for n in count(1) if not (candidate := path.with_stem(f"{path.stem}-aside-{n}")).exists()
    )
    for suffix in ("-wal", "-shm", ""):
        if (part := path.with_name(path.name + suffix)).exists():
            part.rename(aside.with_name(aside.name + suffix))
    return aside
