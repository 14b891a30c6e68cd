"""What one game's cards look like. A look follows its card's name, and goes when the card does."""

import json
from collections.abc import Sequence
from dataclasses import astuple

from device.errors import TablesideError
from device.store.database import Database
from vision.card_looks import FORMAT, Look, Numeral, Shown

LOOKS_A_CARD = 3
MOST_LOOKS = 6_000
"""Of all games together. They then take half of what a backup may hold."""


class StoredLooks:
    """A look in a later format is kept, and not used."""

    def __init__(self, database: Database, game: str) -> None:
        self._database = database
        self._game = game

    def add(self, deck: str, name: str, look: Look, taught_by: str | None = None) -> None:
        """A card keeps its first look, which is its picture, and the latest. `taught_by` names a move."""
        card = (self._game, deck, name)
        with self._database.transaction():
            self._database.run(
                "DELETE FROM looks WHERE id IN (SELECT id FROM looks WHERE game = ? AND deck = ? AND name = ?"
                " ORDER BY id LIMIT max(0, ? - ?) OFFSET 1)",
                *card,
                len(self.of_card(deck, name)) + 1,
                LOOKS_A_CARD,
            )
            if self._database.scalar("SELECT count(*) FROM looks") >= MOST_LOOKS:
                raise TablesideError(f"At most {MOST_LOOKS:,} pictures of cards are kept. Forget some cards.")
            self._database.run(
                "INSERT INTO looks (game, deck, name, format, taught_by, title, numerals, thumbnail, jpeg)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *card,
                FORMAT,
                taught_by,
                look.title,
                _packed(look.numerals),
                look.thumbnail,
                look.jpeg,
            )

    def note_print(self, look_id: int, look: Look) -> None:
        """For a look whose print was not read when it was shown."""
        self._database.run(
            "UPDATE looks SET title = ?, numerals = ? WHERE id = ? AND numerals IS NULL",
            look.title,
            _packed(look.numerals),
            look_id,
        )

    def take_back(self, taught_by: str) -> None:
        self._database.run("DELETE FROM looks WHERE taught_by = ?", taught_by)

    def forget(self, deck: str, name: str) -> None:
        self._database.run(
            "DELETE FROM looks WHERE game = ? AND deck = ? AND name = ?", self._game, deck, name
        )

    def rename(self, deck: str, old: str, new: str) -> None:
        self._database.run(
            "UPDATE looks SET name = ? WHERE game = ? AND deck = ? AND name = ?", new, self._game, deck, old
        )

    def shown(self) -> list[Shown]:
        """The oldest first."""
        rows = self._database.run(
            "SELECT id, deck, name FROM looks WHERE game = ? AND format = ? ORDER BY id", self._game, FORMAT
        )
        return [Shown(*row) for row in rows]

    def names(self) -> list[str]:
        return [
            name
            for (name,) in self._database.run("SELECT DISTINCT name FROM looks WHERE game = ?", self._game)
        ]

    def of_deck(self, deck: str) -> dict[str, int]:
        """Each card's first look, which is its picture."""
        return dict(
            self._database.run(
                "SELECT name, min(id) FROM looks WHERE game = ? AND deck = ? GROUP BY name", self._game, deck
            )
        )

    def of_card(self, deck: str, name: str) -> list[int]:
        rows = self._database.run(
            "SELECT id FROM looks WHERE game = ? AND deck = ? AND name = ? ORDER BY id",
            self._game,
            deck,
            name,
        )
        return [look_id for (look_id,) in rows]

    def thumbnails(self) -> list[tuple[Shown, bytes]]:
        rows = self._database.run(
            "SELECT id, deck, name, thumbnail FROM looks WHERE game = ? AND format = ? ORDER BY id",
            self._game,
            FORMAT,
        )
        return [(Shown(*row[:3]), row[3]) for row in rows]

    def get(self, look_id: int) -> Look | None:
        rows = self._database.run(
            "SELECT jpeg, thumbnail, title, numerals FROM looks WHERE id = ? AND game = ? AND format = ?",
            look_id,
            self._game,
            FORMAT,
        )
        return next((Look(jpeg, small, title, _unpacked(read)) for jpeg, small, title, read in rows), None)

    def jpeg(self, look_id: int) -> bytes | None:
        return look.jpeg if (look := self.get(look_id)) else None

    def numerals(self, deck: str, name: str) -> tuple[Numeral, ...]:
        """As last read on the card."""
        read = self._database.scalar(
            "SELECT numerals FROM looks WHERE game = ? AND deck = ? AND name = ? AND format = ?"
            " AND numerals IS NOT NULL ORDER BY id DESC LIMIT 1",
            self._game,
            deck,
            name,
            FORMAT,
        )
        return _unpacked(read) or ()

    def latest_read(self, deck: str, most: int) -> list[str]:
        """The cards whose numbers were last read."""
        rows = self._database.run(
            "SELECT name FROM looks WHERE game = ? AND deck = ? AND numerals != '[]' GROUP BY name"
            " ORDER BY max(id) DESC LIMIT ?",
            self._game,
            deck,
            most,
        )
        return [name for (name,) in rows]


def _packed(numerals: Sequence[Numeral] | None) -> str | None:
    return None if numerals is None else json.dumps([astuple(numeral) for numeral in numerals])


def _unpacked(packed: str | None) -> tuple[Numeral, ...] | None:
    return None if packed is None else tuple(Numeral(*facts) for facts in json.loads(packed))
