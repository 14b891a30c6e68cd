"""Cards in the owner's photos and scans."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from device.content.editing import changing
from device.content.values import MAX_CARDS, ContentError, find_deck, line_of_text
from device.play import Play
from device.store.looks import StoredLooks
from engine.game import AnyGame
from engine.names import as_spelt_before
from vision.card_looks import Look, Numeral, Shown
from vision.cards import Album, find_cards, read_look
from vision.cards.quads import box_of
from vision.dice import DiceReader
from vision.readings import Box, Picture


@dataclass(frozen=True)
class PicturedCard:
    box: Box
    guess: Shown | None
    sure: bool
    look: Look
    """The stored one, if it is sure."""


class PictureReader:
    def __init__(self, looks: StoredLooks) -> None:
        self._looks = looks
        self._album = Album(looks.thumbnails(), looks.jpeg)

    @cached_property
    def _dice(self) -> DiceReader:
        return DiceReader()

    def read(
        self, picture: Picture, expected: Sequence[Numeral] = (), *, surely_one: bool = False
    ) -> list[PicturedCard]:
        """From left to right. With `surely_one`, a picture with no clear outline is taken for a scan."""
        cards = []
        for card in find_cards(
            picture,
            self._album,
            surely_one=surely_one,
            dice=lambda: [die.box for die in self._dice.find(picture)],
        ):
            guess = card.guesses[0] if card.guesses else None
            stored = self._looks.get(guess.id) if guess and card.sure else None
            look = stored or read_look(picture, card.outline, expected)
            cards.append(PicturedCard(box_of(card.outline, picture), guess, card.sure, look))
        return cards


def add_look(play: Play, game: AnyGame, deck: str, name: str, look: Look) -> str:
    """Adds the card too, if it is new. Returns its name as it is kept."""
    found, name = find_deck(game, deck), line_of_text(name)
    with changing(play, game) as library:
        name = as_spelt_before(name, [*found.shipped_names, *library.names(found.name)])
        if library.last_use(found.name, name) is None and library.count() >= MAX_CARDS:
            raise ContentError(f"A game holds at most {MAX_CARDS:,} cards")
        library.put(found.name, name, library.card(found.name, name))
        library.looks.add(found.name, name, look)
    return name
