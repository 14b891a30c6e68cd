"""The owner's cards, in and out of files and forms."""

from pathlib import PurePath

from charset_normalizer import from_bytes

from device.content.changes import describe_import
from device.content.csv_file import export_csv, read_csv, spreadsheet_safe
from device.content.editing import forget_card, import_cards, rename_card, save_card
from device.content.toml_file import export_toml, read_toml
from device.content.values import MAX_BYTES, MAX_CARDS, Cards, ContentError, deck_named_in, find_deck
from device.content.workbook import read_workbook
from engine.game import AnyGame

__all__ = [
    "MAX_BYTES",
    "Cards",
    "ContentError",
    "describe_import",
    "export_csv",
    "export_toml",
    "find_deck",
    "forget_card",
    "import_cards",
    "read_cards",
    "rename_card",
    "save_card",
    "spreadsheet_safe",
]

# What spreadsheets save. Given more to choose from, the library mistakes short files' accents.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_cards(
    game: AnyGame, data: bytes, filename: str, deck: str | None = None, notes: list[str] | None = None
) -> Cards:
    """Checks the whole file, and saves nothing. `notes` gets what the owner should know about it."""
    if len(data) > MAX_BYTES:
        raise ContentError(f"A file of cards holds at most {MAX_BYTES // 1_000_000} MB")
    notes = [] if notes is None else notes
    path = PurePath(filename.lower())
    named = deck_named_in(game, path.stem)
    chosen = find_deck(game, deck) if deck else named
    if path.suffix in (".xls", ".ods", ".numbers"):
        raise ContentError("Save the spreadsheet as an Excel workbook (.xlsx) or as CSV")
    if path.suffix in (".xlsx", ".xlsm"):
        cards = read_workbook(game, data, chosen, notes)
    elif path.suffix == ".toml":
        cards = read_toml(game, _text(data, notes))
    else:
        cards = read_csv(game, _text(data, notes), chosen, notes)
    if named and len(cards) == 1 and named.name not in cards:
        notes.append(f"The file is named after {named.name}, but is read as {next(iter(cards))}")
    if sum(map(len, cards.values())) > MAX_CARDS:
        raise ContentError(f"A file holds at most {MAX_CARDS:,} cards")
    return cards


def _text(data: bytes, notes: list[str]) -> str:
    text = from_bytes(data, cp_isolation=ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    if text is None:
        raise ContentError("The file is not text. In a spreadsheet, save it as .xlsx or as 'CSV UTF-8'")
    if text.encoding == "cp1252" and not data.isascii():
        notes.append("Read as Western European text. If names look wrong, save it as .xlsx or 'CSV UTF-8'")
    return str(text)
