"""A card whose effect is none of the usual ones. The players build it once, and it is remembered."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from engine.asking import Rule, choose, number
from engine.games.temple_of_horrors.bestiary import is_immune, read_cards
from engine.games.temple_of_horrors.cards.decks import CREATURES, FOR_GOOD, HEROES, LASTS, OWN_EFFECTS, Card
from engine.games.temple_of_horrors.cards.holding import ROLL_STATS, Paid, pay_for
from engine.games.temple_of_horrors.killing import deal_damage
from engine.games.temple_of_horrors.menus import which_hero, which_pack
from engine.games.temple_of_horrors.state import Creature, Hero, Temple
from engine.games.temple_of_horrors.targeting import pick_target, targets
from engine.games.temple_of_horrors.wounds import wound_rival
from engine.kit.effects import Effect, Line, play_effects
from engine.kit.wording import counted
from engine.prompts import Tone

Figure = Creature | Hero


@dataclass(frozen=True)
class Playing(ABC):
    """What a Power, an Item and a Boss's power have in common."""

    state: Temple
    key: str
    title: str
    hero: Hero

    heroes: ClassVar[Mapping[str, str]]
    """These three are its ways of saying on whom it works."""
    friends: ClassVar[Mapping[str, str]]
    victims: ClassVar[Mapping[str, str]]
    tone: ClassVar[Tone] = "good"

    @abstractmethod
    def figures(self, whom: str, line: Line) -> Rule[list[Figure]]: ...

    @abstractmethod
    def hurt(self, figure: Figure, amount: int) -> Rule[None]: ...

    def bonus(self, stat: str) -> int:
        return 0

    @property
    def rounds_missed(self) -> int:
        """A paralysis that comes after the round's actions starts to count in the next."""
        return 0

    def _choice(self, line: Line, detail: str, text: str, options: Mapping[str, str]) -> Rule[str]:
        return line.says(self.state, detail, choose(f"{self.key}/{detail}", self.title, options, text=text))

    def _amount(self, line: Line, text: str, low: int, stat: str) -> Rule[int]:
        question = number(f"{self.key}/amount", self.title, low, 30, default=1, text=text, typical=(1, 3))
        return (yield from line.says(self.state, "amount", question)) + self.bonus(stat)

    def _figures(self, line: Line, choices: Mapping[str, str]) -> Rule[list[Figure]]:
        return (yield from self.figures((yield from self._choice(line, "on", "On whom?", choices)), line))

    def resists(self, figure: Figure, element: str) -> Rule[bool]:
        if immune := isinstance(figure, Creature) and (yield from is_immune(self.state, figure, element)):
            self.state.tell(f"{figure.name} is immune to {element}")
        return immune

    def heal(self, line: Line) -> Rule[None]:
        amount = yield from self._amount(line, "HP healed?", 0, "heal")
        healed = [str(one.health.heal(amount)) for one in (yield from self._figures(line, self.friends))]
        if healed:
            self.state.tell(", ".join(healed), verdict="HEALED", working=[self.title], tone=self.tone)

    def wound(self, line: Line) -> Rule[None]:
        amount = yield from self._amount(line, "Damage?", 0, "damage")
        for one in (yield from self._figures(line, self.victims)):
            yield from self.hurt(one, amount)

    def paralyse(self, line: Line) -> Rule[None]:
        rounds = yield from self._amount(line, "Rounds?", 1, "")
        for one in (yield from self._figures(line, self.victims)):
            if not (yield from self.resists(one, "paralysis")):
                one.paralysed = max(one.paralysed, rounds + self.rounds_missed)
                self.state.tell(f"{one.name}, for {counted(rounds, 'round')}", verdict="PARALYSED")

    def change(self, stat: str, line: Line) -> Rule[None]:
        amount = yield from self._amount(line, "By how much?", -20, stat)
        lengths = {**LASTS, FOR_GOOD: "For good"}
        until = yield from self._choice(line, "until", "For how long?", lengths)
        anyone = {**self.friends, **self.victims}
        figures = yield from self._figures(line, anyone if stat == "damage" else self.heroes)
        for one in figures:
            if until == FOR_GOOD:
                setattr(one, stat, getattr(one, stat) + amount)
            else:
                one.numbers.modify(self.state, stat, amount, until, self.title)
        if names := ", ".join(one.name for one in figures):
            self.state.tell(f"{names}: {amount:+} {stat.replace('_', ' ')}, {lengths[until].lower()}")

    def rules(self) -> dict[str, Callable[[Line], Rule[None]]]:
        changes = {stat: partial(self.change, stat) for stat in ROLL_STATS}
        return {"heal": self.heal, "wound": self.wound, "paralyse": self.paralyse, **changes}

    def play(self, line: Line) -> Rule[None]:
        rules = self.rules()
        effects = [Effect(name, label, rules[name]) for name, label in OWN_EFFECTS.items() if name in rules]
        return play_effects(self.state, self.key, self.title, lambda: effects, line, text="What does it do?")


@dataclass(frozen=True)
class _HeroPlaying(Playing):
    card: Card
    paid: Paid

    heroes = friends = HEROES
    victims = CREATURES | HEROES

    def bonus(self, stat: str) -> int:
        return self.paid.bonus(stat)

    def figures(self, whom: str, line: Line) -> Rule[list[Figure]]:
        state, hero, title = self.state, self.hero, self.title
        match whom:
            case "self":
                return [hero]
            case "hero":
                return [(yield from which_hero(state, f"{self.key}/hero/{line.number}", title))]
            case "party":
                return [*state.living]
            case "creature" if candidates := targets(state, hero, heroes=False):
                return [(yield from pick_target(state, hero, title, candidates))]
            case "pack" if state.pack_rooms:
                room = yield from which_pack(state, f"{self.key}/pack/{line.number}", title, state.pack_rooms)
                yield from read_cards(state, state.creatures_in(room))
                return [one for one in state.creatures_in(room) if one.hp]
        state.tell(f"{title}: there is nothing to aim at")
        return []

    def hurt(self, figure: Figure, amount: int) -> Rule[None]:
        if isinstance(figure, Hero):
            yield from wound_rival(self.state, self.hero, figure, amount, self.title)
        elif not (yield from self.resists(figure, (yield from self.card.word(self.state, "element")))):
            deal_damage(self.state, self.hero, figure, amount, [self.title])

    def recite(self, line: Line) -> Rule[None]:
        self.state.tell(f"{self.title}: {(yield from self.card.word(self.state, 'text'))}")

    def rules(self) -> dict[str, Callable[[Line], Rule[None]]]:
        return {"text": self.recite, **super().rules()}


def play_own_effects(state: Temple, hero: Hero, card: Card) -> Rule[None]:
    if paid := (yield from pay_for(state, hero, card)):
        key = f"effect/{hero.id}/{card.id}"
        yield from _HeroPlaying(state, key, card.name, hero, card, paid).play(card.first_line)
