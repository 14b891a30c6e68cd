"""A "which card?" prompt, answered by laying the card; and a card's numbers, accepted together."""

from dataclasses import replace
from typing import Any

from device.camera.card_names import names_to_offer
from device.camera.laid_cards import LaidCards
from device.camera.observations import CardsSeen, Observation, SeenCard, Unreadable, Watch
from device.camera.reading import Asking, Doubt, Reading, Reply
from device.card_numbers import values_to_offer
from engine.cards import Deck
from engine.game import AnyGame
from engine.match import Match
from engine.prompts import Choose, Number, Text

COLUMNS = 21
ROWS_ALONE, ROWS_UNDER_AN_OUTCOME = 3, 2
ANOTHER_NAME, NOT_THIS_CARD = "Another name...", "Not this card"


class CardReading(Reading):
    def __init__(self, prompt: Text, game: AnyGame, deck: Deck, laid: LaidCards) -> None:
        self._deck = deck
        self._with_looks = laid.library.looks.of_deck(deck.name)
        self._known = list(
            dict.fromkeys([*prompt.suggestions, *laid.library.names(deck.name), *self._with_looks])
        )
        super().__init__(Watch("cards", cards=laid.wanted(self._deck)))
        self._prompt = prompt
        self._game = game
        self._laid = laid
        self._asked_about: tuple[int, dict[str, str]] | None = None
        laid.in_hand = None

    def see(self, observation: Observation) -> bool:
        if isinstance(observation, Unreadable):
            self.status = observation.why or self.status
        elif isinstance(observation, CardsSeen):
            stray = observation.of_another_deck
            nouns = {deck.name: deck.noun for deck in self._game.decks}
            self.status = f"{stray.name} is in the {nouns.get(stray.deck, stray.deck)} deck" if stray else ""
            # A card that is picked up to be read stays the one that is asked about.
            if card := observation.card:
                self._take(card)
        return isinstance(observation, Unreadable | CardsSeen)

    def _take(self, card: SeenCard) -> None:
        laid = self._laid
        meant, names = laid.is_meant(card), self._names_for(card)
        laid.in_hand, laid.deck = card, self._deck.name
        if card.sure and meant:
            name = card.guesses[0].name
            laid.teaches, self.doubt = True, None
            laid.note_read(card, name)
            told = ". ".join(filter(None, [self.status, f"Read {', '.join(laid.read_in_a_row)}"]))
            self.reply = Reply(name, as_read=True, told=told)
        elif (card.id, names) != self._asked_about:
            laid.teaches, self._asked_about = meant, (card.id, names)
            self._ask(self._name(card, names, meant))

    def _names_for(self, card: SeenCard) -> dict[str, str]:
        """Each name's label, the likeliest first."""
        guesses = [guess.name for guess in card.guesses if guess.name in self._known]
        if card.sure and guesses:
            return {name: name for name in guesses}
        names = names_to_offer(
            card.look, card.stored, guesses, self._known, self._with_looks, self._prompt.default
        )
        return {name: name if name in self._known else f"New: {name}" for name in names}

    def _name(self, card: SeenCard, names: dict[str, str], meant: bool) -> Asking[None]:
        guess = card.guesses[0] if card.guesses else None
        if guess and guess.name not in self._known:
            text = f"It looks like {guess.name}, of another deck"
        elif not meant:
            text = "This card lies there:"
        else:
            text = (
                "Is it this card?" if guess and guess.name == next(iter(names)) else "A new card. Its name:"
            )
        choices = (*names.values(), ANOTHER_NAME, NOT_THIS_CARD)
        chosen = yield Doubt(self._prompt.title, choices, text, yields_to_a_throw=True)
        if chosen is None or choices[chosen] == NOT_THIS_CARD:
            self._laid.set_aside(card)
            self.watch = replace(self.watch, cards=self._laid.wanted(self._deck))
            return
        self._laid.teaches = True
        if choices[chosen] == ANOTHER_NAME:
            self.status = "Name the laid card"
            return
        name, numerals = list(names)[chosen], (self._prompt.deck and card.look and card.look.numerals) or ()
        values = values_to_offer(self._laid.library, self._deck, name, numerals)
        accepted = yield from _accept(self._laid, self._deck, name, values, at_the_prompt=False)
        self.reply = Reply(name, also=accepted)


class CardAtAMenu:
    """At a menu that lists cards, laying one picks it. So does one that the last roll left unplayed."""

    def __init__(self, match: Match[Any], laid: LaidCards) -> None:
        self._laid = laid
        self._options: dict[str, tuple[str, str]] = {}
        """Each card's way back to its question, if that is not the open one, and its option there."""
        passed_over = match.assumed_after_a_roll() if laid.library.looks.names() else {}
        for way_back, menu in (*passed_over.items(), ("", match.prompt)):
            if isinstance(menu, Choose) and not menu.card:
                options = laid.options_by_card(menu).items()
                self._options |= {
                    name: (way_back, id) for name, id in options if not way_back or id != menu.default
                }

    def watch_with(self, reading: Reading | None) -> Reading | None:
        if not self._options:
            return reading
        reading = reading or Reading(Watch("dice"))
        reading.watch = replace(reading.watch, cards=self._laid.wanted(None))
        return reading

    def picked_by(self, card: SeenCard | None) -> tuple[str, str] | None:
        return self._options.get(card.guesses[0].name) if card and self._laid.is_meant(card) else None


class FieldsReading(Reading):
    """At the question for one of a card's numbers, the others that were read on it are offered too."""

    def __init__(self, prompt: Number, deck: Deck, values: dict[str, int], laid: LaidCards) -> None:
        super().__init__(Watch("dice"))
        self._ask(self._offer(prompt, deck, values, laid))

    def _offer(self, prompt: Number, deck: Deck, values: dict[str, int], laid: LaidCards) -> Asking[None]:
        assert prompt.card
        field = prompt.card.field
        asked_first = {field: values[field]} | values
        if accepted := (yield from _accept(laid, deck, prompt.card.name, asked_first, at_the_prompt=True)):
            self.reply = Reply(accepted.pop(field), also=accepted)


def _accept(
    laid: LaidCards, deck: Deck, name: str, values: dict[str, int], *, at_the_prompt: bool
) -> Asking[dict[str, int]]:
    """Only as many as show at once, so that none is accepted unseen. One alone waits for its question."""
    most_rows = ROWS_UNDER_AN_OUTCOME if at_the_prompt else ROWS_ALONE
    rows: list[str] = []
    shown: dict[str, int] = {}
    for field, value in values.items():
        label = min(deck.field_named(field).label, field.replace("_", " ").capitalize(), key=len)
        entry = f"{label} {value}"
        if rows and len(rows[-1]) + 2 + len(entry) <= COLUMNS:
            rows[-1] += f", {entry}"
        elif len(rows) < most_rows and len(entry) <= COLUMNS:
            rows.append(entry)
        elif shown:
            continue
        else:
            break
        shown[field] = value
    if len(shown) < 2 or (deck.name, name) in laid.one_by_one:
        return {}
    choices = ("Yes, as printed", "No: ask one by one")
    if (yield Doubt(name, choices, "\n".join(rows), yields_to_a_throw=at_the_prompt)) == 0:
        return shown
    laid.one_by_one.add((deck.name, name))
    return {}
