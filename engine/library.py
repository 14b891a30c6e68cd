"""The owner's cards for one game, which outlive a match. The match consults them; rules never do."""

from typing import Protocol

from engine.prompts import CardRef
from engine.state import CardValue


class Library(Protocol):
    def value(self, card: CardRef) -> CardValue | None: ...

    def names(self, deck: str) -> list[str]:
        """Most recently used first."""

    def touch(self, deck: str, name: str) -> None: ...

    def remember(self, card: CardRef, value: CardValue) -> None: ...

    def forget(self, card: CardRef) -> None: ...


class MemoryLibrary:
    def __init__(self) -> None:
        self._decks: dict[str, dict[str, dict[str, CardValue]]] = {}

    def value(self, card: CardRef) -> CardValue | None:
        return self._decks.get(card.deck, {}).get(card.name, {}).get(card.field)

    def names(self, deck: str) -> list[str]:
        return list(reversed(self._decks.get(deck, {})))

    def touch(self, deck: str, name: str) -> None:
        cards = self._decks.setdefault(deck, {})
        cards[name] = cards.pop(name, {})

    def remember(self, card: CardRef, value: CardValue) -> None:
        self._decks.setdefault(card.deck, {}).setdefault(card.name, {})[card.field] = value

    def forget(self, card: CardRef) -> None:
        self._decks.get(card.deck, {}).get(card.name, {}).pop(card.field, None)
