"""One deck as CSV."""

import csv
import io
import re
from collections.abc import Iterator

from device.content.sheet import Row, Sheet, find_header, read_sheet
from device.content.values import Cards, ContentError
from device.store.library import StoredLibrary
from engine.cards import Deck
from engine.game import AnyGame

SEPARATORS = ",;\t|"
FORMULA = re.compile(r"'*[=+\-@\t\r]")
EXPORTED_HEADER = re.compile(r'"name"(,"\w+")*\r?\n')
"""No spreadsheet saves a header this way, so such a file is as it was exported."""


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


def read_csv(game: AnyGame, text: str, deck: Deck | None, notes: list[str]) -> Cards:
    """The separator is the one that gives the most known headings."""
    decks = [deck] if deck else game.decks
    separator = max(SEPARATORS, key=lambda one: find_header(_rows(text, one, strict=False), decks)[0])
    header = find_header(_rows(text, separator, strict=False), decks)[1]
    return read_sheet(
        Sheet(header, _rows(text, separator), bool(EXPORTED_HEADER.match(text))),
        decks,
        notes,
        game.migrations,
    )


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
