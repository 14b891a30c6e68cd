"""An Excel workbook, with a sheet for each deck."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from device.content.sheet import MAX_COLUMNS, Row, Sheet, find_header, read_sheet
from device.content.values import MAX_CARDS, Cards, ContentError, deck_named_in, quoted
from engine.cards import Deck
from engine.game import AnyGame

MAX_UNPACKED_BYTES = 50_000_000
MAX_ROWS = 2 * MAX_CARDS
"""Of all its sheets together, empty rows aside."""
MAX_SHEETS = 100


def read_workbook(game: AnyGame, data: bytes, deck: Deck | None, notes: list[str]) -> Cards:
    """A sheet is for the deck that its tab names, else for `deck`, else the one that its columns fit."""
    cards: Cards = {}
    for title, rows in _sheets(data):
        named = deck_named_in(game, title)
        decks = [one] if (one := named or deck) else game.decks
        header = find_header(rows, decks)[1]
        if header is None and not named:
            notes.append(f"Sheet {quoted(title)} is left out, as it has no column headed 'name'")
            continue
        try:
            found = read_sheet(Sheet(header, rows), decks, notes, game.migrations)
        except ContentError as error:
            raise ContentError(f"Sheet {quoted(title)}: {error}") from None
        if twice := found.keys() & cards.keys():
            raise ContentError(
                f"Sheet {quoted(title)} is a second sheet of {twice.pop()}. Name each after its deck"
            )
        cards |= found
    if not cards:
        raise ContentError("No sheet has a column headed 'name'")
    return cards


def _sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    """Those that are neither hidden nor empty."""
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
            raise ContentError(f"A workbook holds at most {MAX_UNPACKED_BYTES // 1_000_000} MB unpacked")
        # It warns of every style and extension that it does not keep.
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            if len(book.worksheets) > MAX_SHEETS:
                raise ContentError(f"A workbook holds at most {MAX_SHEETS} sheets")
            sheets, room = [], MAX_ROWS
            for sheet in [one for one in book.worksheets if one.sheet_state == "visible"]:
                rows = list(islice(_rows(sheet), room + 1))
                if (room := room - len(rows)) < 0:
                    raise ContentError(f"A workbook holds at most {MAX_ROWS:,} rows")
                sheets.append((sheet.title, rows))
    except ContentError:
        raise
    except Exception as error:
        raise ContentError("This is no Excel workbook, or it is damaged or has a password") from error
    return [(title, rows) for title, rows in sheets if rows]


def _rows(sheet: Any) -> Iterator[Row]:
    # The size that a sheet states is often wrong, either way.
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        texts = ["" if cell is None else str(cell).strip() for cell in cells[:MAX_COLUMNS]]
        if any(texts):
            yield number, texts
