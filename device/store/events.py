"""The numbered stream of rolls and outcomes. It is saved with the moves, so a restart leaves no gap."""

import json
from typing import Any

from device.store.database import Database

KEPT = 10_000

Event = dict[str, Any]


class Events:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, event: Event) -> Event:
        number = self._database.scalar(
            "INSERT INTO events (event) VALUES (?) RETURNING number", json.dumps(event)
        )
        self._database.run("DELETE FROM events WHERE number <= ?", number - KEPT)
        return event | {"number": number}

    def after(self, number: int, limit: int = 200) -> list[Event]:
        rows = self._database.run(
            "SELECT number, event FROM events WHERE number > ? ORDER BY 1 LIMIT ?", number, limit
        )
        return [json.loads(event) | {"number": at} for at, event in rows]

    def latest(self) -> int:
        return int(self._database.scalar("SELECT seq FROM sqlite_sequence WHERE name = 'events'") or 0)

    def go_on_from(self, number: int) -> None:
        self._database.run("DELETE FROM events")
        self._database.run("DELETE FROM sqlite_sequence WHERE name = 'events'")
        self._database.run("INSERT INTO sqlite_sequence VALUES ('events', ?)", number)
