"""A card whose effect is none of the usual ones. The players build it once, and it is remembered."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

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

Figure = Creature | Hero


@dataclass(frozen=True)
class _Playing:
    state: Temple
    hero: Hero
    card: Card
    paid: Paid

    @property
    def key(self) -> str:
        return f"effect/{self.hero.id}/{self.card.id}"

    def _choice(self, line: Line, detail: str, text: str, options: Mapping[str, str]) -> Rule[str]:
        return line.says(
            self.state, detail, choose(f"{self.key}/{detail}", self.card.name, options, text=text)
        )

    def _amount(self, line: Line, text: str, low: int, stat: str) -> Rule[int]:
        question = number(f"{self.key}/amount", self.card.name, low, 30, default=1, text=text, typical=(1, 3))
        return (yield from line.says(self.state, "amount", question)) + self.paid.bonus(stat)

    def _figures(self, line: Line, choices: Mapping[str, str]) -> Rule[list[Figure]]:
        state, hero, title = self.state, self.hero, self.card.name
        match (yield from self._choice(line, "on", "On whom?", choices)):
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

    def _resists(self, figure: Figure, element: str) -> Rule[bool]:
        if immune := isinstance(figure, Creature) and (yield from is_immune(self.state, figure, element)):
            self.state.tell(f"{figure.name} is immune to {element}")
        return immune

    def recite(self, line: Line) -> Rule[None]:
        self.state.tell(f"{self.card.name}: {(yield from self.card.word(self.state, 'text'))}")

    def heal(self, line: Line) -> Rule[None]:
        amount = yield from self._amount(line, "HP healed?", 0, "heal")
        healed = [str(one.health.heal(amount)) for one in (yield from self._figures(line, HEROES))]
        self.state.tell(", ".join(healed), verdict="HEALED", working=[self.card.name], tone="good")

    def wound(self, line: Line) -> Rule[None]:
        state, working = self.state, self.card.name
        amount = yield from self._amount(line, "Damage?", 0, "damage")
        for one in (yield from self._figures(line, CREATURES | HEROES)):
            if isinstance(one, Hero):
                yield from wound_rival(state, self.hero, one, amount, working)
            elif not (yield from self._resists(one, (yield from self.card.word(state, "element")))):
                deal_damage(state, self.hero, one, amount, [working])

    def paralyse(self, line: Line) -> Rule[None]:
        rounds = yield from self._amount(line, "Rounds?", 1, "")
        for one in (yield from self._figures(line, CREATURES | HEROES)):
            if not (yield from self._resists(one, "paralysis")):
                one.paralysed = max(one.paralysed, rounds)
                self.state.tell(f"{one.name}, for {rounds} rounds", verdict="PARALYSED")

    def change(self, stat: str, line: Line) -> Rule[None]:
        amount = yield from self._amount(line, "By how much?", -20, stat)
        lengths = {**LASTS, FOR_GOOD: "For good"}
        until = yield from self._choice(line, "until", "For how long?", lengths)
        figures = yield from self._figures(line, HEROES | CREATURES if stat == "damage" else HEROES)
        for one in figures:
            if until == FOR_GOOD:
                setattr(one, stat, getattr(one, stat) + amount)
            else:
                one.numbers.modify(self.state, stat, amount, until, self.card.name)
        if names := ", ".join(one.name for one in figures):
            self.state.tell(f"{names}: {amount:+} {stat.replace('_', ' ')}, {lengths[until].lower()}")

    def effects(self) -> list[Effect]:
        rules: dict[str, Callable[[Line], Rule[None]]] = {
            "text": self.recite,
            "heal": self.heal,
            "wound": self.wound,
            "paralyse": self.paralyse,
            **{stat: partial(self.change, stat) for stat in ROLL_STATS},
        }
        return [Effect(name, label, rules[name]) for name, label in OWN_EFFECTS.items()]


def play_own_effects(state: Temple, hero: Hero, card: Card) -> Rule[None]:
    if paid := (yield from pay_for(state, hero, card)):
        playing = _Playing(state, hero, card, paid)
        yield from play_effects(
            state, playing.key, card.name, playing.effects, card.first_line, text="What does it do?"
        )
