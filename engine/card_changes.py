"""Keeps a match and the owner's library in step: what a move writes there, and what changed there since."""

from collections.abc import Iterator, Mapping

from engine.defaults import fits
from engine.game import AnyGame
from engine.journal import Amend, Answer, Move, Trace
from engine.library import Library
from engine.prompts import CardRef, Prompt, Text
from engine.state import CardValue, GameState


def learn(library: Library, prompt: Prompt, value: CardValue) -> Trace | None:
    """Remember an answer that names a card or gives one of its fields."""
    if isinstance(prompt, Text) and prompt.deck:
        trace = Trace(deck=prompt.deck, name=str(value), last_use=library.last_use(prompt.deck, str(value)))
        library.touch(prompt.deck, str(value))
        return trace
    return write(library, prompt.card, value) if prompt.card else None


def learn_fields(game: AnyGame, library: Library, of: Trace, values: Mapping[str, int]) -> dict[str, int]:
    """Returns those that it wrote: the ones that fit, and that the library lacked."""
    added = {}
    for field, value in values.items():
        card = CardRef(deck=of.deck, name=of.name, field=field)
        if library.value(card) is None and fits(game.deck(of.deck).field_named(field).prompt(card), value):
            library.remember(card, value)
            added[field] = value
    return added


def write(library: Library, card: CardRef, value: CardValue) -> Trace:
    last_use, was = library.last_use(card.deck, card.name), library.value(card)
    library.remember(card, value)
    return Trace(deck=card.deck, name=card.name, last_use=last_use, was=was)


def unlearn(library: Library, move: Move) -> None:
    """Take back what a move wrote, unless the value has been changed again since."""
    if not isinstance(move, Answer | Amend):
        return
    if move.card and library.value(move.card) in (move.value, None):
        was = move.was if isinstance(move, Amend) else move.trace.was if move.trace else None
        if was is None:
            library.forget(move.card)
        else:
            library.remember(move.card, was)
    if move.trace:
        for field, value in move.also.items() if isinstance(move, Answer) else ():
            if (
                library.value(card := CardRef(deck=move.trace.deck, name=move.trace.name, field=field))
                == value
            ):
                library.forget(card)
        library.put_back(move.trace.deck, move.trace.name, move.trace.last_use)


def outdated(game: AnyGame, library: Library, state: GameState) -> Iterator[Amend]:
    """A change for each value in the match that the library no longer bears out.

    A match keeps what it knows of a card that has gone from the library altogether.
    """
    for deck in game.decks:
        fields = {field.name: field for field in deck.fields}
        for name, known in state.cards.get(deck.name, {}).items():
            shipped = {**deck.assumed.get(name, {}), **deck.printed.get(name, {})}
            for field in [field for field in known if field in fields]:
                card = CardRef(deck=deck.name, name=name, field=field)
                own = library.value(card)
                now = shipped.get(field) if own is None else own
                cleared = now is None and library.last_use(deck.name, name) is not None
                if cleared or (now != known[field] and fits(fields[field].prompt(card), now)):
                    was = None if known[field] == shipped.get(field) else known[field]
                    yield Amend(card=card, value=now, was=was)
