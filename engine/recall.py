"""Answers a match's card questions from the owner's library and the game's shipped values."""

from itertools import count

from engine.cards import Deck
from engine.defaults import fits
from engine.journal import Answer, Source
from engine.library import Library
from engine.prompts import Prompt, Text
from engine.state import CardValue, GameState


def recall(deck: Deck, library: Library, prompt: Prompt) -> Answer | None:
    card = prompt.card
    assert card
    candidates: tuple[tuple[CardValue | None, Source], ...] = (
        (library.value(card), "remembered"),
        (deck.printed.get(card.name, {}).get(card.field), "rulebook"),
        (deck.assumed.get(card.name, {}).get(card.field), "assumed"),
    )
    for value, source in candidates:
        if fits(prompt, value):
            return Answer(key=prompt.key, value=value, source=source, card=card)
    return None


def card_names(deck: Deck, library: Library, state: GameState) -> list[str]:
    """Every known card of the deck, recently used first."""
    names = [*library.names(deck.name), *state.cards.get(deck.name, {}), *deck.printed, *deck.assumed]
    return list(dict.fromkeys(names))


def with_suggestions(prompt: Text, deck: Deck, names: list[str]) -> Text:
    taken = {name.casefold() for name in names}
    unused = next(name for n in count(1) if (name := f"{deck.noun} {n}").casefold() not in taken)
    likely_first = sorted(names, key=prompt.in_play.__contains__)
    return prompt.model_copy(update={"suggestions": tuple(likely_first), "default": unused})


def as_spelt_before(typed: str, known: tuple[str, ...]) -> str:
    """A name typed again with other capitals or spaces is the same name."""
    tidy = " ".join(typed.split())
    return next((name for name in known if name.casefold() == tidy.casefold()), tidy)
