"""Saved games, cards, house rules and events, in one SQLite file."""

from pathlib import Path

from device.store.checking import check_or_set_aside, check_store
from device.store.database import Database, NoDatabase, StoreError
from device.store.events import Events
from device.store.home import Home
from device.store.library import StoredLibrary
from device.store.matches import Matches, SavedGame

__all__ = ["SavedGame", "Store", "StoreError", "check_store"]


class Store:
    def __init__(
        self,
        path: Path,
        *,
        read_only: bool = False,
        set_aside_if_unusable: bool = True,
        empty_on_failure: bool = False,
    ) -> None:
        """The loop has the one writing store. Other threads open their own, read-only.

        With `empty_on_failure`, a file that does not open gives a `problem` and a store that takes nothing.
        """
        self.set_aside_message: str | None = None
        self.problem: str | None = None
        try:
            if not read_only:
                self._make_way(path, set_aside_if_unusable)
            self.database = Database(path, read_only=read_only)
        except StoreError as error:
            if not empty_on_failure:
                raise
            self.problem = str(error)
            self.database = NoDatabase(self.problem)
        self.matches = Matches(self.database)
        self.events = Events(self.database)

    def _make_way(self, path: Path, set_aside_if_unusable: bool) -> None:
        try:
            if Home(path.parent).pending_restore.exists():
                raise StoreError("A restore is unfinished. Switch off and on to finish it")
            path.parent.mkdir(parents=True, exist_ok=True)
            if set_aside_if_unusable:
                self.set_aside_message = check_or_set_aside(path)
        except OSError as error:
            raise StoreError(f"Cannot use {path.parent}: {error.strerror}. Check the SD card") from error

    def library(self, game: str) -> StoredLibrary:
        return StoredLibrary(self.database, game)

    def number_after(self, other: "Store") -> None:
        """For a restored store: it must not give out a prompt's, event's or game's number a second time."""
        revision = other.database.scalar("SELECT value FROM counters WHERE name = 'revision'")
        with self.database.transaction():
            self.database.run("UPDATE counters SET value = value + ? WHERE name = 'revision'", revision)
            self.database.run("UPDATE matches SET revision = revision + ?", revision)
            self.events.go_on_from(other.events.latest())
            self.matches.go_on_from(other.matches.highest_number())

    def close(self) -> None:
        self.database.close()
