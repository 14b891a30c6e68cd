"""Saved games and their journals."""

import zlib
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import UTC, datetime

from device.store.database import MAX_ROW_BYTES, Database, FullDiskError
from engine.errors import RefusalError
from engine.journal import Entry
from engine.names import MAX_TEXT, is_one_line
from engine.state import Ending


@dataclass(frozen=True)
class SavedGame:
    id: int
    game: str
    started: str
    """Only a label: a Pi has no clock of its own, so order comes from the revision."""
    practice: bool
    moves: int
    headline: str
    ending: Ending | None
    name: str = ""
    put_away: bool = False
    """The players have seen its ending and left it."""


def unpacked(entry: bytes) -> bytes:
    unpacking = zlib.decompressobj()
    plain = unpacking.decompress(entry, MAX_ROW_BYTES)
    if not unpacking.eof:
        raise zlib.error("cut short, or too long")
    return plain


class StoredJournal:
    def __init__(self, database: Database, match_id: int) -> None:
        self._database = database
        self.match_id = match_id

    @property
    def revision(self) -> int:
        return int(self._database.scalar("SELECT revision FROM matches WHERE id = ?", self.match_id))

    def __len__(self) -> int:
        return int(self._database.scalar("SELECT length FROM matches WHERE id = ?", self.match_id) or 0)

    def __getitem__(self, position: int) -> Entry:
        packed = self._database.scalar(
            "SELECT entry FROM entries WHERE match = ? AND position = ?", self.match_id, position
        )
        if packed is None:
            raise IndexError(position)
        try:
            return Entry.model_validate_json(unpacked(packed))
        except (zlib.error, ValueError, TypeError) as error:
            damage = f"Move {position} of saved game {self.match_id} is damaged"
            raise self._database.note_damage(damage) from error

    def rewrite(self, position: int, entries: Sequence[Entry]) -> None:
        database = self._database
        with database.transaction():
            database.run("DELETE FROM entries WHERE match = ? AND position >= ?", self.match_id, position)
            for at, entry in enumerate(entries, position):
                packed = zlib.compress(entry.model_dump_json().encode(), 1)
                database.run("INSERT INTO entries VALUES (?, ?, ?)", self.match_id, at, packed)
            ending = (entries[-1] if entries else self[position - 1]).ending
            database.run(
                "UPDATE matches SET length = ?, ending = ? WHERE id = ?",
                position + len(entries),
                ending and ending.model_dump_json(),
                self.match_id,
            )
            self.bring_forward()

    def bring_forward(self) -> None:
        """Make this the latest match, under a revision that no prompt of any match has had."""
        revision = self._database.scalar(
            "UPDATE counters SET value = value + 1 WHERE name = 'revision' RETURNING value"
        )
        self._database.run(
            "UPDATE matches SET revision = ?, put_away = 0 WHERE id = ?", revision, self.match_id
        )

    def transaction(self) -> AbstractContextManager[object]:
        return self._database.transaction()


class Matches:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, game: str, *, practice: bool = False, continues: int | None = None) -> StoredJournal:
        match_id = self._database.scalar(
            "INSERT INTO matches (game, started, practice, continues) VALUES (?, ?, ?, ?) RETURNING id",
            game,
            datetime.now(UTC).isoformat(timespec="minutes"),
            practice,
            continues,
        )
        return self.journal(match_id)

    def journal(self, match_id: int) -> StoredJournal:
        return StoredJournal(self._database, match_id)

    def saved(self) -> list[SavedGame]:
        """Most recently played first."""
        return self._select("1")

    def get(self, match_id: int) -> SavedGame | None:
        return next(iter(self._select("id = ?", match_id)), None)

    def campaigns(self, game: str) -> list[SavedGame]:
        """Finished matches whose campaign can go on. Each is continued once, so nothing is earned twice."""
        last = self._select(
            "game = ? AND id NOT IN (SELECT continues FROM matches WHERE continues > 0)", game
        )
        return [saved for saved in last if saved.ending and saved.ending.campaign]

    def label(self, match_id: int, headline: str) -> None:
        self._database.run("UPDATE matches SET headline = ? WHERE id = ?", headline, match_id)

    def name(self, match_id: int, name: str) -> None:
        """An empty name takes the old one away."""
        if name.strip() and not is_one_line(name):
            raise RefusalError(f"Give one line of at most {MAX_TEXT} characters")
        if not self._database.run(
            "UPDATE matches SET name = ? WHERE id = ? RETURNING id", " ".join(name.split()), match_id
        ):
            raise RefusalError("There is no such saved game")

    def put_away(self, match_id: int) -> None:
        self._database.run("UPDATE matches SET put_away = 1 WHERE id = ?", match_id)

    def highest_number(self) -> int:
        """Deleted games count."""
        return int(self._database.scalar("SELECT seq FROM sqlite_sequence WHERE name = 'matches'") or 0)

    def go_on_from(self, number: int) -> None:
        highest = max(number, self.highest_number())
        self._database.run("DELETE FROM sqlite_sequence WHERE name = 'matches'")
        self._database.run("INSERT INTO sqlite_sequence VALUES ('matches', ?)", highest)

    def delete(self, match_id: int) -> None:
        try:
            self._delete(match_id)
        except FullDiskError:
            self._database.make_room()
            self._delete(match_id)

    def _delete(self, match_id: int) -> None:
        with self._database.transaction():
            # A later match inherits the link, or an earlier one could be continued twice.
            self._database.run(
                "UPDATE matches SET continues = (SELECT continues FROM matches WHERE id = ?1)"
                " WHERE continues = ?1",
                match_id,
            )
            self._database.run("DELETE FROM entries WHERE match = ?", match_id)
            self._database.run("DELETE FROM matches WHERE id = ?", match_id)

    def _select(self, condition: str, *values: object) -> list[SavedGame]:
        # A store that is opened only for reading is not upgraded.
        newer = "name, put_away" if self._database.scalar("PRAGMA user_version") > 1 else "'', 0"
        rows = self._database.run(
            f"SELECT id, game, started, practice, length, headline, ending, {newer} FROM matches"
            f" WHERE {condition} ORDER BY revision DESC",
            *values,
        )
        return [
            SavedGame(
                match_id,
                game,
                started,
                bool(practice),
                length,
                headline,
                Ending.model_validate_json(ending) if ending else None,
                name,
                bool(put_away),
            )
            for match_id, game, started, practice, length, headline, ending, name, put_away in rows
        ]
