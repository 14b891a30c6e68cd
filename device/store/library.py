"""The owner's cards and house rules for one game."""

import json
from collections.abc import Iterable, Mapping
from functools import cached_property

from device.store.database import Database
from device.store.looks import StoredLooks
from engine.errors import RefusalError
from engine.games import load_game
from engine.prompts import CardRef
from engine.saves import Migrations
from engine.state import CardValue


class StoredLibrary:
    def __init__(self, database: Database, game: str) -> None:
        self._database = database
        self._game = game
        self.looks = StoredLooks(database, game)

    @cached_property
    def _migrations(self) -> Migrations:
        try:
            return load_game(self._game).migrations
        except RefusalError:
            # The cards of an added game outlast its package.
            return Migrations()

    def cards(self, deck: str) -> dict[str, dict[str, CardValue]]:
        rows = self._database.run(
            "SELECT name, fields FROM cards WHERE game = ? AND deck = ? ORDER BY name", self._game, deck
        )
        return {name: self._migrations.card(deck, json.loads(fields)) for name, fields in rows}

    def card(self, deck: str, name: str) -> dict[str, CardValue]:
        fields = self._database.scalar(
            "SELECT fields FROM cards WHERE game = ? AND deck = ? AND name = ?", self._game, deck, name
        )
        return self._migrations.card(deck, json.loads(fields or "{}"))

    def put(self, deck: str, name: str, fields: Mapping[str, CardValue]) -> None:
        self._database.run(
            "INSERT INTO cards VALUES (?, ?, ?, 0, ?) ON CONFLICT DO UPDATE SET fields = excluded.fields",
            self._game,
            deck,
            name,
            json.dumps(fields),
        )

    def delete(self, deck: str, name: str) -> None:
        with self._database.transaction():
            self.looks.forget(deck, name)
            self._database.run(
                "DELETE FROM cards WHERE game = ? AND deck = ? AND name = ?", self._game, deck, name
            )

    def value(self, card: CardRef) -> CardValue | None:
        return self.card(card.deck, card.name).get(card.field)

    def names(self, deck: str) -> list[str]:
        rows = self._database.run(
            "SELECT name FROM cards WHERE game = ? AND deck = ? ORDER BY used DESC, name", self._game, deck
        )
        return [name for (name,) in rows]

    def touch(self, deck: str, name: str) -> None:
        self._database.run(
            "INSERT INTO cards SELECT ?, ?, ?, value + 1, '{}' FROM counters WHERE name = 'revision'"
            " ON CONFLICT DO UPDATE SET used = excluded.used",
            self._game,
            deck,
            name,
        )

    def last_use(self, deck: str, name: str) -> int | None:
        used: int | None = self._database.scalar(
            "SELECT used FROM cards WHERE game = ? AND deck = ? AND name = ?", self._game, deck, name
        )
        return used

    def put_back(self, deck: str, name: str, last_use: int | None) -> None:
        if last_use is not None:
            self._database.run(
                "UPDATE cards SET used = ? WHERE game = ? AND deck = ? AND name = ?",
                last_use,
                self._game,
                deck,
                name,
            )
        elif not self.card(deck, name):
            self.delete(deck, name)

    def count(self) -> int:
        return int(self._database.scalar("SELECT count(*) FROM cards WHERE game = ?", self._game))

    def rename(self, deck: str, old: str, new: str, fields: Mapping[str, CardValue]) -> None:
        """`new` may be there already. Either way it ends up with `fields`."""
        with self._database.transaction():
            last_use = max(self.last_use(deck, name) or 0 for name in (old, new))
            self.put(deck, new, fields)
            self.put_back(deck, new, last_use)
            self.looks.rename(deck, old, new)
            self.delete(deck, old)
            names = (self._game, deck, old, new)
            self._database.run(
                "UPDATE renames SET new = ?4 WHERE game = ?1 AND deck = ?2 AND new = ?3", *names
            )
            self._database.run("INSERT OR REPLACE INTO renames VALUES (?, ?, ?, ?)", *names)

    def renames(self) -> list[tuple[str, str, str]]:
        """A former name that some card has now is left out, since a saved game may mean that card."""
        return list(
            self._database.run(
                "SELECT deck, old, new FROM renames"
                " WHERE game = ?1 AND old NOT IN (SELECT name FROM cards WHERE game = ?1)",
                self._game,
            )
        )

    def remember(self, card: CardRef, value: CardValue) -> None:
        self.put(card.deck, card.name, self.card(card.deck, card.name) | {card.field: value})

    def forget(self, card: CardRef) -> None:
        fields = self.card(card.deck, card.name)
        if fields.pop(card.field, None) is not None:
            self.put(card.deck, card.name, fields)

    def switches(self) -> list[str]:
        """The house rules that new matches start with."""
        return [
            switch for (switch,) in self._database.run("SELECT id FROM switches WHERE game = ?", self._game)
        ]

    def set_switches(self, switches: Iterable[str]) -> None:
        with self._database.transaction():
            self._database.run("DELETE FROM switches WHERE game = ?", self._game)
            for switch in set(switches):
                self._database.run("INSERT INTO switches VALUES (?, ?)", self._game, switch)
