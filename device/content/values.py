"""Names and values as people type them, whatever file they come in."""

import re
from collections.abc import Iterable
from functools import lru_cache

from device.errors import TablesideError
from engine.cards import CardField, ChoiceField, Deck, NumberField, TextField
from engine.game import AnyGame
from engine.names import MAX_TEXT, is_one_line, tidy
from engine.state import CardValue

MAX_BYTES = 16_000_000
MAX_CARDS = 20_000

Cards = dict[str, dict[str, dict[str, CardValue]]]
"""Deck, card, field."""

# A tick box is saved in the spreadsheet's own language.
FLAG_WORDS = dict.fromkeys(("true", "wahr", "vrai", "verdadero", "y", "x", "1"), "yes") | dict.fromkeys(
    ("false", "falsch", "faux", "falso", "n", "0"), "no"
)
NOTHING = ("-", "--", "–", "\u2014", "−", "n/a", "n.a.", "#n/a", "```")
# "2.0" is how a spreadsheet shows a whole number, but "2.000" could be two thousand.
WHOLE_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,9})(?:[.,]0{1,2})?")


class ContentError(TablesideError):
    """Cards that cannot be taken as they are. None of them was saved."""


@lru_cache(maxsize=4096)
def loosely(text: str) -> str:
    """For comparing a heading or a choice, whatever its case, spaces and word joiners."""
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)|[?:]$", "", tidy(text).casefold())


def quoted(text: object) -> str:
    shown = str(text)
    return repr(shown if len(shown) <= 30 else shown[:30] + "...")


def line_of_text(text: str) -> str:
    line = tidy(text)
    if not is_one_line(line):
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


def deck_named_in(game: AnyGame, title: str) -> Deck | None:
    """The one deck that a file or a sheet is named after, as in "Our enemies (2)"."""

    def words(text: str) -> str:
        return f" {' '.join(re.findall(r'[a-z]+', text.casefold()))} "

    said = words(title).replace(words(game.title), " ").replace(words(game.id), " ")
    spellings = {words(one): deck for deck in game.decks for one in (deck.noun, f"{deck.noun}s", deck.name)}
    found = [one for one in spellings if one in said]
    # "Lord Events" is not also "Lord" and "Events".
    longest = [one for one in found if not any(one != other and one in other for other in found)]
    decks = {spellings[one].name for one in longest}
    return game.deck(decks.pop()) if len(decks) == 1 else None


def field_value(field: CardField, typed: object) -> CardValue | None:
    """None for an empty cell, which leaves the field to be asked for in play."""
    if not isinstance(typed, str | int | float):
        raise ContentError(f"{quoted(typed)} should be one number or word")
    text = tidy(str(typed))
    if not text or (text.casefold() in NOTHING and not isinstance(field, TextField)):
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
