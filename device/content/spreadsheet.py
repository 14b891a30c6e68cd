"""One deck as CSV: a row a card, a column a field."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from device.content.values import (
    MAX_CARDS,
    Cards,
    ContentError,
    field_value,
    find_field,
    line_of_text,
    loosely,
    quoted,
)
from device.store.library import StoredLibrary
from engine.cards import CardField, Deck
from engine.game import AnyGame
from engine.state import CardValue

SEPARATORS = ",;\t|"
ROWS_ABOVE_THE_HEADER = 20
ASIDES = ("note", "notes", "comment", "comments", "remark", "remarks")
FORMULA = re.compile(r"'*[=+\-@\t\r]")

Row = tuple[int, list[str]]


def spreadsheet_safe(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the text as a formula."""
    return f"'{text}" if FORMULA.match(text) else text


def _as_typed(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def export_csv(deck: Deck, library: StoredLibrary) -> str:
    """The owner's own values only, so that an assumed one never comes back as theirs."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["name", *(field.name for field in deck.fields)])
    for name, card in library.cards(deck.name).items():
        cells = [name, *(card.get(field.name, "") for field in deck.fields)]
        writer.writerow(spreadsheet_safe(cell) if isinstance(cell, str) else cell for cell in cells)
    # Excel takes a file for UTF-8 only with this mark.
    return "\ufeff" + out.getvalue()


def read_csv(game: AnyGame, text: str, deck: Deck | None) -> Cards:
    """Without a deck, the columns must fit just one."""
    decks = [deck] if deck else list(game.decks)
    separator, (header_row, header) = _find_header(text, decks)
    deck = _deck_for(header, header_row, decks)
    name_column, fields = _columns(deck, header, header_row)
    cards: dict[str, tuple[int, str, dict[str, CardValue]]] = {}
    for row, cells in _rows(text, separator):
        if row <= header_row or not any(cells) or cells == header:
            continue
        name, card = _card(row, cells, name_column, fields)
        first_row, _, first = cards.setdefault(name.casefold(), (row, name, card))
        if first != card:
            raise ContentError(
                f"{_place(row, name_column)}: {quoted(name)} is in row {first_row} with other values"
            )
        if len(cards) > MAX_CARDS:
            raise ContentError(f"A file holds at most {MAX_CARDS:,} cards")
    return {deck.name: {name: card for _, name, card in cards.values()}}


def _place(row: int, column: int) -> str:
    letters = ""
    while column >= 0:
        column, letter = column // 26 - 1, column % 26
        letters = chr(ord("A") + letter) + letters
    return f"Row {row}, column {letters}"


def _rows(text: str, separator: str, *, strict: bool = True) -> Iterator[Row]:
    row = 0
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    try:
        for row, cells in enumerate(reader, 1):
            yield row, [_as_typed(cell) for cell in cells]
    except csv.Error as error:
        if strict:
            raise ContentError(f"Row {row + 1} has a quotation mark out of place ({error})") from error


def _names_the_card(deck: Deck, heading: str) -> bool:
    names = ("name", "card", "card name", deck.noun, f"{deck.noun} name")
    return loosely(heading) in map(loosely, names) and not find_field(deck, heading)


def _known_headings(deck: Deck, cells: Sequence[str]) -> int:
    if not any(_names_the_card(deck, cell) for cell in cells):
        return 0
    return 1 + sum(bool(find_field(deck, cell)) for cell in cells)


def _find_header(text: str, decks: Sequence[Deck]) -> tuple[str, Row]:
    """The separator and the early row that give the most known headings."""
    best: tuple[int, str, Row] | None = None
    for separator in SEPARATORS:
        for _, row in zip(range(ROWS_ABOVE_THE_HEADER), _rows(text, separator, strict=False), strict=False):
            known = max(_known_headings(deck, row[1][:200]) for deck in decks)
            if known > (best[0] if best else 0):
                best = (known, separator, row)
    if best is None:
        raise ContentError(
            f"No header in the first {ROWS_ABOVE_THE_HEADER} rows. One column must be headed 'name'"
        )
    return best[1], best[2]


def _deck_for(header: Sequence[str], row: int, decks: Sequence[Deck]) -> Deck:
    most = max(_known_headings(deck, header) for deck in decks)
    fitting = [deck for deck in decks if _known_headings(deck, header) == most]
    whole = [deck for deck in fitting if len(deck.fields) == most - 1]
    if len(whole or fitting) > 1:
        raise ContentError(
            f"Row {row}: these columns fit {', '.join(deck.name for deck in fitting)}. Say which deck"
        )
    return (whole or fitting)[0]


def _columns(deck: Deck, header: Sequence[str], row: int) -> tuple[int, dict[int, CardField | None]]:
    name_column = next(at for at, heading in enumerate(header) if _names_the_card(deck, heading))
    fields: dict[int, CardField | None] = {}
    for column, heading in enumerate(header):
        if column == name_column or not heading:
            continue
        if (field := find_field(deck, heading)) is None and loosely(heading) in ASIDES:
            fields[column] = None
            continue
        if field is None:
            known = ", ".join(field.name for field in deck.fields)
            raise ContentError(
                f"{_place(row, column)}: {quoted(heading)} is not a field of {deck.name}. Use: {known}"
            )
        if field in fields.values():
            raise ContentError(f"{_place(row, column)}: {field.name} has two columns")
        fields[column] = field
    return name_column, fields


def _card(
    row: int, cells: list[str], name_column: int, fields: dict[int, CardField | None]
) -> tuple[str, dict[str, CardValue]]:
    name, card = "", {}
    for column, cell in enumerate(cells):
        try:
            if not cell:
                continue
            if column == name_column:
                name = line_of_text(cell)
            elif column not in fields:
                raise ContentError(f"{quoted(cell)} has no heading")
            elif (field := fields[column]) and (value := field_value(field, cell)) is not None:
                card[field.name] = value
        except ContentError as error:
            raise ContentError(f"{_place(row, column)}: {error}") from None
    if not name:
        raise ContentError(f"{_place(row, name_column)}: the card has no name")
    return name, card
