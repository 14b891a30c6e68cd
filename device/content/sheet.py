"""One deck as a sheet, whatever file it came in: a row a card, a column a field."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from device.content.values import (
    FLAG_WORDS,
    MAX_CARDS,
    NOTHING,
    Cards,
    ContentError,
    field_value,
    find_field,
    line_of_text,
    loosely,
    quoted,
)
from engine.cards import CardField, Deck
from engine.names import sameness
from engine.saves import Migrations
from engine.state import CardValue

ROWS_ABOVE_THE_HEADER = 20
MAX_COLUMNS = 200
ASIDES = ("note", "notes", "comment", "comments", "remark", "remarks")
TOTALS = ("total", "totals", "subtotal", "grandtotal", "sum", "average")

Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Sheet:
    header: Row | None
    rows: Iterable[Row]
    exported: bool = False
    """As Tableside wrote it, so every cell and name means just what it says."""


def find_header(rows: Iterable[Row], decks: Sequence[Deck]) -> tuple[int, Row | None]:
    """The early row with the most known headings, and how many it has."""
    best: tuple[int, Row | None] = 0, None
    for row in islice(rows, ROWS_ABOVE_THE_HEADER):
        known = max((_known_headings(deck, row[1][:MAX_COLUMNS]) for deck in decks), default=0)
        if known > best[0]:
            best = known, row
    return best


def read_sheet(sheet: Sheet, decks: Sequence[Deck], notes: list[str], migrations: Migrations) -> Cards:
    """The columns must fit just one of `decks`."""
    if sheet.header is None:
        raise ContentError(
            f"No header in the first {ROWS_ABOVE_THE_HEADER} rows. One column must be headed 'name'"
        )
    header_row, header = sheet.header
    deck = _deck_for(header, header_row, decks, sheet.exported)
    # A sheet from an earlier release may have a field that is renamed, or is now only an aside.
    renamed = [next(iter(migrations.card(deck.name, {heading: ""})), ASIDES[0]) for heading in header]
    name_column, fields = _columns(deck, renamed, header_row)
    cards: dict[str, tuple[int, str, dict[str, CardValue]]] = {}
    for row, typed in sheet.rows:
        cells = (
            typed if sheet.exported else [cell if cell.casefold() not in NOTHING else "" for cell in typed]
        )
        name = cells[name_column] if name_column < len(cells) else ""
        if row <= header_row or typed == header or (not name and _is_unticked(cells)):
            continue
        if not sheet.exported and loosely(name or next(filter(None, cells))) in TOTALS:
            notes.append(f"Row {row} is left out, as a sum of the others")
            continue
        for column, field in fields.items():
            if field and column < len(cells):
                cells[column] = str(migrations.card(deck.name, {field.name: cells[column]})[field.name])
        name, card = _card(row, cells, name_column, fields)
        first_row, _, first = cards.setdefault(name if sheet.exported else sameness(name), (row, name, card))
        if first != card:
            raise ContentError(
                f"{_place(row, name_column)}: {quoted(name)} is in row {first_row} with other values"
            )
        if len(cards) > MAX_CARDS:
            raise ContentError(f"A file holds at most {MAX_CARDS:,} cards")
    return {deck.name: {name: card for _, name, card in cards.values()}}


def _is_unticked(cells: Sequence[str]) -> bool:
    """An empty row is saved with FALSE for each of its tick boxes."""
    return all(not cell or (cell.isalpha() and FLAG_WORDS.get(cell.casefold()) == "no") for cell in cells)


def _place(row: int, column: int) -> str:
    letters = ""
    while column >= 0:
        column, letter = column // 26 - 1, column % 26
        letters = chr(ord("A") + letter) + letters
    return f"Row {row}, column {letters}"


def _names_the_card(deck: Deck, heading: str) -> bool:
    names = ("name", "card", "card name", deck.noun, f"{deck.noun} name")
    return loosely(heading) in map(loosely, names) and not find_field(deck, heading)


def _known_headings(deck: Deck, cells: Sequence[str]) -> int:
    if not any(_names_the_card(deck, cell) for cell in cells):
        return 0
    return 1 + sum(bool(find_field(deck, cell)) for cell in cells)


def _deck_for(header: Sequence[str], row: int, decks: Sequence[Deck], exported: bool) -> Deck:
    """A sheet may leave columns out, so only an export is known by having all of a deck's."""
    most = max(_known_headings(deck, header) for deck in decks)
    fitting = [deck for deck in decks if _known_headings(deck, header) == most]
    whole = [deck for deck in fitting if exported and len(deck.fields) == most - 1]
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
