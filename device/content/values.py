"""Names and values as people type them, whatever file they come in."""

import re
import unicodedata
from collections.abc import Iterable

from device.errors import TablesideError
from engine.cards import CardField, ChoiceField, Deck, NumberField
from engine.game import AnyGame
from engine.prompts import MAX_TEXT
from engine.state import CardValue

MAX_BYTES = 1_000_000
MAX_CARDS = 5_000

Cards = dict[str, dict[str, dict[str, CardValue]]]
"""Deck, card, field."""

FLAG_WORDS = dict.fromkeys(("true", "y", "x", "1"), "yes") | dict.fromkeys(("false", "n", "0"), "no")
# "2.0" is how a spreadsheet shows a whole number, but "2.000" could be two thousand.
WHOLE_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,9})(?:[.,]0{1,2})?")


class ContentError(TablesideError):
    """Cards that cannot be taken as they are. None of them was saved."""


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def loosely(text: str) -> str:
    """For comparing a heading or a choice, whatever its case, spaces and word joiners."""
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)|[?:]$", "", tidy(text).casefold())


def quoted(text: object) -> str:
    shown = str(text)
    return repr(shown if len(shown) <= 30 else shown[:30] + "...")


def line_of_text(text: str) -> str:
    line = tidy(text)
    if not 0 < len(line) <= MAX_TEXT or not line.isprintable():
        raise ContentError(f"{quoted(text)} should be 1 to {MAX_TEXT} visible characters")
    return line


def _named(spelling: str, candidates: Iterable[tuple[str, str]]) -> str | None:
    """The id whose own spelling fits, or else the only one whose label does."""
    wanted, listed = loosely(spelling), list(candidates)
    fitting = [one for one, _ in listed if loosely(one) == wanted]
    fitting = fitting or [one for one, label in listed if loosely(label) == wanted]
    return fitting[0] if len(fitting) == 1 else None


def find_field(deck: Deck, spelling: str) -> CardField | None:
    name = _named(spelling, ((field.name, field.label) for field in deck.fields))
    return deck.field_named(name) if name else None


def find_deck(game: AnyGame, spelling: str) -> Deck:
    if name := _named(spelling, ((deck.name, deck.noun) for deck in game.decks)):
        return game.deck(name)
    decks = ", ".join(deck.name for deck in game.decks)
    raise ContentError(f"{game.title} has no deck {quoted(spelling)}. Its decks are: {decks}")


def field_value(field: CardField, typed: object) -> CardValue | None:
    """None for an empty cell, which leaves the field to be asked for in play."""
    if not isinstance(typed, str | int | float):
        raise ContentError(f"{quoted(typed)} should be one number or word")
    if not (text := tidy(str(typed))):
        return None
    if isinstance(field, NumberField):
        number = WHOLE_NUMBER.fullmatch(text.replace("−", "-").replace("–", "-"))
        if not number or not field.low <= (value := int(number[1] + number[2])) <= field.high:
            raise ContentError(f"{quoted(text)} should be a whole number from {field.low} to {field.high}")
        return value
    if isinstance(field, ChoiceField):
        choice = _named(text, field.choices.items())
        if choice is None and set(field.choices) == {"yes", "no"}:
            choice = FLAG_WORDS.get(text.casefold())
        if choice is None:
            raise ContentError(f"{quoted(text)} should be one of: {', '.join(field.choices)}")
        return choice
    return line_of_text(text)
