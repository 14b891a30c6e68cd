"""Symbol dice whose faces the owner describes, as the cards of a deck."""

from collections.abc import Mapping
from typing import Any

from engine.cards import Deck
from engine.dice import Die
from engine.game import AnyGame
from engine.prompts import CardRef, Prompt, Roll


def die_asked_about(game: AnyGame, prompt: Prompt) -> Die | None:
    """The die that the prompt has rolled, or of which it asks what a face shows."""
    if isinstance(prompt, Roll):
        return prompt.die
    return next((die for die in game.symbol_dice if prompt.card and prompt.card.deck == die.deck), None)


def what_face_shows(deck: Deck, face: str, card: Mapping[str, Any]) -> str | None:
    """None until every field is given."""
    if any(field.name not in card for field in deck.fields):
        return None
    return " ".join(
        field.prompt(CardRef(deck=deck.name, name=face, field=field.name)).describe(card[field.name])
        for field in deck.fields
    )
