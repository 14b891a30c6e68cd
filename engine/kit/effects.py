"""What a card does. No card's text is known, so the players pick it from a list, line by line.

A named card is asked once: each answer is a field of the card, which the library remembers.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

from engine.asking import Ask, Rule, choose
from engine.cards import CardField, ChoiceField, Deck
from engine.defaults import default_of, fits
from engine.prompts import CardRef, Option, Prompt
from engine.state import CardValue, GameState

T = TypeVar("T")
StoredLine = list[Any] | None

LINES = 3
"""How many effects a card can hold. One with more says that it varies."""
DONE = "done"
VARIES = "varies"
_ENDINGS = {DONE: "Nothing more", VARIES: "It varies: ask"}


def effect_fields(labels: Mapping[str, str], *details: CardField, prefix: str = "") -> tuple[CardField, ...]:
    """The fields that a deck needs to hold effects. `details` are those that `Line.says` names."""
    line = (ChoiceField("effect", "Effect", {**_ENDINGS, **labels}), *details)
    return tuple(
        replace(field, name=f"{prefix}{field.name}_{number}", label=f"{field.label} {number}")
        for number in range(1, LINES + 1)
        for field in line
    )


def opened_by(deck: Deck) -> dict[str, str]:
    """For the fields of lines: the field that must name an effect before each of them means anything."""
    heads = [one.name for one in deck.fields if isinstance(one, ChoiceField) and VARIES in one.choices]
    openers, head = {}, ""
    for name in (one.name for one in deck.fields):
        prefix, _, number = head.rpartition("effect_")
        if name == f"{prefix}effect_{int(number or 0) + 1}" and head:
            openers[name] = head
        if name in heads:
            head = name
        elif head and name.startswith(prefix) and name.endswith(f"_{number}"):
            openers[name] = head
        else:
            head = ""
    return openers


def in_use(deck: Deck, values: Mapping[str, CardValue]) -> list[CardField]:
    """The fields worth showing for a card: not those of lines that it does not have."""
    openers = opened_by(deck)
    return [
        one
        for one in deck.fields
        if one.name in values
        or one.name not in openers
        or values.get(openers[one.name], DONE) not in _ENDINGS
    ]


@dataclass(frozen=True)
class Line:
    """One effect on a card. Without a deck, the card has no name, and nothing is remembered."""

    deck: Deck | None = None
    card: str = ""
    number: int = 1
    """0 is the head of the card, whose fields have no number."""
    assumes: bool = False
    """Whether the questions keep their `assume`. What is assumed of a card is not remembered."""
    prefix: str = ""
    """How the names of the lines' fields begin, in a deck that has other uses for the plain ones."""

    @property
    def next(self) -> "Line":
        return replace(self, number=self.number + 1)

    @property
    def stored(self) -> StoredLine:
        """As a step's argument."""
        return [self.deck.name, self.card, self.number, self.assumes, self.prefix] if self.deck else None

    @classmethod
    def restored(cls, stored: StoredLine, decks: Sequence[Deck]) -> "Line":
        return cls(next(deck for deck in decks if deck.name == stored[0]), *stored[1:]) if stored else cls()

    def known(self, state: GameState, detail: str) -> CardValue | None:
        return self.deck.known(state, self.card, self._field(detail)) if self.deck else None

    def _field(self, detail: str) -> str:
        return self.prefix + (f"{detail}_{self.number}" if self.number else detail)

    def says(self, state: GameState, detail: str, question: Rule[T]) -> Rule[T]:
        """Ask one `choose` or `number` whose answer is printed on the card, unless the card has told it."""
        if self.deck is None:
            return (yield from question)
        try:
            ask = next(question)
            question.send((yield from self._printed(state, self.deck, self._field(detail), ask)))
        except StopIteration as answered:
            return cast(T, answered.value)
        raise ValueError(f"{detail} takes more than one question")

    def _printed(self, state: GameState, deck: Deck, field: str, ask: Ask) -> Rule[CardValue]:
        card = CardRef(deck=deck.name, name=self.card, field=field)
        key = deck.field_named(field).prompt(card).key

        def build() -> Prompt:
            asked = ask.build()
            assume = asked.assume if self.assumes else ""
            return asked.model_copy(update={"key": key, "card": card, "assume": assume})

        state.note_read(deck.name, self.card, field)
        known = deck.known(state, self.card, field)
        if known is not None and fits(build(), known):
            return known
        answer: CardValue = yield Ask(build)
        if answer != default_of(build()):
            state.cards.setdefault(deck.name, {}).setdefault(self.card, {})[field] = answer
        return answer


UNNAMED = Line()


@dataclass(frozen=True)
class Effect:
    id: str
    label: str
    apply: Callable[[Line], Rule[None] | None]
    """It asks what the card prints through `Line.says`, and the rest, such as a target, as usual."""
    possible: bool = True
    weight: float = 1
    """How readily the self-play bot picks it."""


Effects = Callable[[], Sequence[Effect]]


def play_effect(
    state: GameState,
    key: str,
    title: str,
    effects: Effects,
    line: Line = UNNAMED,
    *,
    text: str = "",
    done: str = _ENDINGS[DONE],
    default: str | None = None,
    assume: str = "",
) -> Rule[Line | None]:
    """Play one line of a card. Returns the next line, or None if the card has no more."""

    def options() -> list[Option]:
        # A card is remembered for other evenings too, so what it may say does not depend on this one.
        offered = [effect for effect in effects() if effect.possible or line.deck]
        listed = [Option(id=effect.id, label=effect.label, weight=effect.weight) for effect in offered]
        varies = [Option(id=VARIES, label=_ENDINGS[VARIES])] if line.deck else []
        return [Option(id=DONE, label=done, weight=len(listed)), *listed, *varies]

    if line.deck and line.number > LINES:
        return None
    question = choose(key, title, options, text=text, default=default, assume=assume)
    chosen = yield from line.says(state, "effect", question)
    if chosen in _ENDINGS:
        return UNNAMED if chosen == VARIES else None
    effect = next(effect for effect in effects() if effect.id == chosen)
    if not effect.possible:
        state.tell(f"{line.card}: see to {effect.label} at the table")
    elif (rule := effect.apply(line)) is not None:
        yield from rule
    return line.next


def play_effects(
    state: GameState,
    key: str,
    title: str,
    effects: Effects,
    line: Line = UNNAMED,
    *,
    text: str = "",
    default: str | None = None,
    more: str = "",
) -> Rule[None]:
    """Play a whole card. With `more`, an unnamed card is assumed to have one effect, and `more` labels the
    way to add another. `default` is the first effect to preselect."""
    following = yield from play_effect(state, key, title, effects, line, text=text, default=default)
    while following and not state.ending:
        assume = more if following.number > 1 else ""
        following = yield from play_effect(
            state, key, title, effects, following, text=text, default=DONE if assume else None, assume=assume
        )
