"""A player who lays each card under the camera. The cards are our own artwork, read by the real reader."""

import zlib
from collections.abc import Mapping
from typing import Any

from benchmarks.playtest.player import DriftError, Player, Rolling
from benchmarks.playtest.rig import Rig
from device.simulator import Card, SimulatedTable
from engine.cards import Cards, NumberField
from engine.names import sameness
from engine.prompts import Choose, Number, Prompt, Text
from vision.render.cards import MOST_NUMBERS

NOT_CARDS = ("tiles", "mats", "charts")
PLAYED_FROM_THE_HAND = ("abilities", "items", "powers", "spells", "actions")


class CardPlayer(Player):
    def __init__(self, rig: Rig, cards: Mapping[str, Cards]) -> None:
        super().__init__(rig, cards, spells=True)
        self._table = SimulatedTable(size=(1230, 924))
        self._held: dict[str, Card] = {}

    def _printed(self, deck: str, name: str) -> Card:
        """Each deck has a frame of its own, and prints each of its numbers in one place."""
        cards = self._cards.get(deck, {})
        fields = [
            field.name
            for field in self.rig.play.open_match.game.deck(deck).fields
            if isinstance(field, NumberField) and any(field.name in card for card in cards.values())
        ]
        numbers: Any = tuple(cards.get(name, {}).get(field) for field in fields[:MOST_NUMBERS])
        blue, green, red, _ = zlib.crc32(deck.encode()).to_bytes(4)
        return Card(name, numbers, (40 + blue // 2, 40 + green // 2, 40 + red // 2))

    def _lay(self, card: Card) -> None:
        watcher, before = self.rig.daemon.appliance.watcher, self.rig.play.prompt_id
        self._table.lay_cards([card])
        for frame in self._table.frames():
            if self.rig.play.prompt_id == before:
                watcher.see(frame)
                self.rig.wait(0)

    def _card_for(self, prompt: Prompt, option: Any) -> Card | None:
        """The card that picks this option, where the cursor is not on it already."""
        watch = self.rig.daemon.appliance.watcher.watch
        if not (
            isinstance(prompt, Choose) and watch and watch.cards and self._distance(self._place_of(option))
        ):
            return None
        return self._held_card(prompt, option)

    def _held_card(self, menu: Choose, option: str) -> Card | None:
        label = sameness(next(one.label for one in menu.options if one.id == option))
        return next((card for name, card in self._held.items() if label.startswith(sameness(name))), None)

    def _lays_to_change(self, way_back: str, value: Any) -> bool:
        play, watch = self.rig.play, self.rig.daemon.appliance.watcher.watch
        menu, before = play.open_match.assumed_after_a_roll().get(way_back), play.prompt_id
        if watch and watch.cards and isinstance(menu, Choose) and (card := self._held_card(menu, value)):
            with self._acting(self._kind(menu), f"{menu.key}: lays {value}"):
                self._lay(card)
        return play.prompt_id != before

    def _a_throw_takes(self, prompt: Prompt, option: Any, rolling: Rolling) -> bool:
        return not self._card_for(prompt, option) and super()._a_throw_takes(prompt, option, rolling)

    def _enter(self, prompt: Prompt, value: Any) -> None:
        before = self.rig.play.prompt_id
        if (
            isinstance(prompt, Text)
            and (deck := prompt.deck or prompt.names_one_of)
            and deck not in NOT_CARDS
        ):
            self._lay(card := self._printed(deck, value))
            if deck in PLAYED_FROM_THE_HAND:
                self._held[value] = card
            self._say_its_name(value)
            self._check_the_numbers(deck, value)
        elif isinstance(prompt, Number) and prompt.card:
            self._check_the_numbers(prompt.card.deck, prompt.card.name)
        elif held := self._card_for(prompt, value):
            self._lay(held)
        if self.rig.play.prompt_id == before:
            super()._enter(prompt, value)

    @property
    def _asked(self) -> tuple[str, ...]:
        reading = self.rig.daemon.appliance.reader.reading
        return reading.doubt.choices if reading and reading.doubt else ()

    def _say_its_name(self, name: str) -> None:
        if self._asked:
            offered = [label.removeprefix("New: ") for label in self._asked]
            self._scroll_to(offered.index(name if name in offered else "Another name..."))

    def _check_the_numbers(self, deck: str, name: str) -> None:
        """Accepts them only if each is as the card prints it."""
        reading = self.rig.daemon.appliance.reader.reading
        if not (reading and reading.doubt):
            return
        if reading.doubt.title != name:
            raise DriftError(f"{name} was laid, and the device asks {reading.doubt}")
        truth = self._cards.get(deck, {}).get(name, {})
        fields = [one for one in self.rig.play.open_match.game.deck(deck).fields if one.name in truth]
        right = {
            f"{label} {truth[field.name]}".lower()
            for field in fields
            for label in (field.label, field.name.replace("_", " "))
        }
        shown = reading.doubt.text.replace("\n", ", ").lower().split(", ")
        self._scroll_to(0 if right.issuperset(shown) else 1)
