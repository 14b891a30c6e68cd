"""The owner's cards for one game, which outlive a match. The match consults them; rules never do."""

from itertools import count
from typing import Protocol

from engine.prompts import CardRef
from engine.state import CardValue


class Library(Protocol):
    def value(self, card: CardRef) -> CardValue | None: ...

    def names(self, deck: str) -> list[str]:
        """Most recently used first."""

    def touch(self, deck: str, name: str) -> None: ...

    def last_use(self, deck: str, name: str) -> int | None:
        """Its place in the order of use. None if there is no such card."""

    def put_back(self, deck: str, name: str, last_use: int | None) -> None:
        """Undo a use. A card that was not there goes again, unless it has values by now."""

    def renames(self) -> list[tuple[str, str, str]]:
        """Deck, former name and present name, for saved games that still hold the former."""

    def remember(self, card: CardRef, value: CardValue) -> None: ...

    def forget(self, card: CardRef) -> None: ...


class MemoryLibrary:
    def __init__(self) -> None:
        self._decks: dict[str, dict[str, dict[str, CardValue]]] = {}
        self._used: dict[tuple[str, str], int] = {}
        self._uses = count(1)

    def value(self, card: CardRef) -> CardValue | None:
        return self._decks.get(card.deck, {}).get(card.name, {}).get(card.field)

    def names(self, deck: str) -> list[str]:
        return sorted(self._decks.get(deck, {}), key=lambda name: -self._used[deck, name])

    def touch(self, deck: str, name: str) -> None:
        self._decks.setdefault(deck, {}).setdefault(name, {})
        self._used[deck, name] = next(self._uses)

    def last_use(self, deck: str, name: str) -> int | None:
        return self._used.get((deck, name))

    def put_back(self, deck: str, name: str, last_use: int | None) -> None:
        if last_use is not None and (deck, name) in self._used:
            self._used[deck, name] = last_use
        elif self._decks.get(deck, {}).get(name) == {}:
            del self._decks[deck][name], self._used[deck, name]

    def renames(self) -> list[tuple[str, str, str]]:
        return []

    def remember(self, card: CardRef, value: CardValue) -> None:
        if (card.deck, card.name) not in self._used:
            self.touch(card.deck, card.name)
        self._decks[card.deck][card.name][card.field] = value

    def forget(self, card: CardRef) -> None:
        self._decks.get(card.deck, {}).get(card.name, {}).pop(card.field, None)
