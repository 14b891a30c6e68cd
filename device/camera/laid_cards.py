"""What the loop keeps of laid cards between prompts: which have answered, and what the answers teach."""

import logging
from collections import OrderedDict
from collections.abc import Callable

from device.camera.observations import CardsWanted, SeenCard
from device.card_numbers import places_in_use
from device.errors import TablesideError
from device.play import Happened, Play
from device.store.library import StoredLibrary
from engine.cards import Deck, NumberField
from engine.defaults import is_thrown
from engine.journal import Answer
from engine.names import sameness
from engine.prompts import Choose

log = logging.getLogger(__name__)

ROW_S = 120.0
"""For how long the rest of a row goes on answering unasked."""
REMEMBERED = 200


class LaidCards:
    def __init__(self, play: Play, clock: Callable[[], float]) -> None:
        self.in_hand: SeenCard | None = None
        """The card that the open prompt's answer will name."""
        self.deck = ""
        self.teaches = False
        self.read_in_a_row: list[str] = []
        self.one_by_one: set[tuple[str, str]] = set()
        """Cards whose numbers the players did not accept together."""
        self._play = play
        self._clock = clock
        self._used: OrderedDict[int, tuple[int, str]] = OrderedDict()
        """Each card's deal, and the move that it made."""
        self._doubted: set[int] = set()
        self._row: tuple[int, float] | None = None
        play.listeners.append(self._moved_on)

    @property
    def library(self) -> StoredLibrary:
        return self._play.store.library(self._play.open_match.game.owner_id)

    @property
    def _deal(self) -> int | None:
        return self._row[0] if self._row and self._clock() < self._row[1] + ROW_S else None

    def wanted(self, deck: Deck | None) -> CardsWanted:
        return CardsWanted(
            self._play.open_match.game.owner_id,
            deck.name if deck else None,
            frozenset(self._used),
            frozenset(self._doubted),
            self._deal,
            bool(deck and any(isinstance(field, NumberField) for field in deck.fields)),
            places_in_use(self.library, deck) if deck else (),
        )

    def options_by_card(self, menu: Choose) -> dict[str, str]:
        """A card picks the only option whose label starts with its name, unless that is forbidden."""
        options = {}
        labels = [(sameness(option.label), option) for option in menu.options]
        for name in self.library.looks.names():
            start = sameness(name)
            found = [
                one
                for label, one in labels
                if label.startswith(start) and not label[len(start) :][:1].isalnum()
            ]
            if len(found) == 1 and not found[0].warning:
                options[name] = found[0].id
        return options

    def is_meant(self, card: SeenCard) -> bool:
        """Whether it was surely laid for the open prompt: just now, or in a row that is still answering."""
        left_over = card.early or any(deal == card.deal for deal, _ in self._used.values())
        return card.id not in self._doubted and (card.deal == self._deal or not left_over)

    def note_read(self, card: SeenCard, name: str) -> None:
        """A row answers too fast to follow, so its names are told together."""
        self.read_in_a_row = [*self.read_in_a_row, name] if card.deal == self._deal else [name]

    def set_aside(self, card: SeenCard, move: str = "") -> None:
        self._used[card.id] = (card.deal, move)
        self._doubted.discard(card.id)
        self.in_hand = None
        while len(self._used) > REMEMBERED:
            self._used.popitem(last=False)

    def _moved_on(self, happened: Happened) -> None:
        change = happened.change
        if change.keeps_the_question:
            return
        card, self.in_hand = self.in_hand, None
        move = f"{self._play.match_id}/{change.position}"
        first = change.added[0] if change.added else None
        if not (card and first and isinstance(first.move, Answer) and first.move.source == "camera"):
            self.read_in_a_row = []
        try:
            if first is None and change.removed:
                self._undone(move)
            elif card and first and not change.removed and isinstance(first.move, Answer):
                self.set_aside(card, move)
                self._row = (card.deal, self._clock())
                self._learn(card, first.move, move)
            elif first and is_thrown(first.asked):
                self._row = None
        except TablesideError as error:
            # The move stands. The card is only asked about again next time.
            log.warning("The card's look was not kept: %s", error)

    def _undone(self, move: str) -> None:
        """The card is then asked about, since the camera may have been wrong."""
        for card in [card for card, (_, made) in self._used.items() if made == move]:
            del self._used[card]
            self._doubted.add(card)
        self._row = None
        self.library.looks.take_back(move)

    def _learn(self, card: SeenCard, answer: Answer, move: str) -> None:
        # A practice game may have a library of its own, which keeps nothing.
        if not (
            card.look
            and answer.trace
            and self.teaches
            and isinstance(self._play.open_match.library, StoredLibrary)
        ):
            return
        if card.sure and card.guesses[0].name == answer.value:
            self.library.looks.note_print(card.guesses[0].id, card.look)
        else:
            self.library.looks.add(self.deck, str(answer.value), card.look, move)
