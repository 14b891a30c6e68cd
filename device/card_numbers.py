"""Which of the numbers read on a card is which field.

A field's place is not stored. It is wherever its value stands on the deck's other cards, so it follows every
entry, import, correction and undo.
"""

from collections.abc import Sequence

from device.store.library import StoredLibrary
from engine.cards import Deck, NumberField
from engine.state import CardValue
from vision.card_looks import Numeral

CARDS_CONSULTED = 8
Example = tuple[tuple[Numeral, ...], dict[str, CardValue]]


def _examples(library: StoredLibrary, deck: Deck) -> list[Example]:
    names = library.looks.latest_read(deck.name, 4 * CARDS_CONSULTED)
    valued = ((name, {**deck.printed.get(name, {}), **library.card(deck.name, name)}) for name in names)
    return [(library.looks.numerals(deck.name, name), values) for name, values in valued if values][
        :CARDS_CONSULTED
    ]


def _same_place(one: Numeral, other: Numeral) -> bool:
    return abs(one.x - other.x) < 0.06 and abs(one.y - other.y) < 0.03


def _support(numeral: Numeral, field: str, examples: list[Example]) -> int:
    votes = 0
    for numerals, values in examples:
        there = [other.value for other in numerals if _same_place(numeral, other)]
        if there and field in values:
            votes += 1 if values[field] in there else -2
    return votes


def places_in_use(library: StoredLibrary, deck: Deck) -> tuple[Numeral, ...]:
    """Where numbers that the owner entered have stood."""
    places: list[Numeral] = []
    for numerals, values in _examples(library, deck):
        for numeral in numerals:
            if numeral.value in values.values() and not any(_same_place(numeral, place) for place in places):
                places.append(numeral)
    return tuple(places)


def values_read(library: StoredLibrary, deck: Deck, numerals: Sequence[Numeral]) -> dict[str, int]:
    """In the deck's order of fields. Where the evidence is even, they are taken to be printed so."""
    examples = _examples(library, deck) if numerals else []
    fields = [field for field in deck.fields if isinstance(field, NumberField)]
    in_rows = sorted(numerals, key=lambda numeral: (round(numeral.y * 12), numeral.x))
    pairs = [
        (_support(numeral, field.name, examples), field, numeral) for field in fields for numeral in in_rows
    ]
    placed: dict[str, Numeral] = {}
    for votes, field, numeral in sorted(pairs, key=lambda pair: -pair[0]):
        if votes > 0 and field.name not in placed and numeral not in placed.values():
            placed[field.name] = numeral
    return {
        field.name: placed[field.name].value
        for field in fields
        if field.name in placed and field.low <= placed[field.name].value <= field.high
    }


def values_to_offer(
    library: StoredLibrary, deck: Deck, name: str, numerals: Sequence[Numeral]
) -> dict[str, int]:
    """Those that neither the owner nor the rulebook has given."""
    given = {**deck.printed.get(name, {}), **library.card(deck.name, name)}
    return {
        field: value for field, value in values_read(library, deck, numerals).items() if field not in given
    }
