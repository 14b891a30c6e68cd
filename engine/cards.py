"""Cards are the owner's data. A rule asks for a field when the match first needs it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.asking import Ask, Rule
from engine.prompts import CardRef, Choose, Number, Option, Text
from engine.state import CardValue, GameState

Cards = Mapping[str, Mapping[str, CardValue]]


@dataclass(frozen=True)
class NumberField:
    name: str
    label: str
    low: int = 0
    high: int = 99
    default: int = 0
    """Where the buttons start. It is never used unless the players accept it."""
    typical: tuple[int, int] | None = None
    help: str = ""

    def prompt(self, card: CardRef) -> Number:
        return Number(
            **_heading(card, self),
            card=card,
            low=self.low,
            high=self.high,
            default=min(max(self.default, self.low), self.high),
            typical=self.typical,
        )


@dataclass(frozen=True)
class ChoiceField:
    name: str
    label: str
    choices: Mapping[str, str]
    """Ids to labels. The first is preselected."""
    weights: Mapping[str, float] = field(default_factory=dict)
    help: str = ""

    def prompt(self, card: CardRef) -> Choose:
        options = tuple(
            Option(id=choice, label=label, weight=self.weights.get(choice, 1))
            for choice, label in self.choices.items()
        )
        return Choose(**_heading(card, self), card=card, options=options)


@dataclass(frozen=True)
class TextField:
    name: str
    label: str
    default: str = "See the card"
    help: str = ""

    def prompt(self, card: CardRef) -> Text:
        return Text(**_heading(card, self), card=card, default=self.default)


CardField = NumberField | ChoiceField | TextField


def flag(name: str, label: str, *, likely: float = 0.5, help: str = "") -> ChoiceField:
    return ChoiceField(name, label, {"no": "No", "yes": "Yes"}, {"no": 1 - likely, "yes": likely}, help)


CARD_NUMBER = "card_number"


def card_number(highest: int) -> NumberField:
    """For a deck whose cards each print a number, by which the players may then pick them."""
    return NumberField(CARD_NUMBER, "Card number", 1, highest, 1)


def _heading(card: CardRef, wanted: CardField) -> dict[str, Any]:
    return {
        "key": f"card/{card.deck}/{card.name}/{card.field}",
        "title": card.name,
        "text": f"{wanted.label}? {wanted.help}".strip(),
    }


@dataclass(frozen=True)
class Deck:
    """One kind of card. The page's forms and the spreadsheet's columns are made from its fields."""

    name: str
    noun: str
    """What one card is called, as in the default name "Enemy 7"."""
    fields: tuple[CardField, ...]
    printed: Cards = field(default_factory=dict)
    """Values that the rulebook states."""
    assumed: Cards = field(default_factory=dict)
    """Values from elsewhere, which are labelled as assumed wherever they are used."""
    fixed: tuple[str, ...] = ()
    """Cards whose names the rules fix, and whose values the owner gives."""

    @property
    def shipped_names(self) -> list[str]:
        return list(dict.fromkeys([*self.printed, *self.assumed, *self.fixed]))

    @property
    def numbered(self) -> int:
        """The highest number printed on a card, or 0 if they have none."""
        return next(
            (one.high for one in self.fields if isinstance(one, NumberField) and one.name == CARD_NUMBER), 0
        )

    def field_named(self, name: str) -> CardField:
        return next(known for known in self.fields if known.name == name)

    def pick(
        self,
        state: GameState,
        key: str,
        title: str,
        *,
        text: str = "",
        in_play: Iterable[str] = (),
        of_kind: Iterable[str] = (),
        usual: str = "",
    ) -> Rule[str]:
        """Ask which card came up. The suggestions keep their order for the length of a step."""
        prompt = Text(
            key=key,
            title=title,
            text=text,
            default=self.noun,
            deck=self.name,
            in_play=tuple(in_play),
            numbered=self.numbered,
            of_kind=tuple(of_kind),
            usual=usual,
        )
        name: str = yield Ask(lambda: prompt)
        state.cards.setdefault(self.name, {}).setdefault(name, {})
        return name

    def known(self, state: GameState, name: str, field_name: str) -> CardValue | None:
        """For displays and lambdas: the value if the match has it, without asking."""
        return state.cards.get(self.name, {}).get(name, {}).get(field_name)

    def value(self, state: GameState, name: str, field_name: str) -> Rule[CardValue]:
        state.note_read(self.name, name, field_name)
        if (known := self.known(state, name, field_name)) is not None:
            return known
        prompt = self.field_named(field_name).prompt(CardRef(deck=self.name, name=name, field=field_name))
        answer: CardValue = yield Ask(lambda: prompt)
        state.cards.setdefault(self.name, {}).setdefault(name, {})[field_name] = answer
        return answer

    def number(self, state: GameState, name: str, field_name: str) -> Rule[int]:
        return int((yield from self.value(state, name, field_name)))

    def word(self, state: GameState, name: str, field_name: str) -> Rule[str]:
        return str((yield from self.value(state, name, field_name)))

    def flag(self, state: GameState, name: str, field_name: str) -> Rule[bool]:
        return (yield from self.value(state, name, field_name)) == "yes"
