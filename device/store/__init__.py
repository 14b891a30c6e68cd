"""Saved games, cards, house rules and events, in one SQLite file."""

from pathlib import Path

from device.store.database import Database, StoreError, check_store, set_aside, unusable_because
from device.store.events import Events
from device.store.library import StoredLibrary
from device.store.matches import Matches, SavedGame

__all__ = ["SavedGame", "Store", "StoreError", "check_store"]


class Store:
    def __init__(self, path: Path, *, read_only: bool = False, set_aside_if_unusable: bool = True) -> None:
        """The loop has the one writing store. Other threads open their own, read-only."""
        self.set_aside_message: str | None = None
        if not read_only:
            path.parent.mkdir(parents=True, exist_ok=True)
            if set_aside_if_unusable and (reason := unusable_because(path)):
                self.set_aside_message = f"{reason}. They are kept, untouched, as {set_aside(path).name}"
        self.database = Database(path, read_only=read_only)
        self.matches = Matches(self.database)
        self.events = Events(self.database)

    def library(self, game: str) -> StoredLibrary:
        return StoredLibrary(self.database, game)

    def number_after(self, other: "Store") -> None:
        """For a restored store: it must not give out a prompt id or an event number a second time."""
        revision = other.database.scalar("SELECT value FROM counters WHERE name = 'revision'")
        with self.database.transaction():
            self.database.run("UPDATE counters SET value = value + ? WHERE name = 'revision'", revision)
            self.database.run("UPDATE matches SET revision = revision + ?", revision)
            self.events.go_on_from(other.events.latest())

    def close(self) -> None:
        self.database.close()
