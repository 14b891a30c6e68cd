"""The owner's cards, in and out of files and forms."""

from collections.abc import Mapping

from device.content.spreadsheet import export_csv, read_csv, spreadsheet_safe
from device.content.toml_file import checked_card, export_toml, read_toml
from device.content.values import MAX_BYTES, Cards, ContentError, find_deck, line_of_text
from device.play import Play
from engine.cards import Deck
from engine.game import AnyGame
from engine.prompts import CardRef

__all__ = [
    "MAX_BYTES",
    "Cards",
    "ContentError",
    "export_csv",
    "export_toml",
    "find_deck",
    "import_cards",
    "read_cards",
    "save_card",
    "spreadsheet_safe",
]


def read_cards(game: AnyGame, data: bytes, filename: str, deck: str | None = None) -> Cards:
    """Checks the whole file, and saves nothing."""
    if len(data) > MAX_BYTES:
        raise ContentError(f"A file of cards holds at most {MAX_BYTES // 1_000_000} MB")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ContentError("The file is not UTF-8 text. In a spreadsheet, save it as 'CSV UTF-8'") from error
    if filename.lower().endswith(".toml"):
        return read_toml(game, text)
    return read_csv(game, text, find_deck(game, deck) if deck else None)


def import_cards(play: Play, game: AnyGame, cards: Cards, *, replace: bool = False) -> int:
    """Saves all or none. A field that is not given keeps its value, unless `replace` is set."""
    library = play.store.library(game.id)
    saved: Cards = {}
    with play.store.database.transaction():
        for deck, named in cards.items():
            spellings = {name.casefold(): name for name in _known_names(play, game, game.deck(deck))}
            for typed, fields in named.items():
                name = spellings.get(typed.casefold(), typed)
                library.put(deck, name, fields if replace else library.card(deck, name) | fields)
                saved.setdefault(deck, {})[name] = fields
    _bring_into_play(play, game, saved)
    return sum(map(len, cards.values()))


def save_card(play: Play, game: AnyGame, deck: str, name: str, fields: Mapping[str, object]) -> None:
    """A card from a form. An empty field is forgotten."""
    found, name = find_deck(game, deck), line_of_text(name)
    import_cards(play, game, {found.name: {name: checked_card(found, name, fields)}}, replace=True)


def _known_names(play: Play, game: AnyGame, deck: Deck) -> list[str]:
    return [*play.store.library(game.id).names(deck.name), *deck.assumed, *deck.printed]


def _bring_into_play(play: Play, game: AnyGame, cards: Cards) -> None:
    if not play.match or play.match.game.owner_id != game.id:
        return
    for deck, named in cards.items():
        for name, fields in named.items():
            for field, value in fields.items():
                if play.prompt and game.deck(deck).known(play.match.state, name, field) not in (None, value):
                    play.amend(CardRef(deck=deck, name=name, field=field), value)
    play.recall()
