"""A checksum for each row, since SQLite cannot tell a flipped bit in a value from the value.

Triggers keep them, in the same transaction as the row, for every table that has a primary key.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

# Moves are packed with zlib, which has a checksum of its own.
UNCHECKED = ("checksums", "entries")


@dataclass(frozen=True)
class _Table:
    name: str
    keys: list[str]
    columns: list[str]

    def key(self, row: str) -> str:
        return _joined(row, self.keys)

    def checksum(self, row: str) -> str:
        return f"crc32(CAST({_joined(row, self.columns)} AS BLOB))"


def _joined(row: str, columns: list[str]) -> str:
    return " || ',' || ".join(f'quote({row}."{column}")' for column in columns)


def _tables(connection: sqlite3.Connection) -> Iterator[_Table]:
    connection.create_function("crc32", 1, zlib.crc32, deterministic=True)
    names = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    # Format 1 has none.
    for name in names if "checksums" in names else ():
        columns = connection.execute("SELECT name, pk FROM pragma_table_info(?)", (name,)).fetchall()
        if name not in UNCHECKED and (keys := [column for column, in_key in columns if in_key]):
            yield _Table(name, keys, [column for column, _ in columns])


def keep_checksums(connection: sqlite3.Connection) -> None:
    """From now on, for what this connection writes. The first time, also for what is there."""
    connection.executescript("PRAGMA temp_store = MEMORY; PRAGMA recursive_triggers = ON")
    for table in _tables(connection):
        drop = f"DELETE FROM checksums WHERE name = '{table.name}' AND key IN"
        add = f"INSERT INTO checksums VALUES ('{table.name}', {table.key('new')}, {table.checksum('new')});"
        for event, work in (
            ("INSERT", f"{drop} ({table.key('new')}); {add}"),
            ("UPDATE", f"{drop} ({table.key('old')}, {table.key('new')}); {add}"),
            ("DELETE", f"{drop} ({table.key('old')});"),
        ):
            trigger = f"{table.name}_{event} AFTER {event} ON main.{table.name}"
            connection.execute(f"CREATE TEMP TRIGGER {trigger} BEGIN {work} END")
    if not connection.execute("SELECT 1 FROM checksums LIMIT 1").fetchall():
        take_as_right(connection)


def take_as_right(connection: sqlite3.Connection) -> None:
    fill = "".join(
        f"INSERT INTO checksums SELECT '{table.name}', {table.key('one')}, {table.checksum('one')}"
        f" FROM {table.name} AS one;"
        for table in _tables(connection)
    )
    with connection:
        connection.executescript(f"BEGIN IMMEDIATE; DELETE FROM checksums; {fill}")


def first_changed(connection: sqlite3.Connection) -> tuple[str, str] | None:
    """The table and key of a row that is not as it was written, or is gone."""
    for table in _tables(connection):
        found = connection.execute(
            "SELECT key, checksum FROM checksums WHERE name = ?"
            f" EXCEPT SELECT {table.key('one')}, {table.checksum('one')} FROM {table.name} AS one LIMIT 1",
            (table.name,),
        ).fetchall()
        if found:
            return table.name, str(found[0][0])
    return None
