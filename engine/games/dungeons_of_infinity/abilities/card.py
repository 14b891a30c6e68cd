"""One Ability as a hero uses it."""

from dataclasses import dataclass

from engine.asking import Rule
from engine.games.dungeons_of_infinity.decks import ABILITIES
from engine.games.dungeons_of_infinity.state import Dungeon, Hero


@dataclass(frozen=True)
class Use:
    state: Dungeon
    hero: Hero
    name: str
    level: int
    paid: int = 0
    """The points that come back if it turns out that it cannot be used."""
    anyway: bool = False
    """The players were warned that the rules forbid it."""

    @property
    def key(self) -> str:
        return f"ability/{self.hero.seat}/{self.name}"

    def word(self, field: str) -> Rule[str]:
        return (yield from ABILITIES.word(self.state, self.name, field))

    def number(self, field: str) -> Rule[int]:
        return (yield from ABILITIES.number(self.state, self.name, field))

    def flag(self, field: str) -> Rule[bool]:
        return (yield from ABILITIES.flag(self.state, self.name, field))

    def elements(self) -> Rule[dict[str, int]]:
        """Each of its elements, to the Damage that it adds."""
        if (named := (yield from self.word("element"))) == "none":
            return {}
        return dict.fromkeys(named.split("+"), (yield from self.number("element_damage")))

    def at_level(self, field: str) -> Rule[int]:
        return (yield from self.number(f"{field}_{self.level}"))


@dataclass(frozen=True)
class Outcome:
    succeeded: bool = True
    place: str = ""
    """Where its Noise is made, if not in the hero's tile."""
    on_lord: bool = False
    """What is done to a Lord draws no Lord Event card."""
    refused: str = ""
    """Why it could not be used at all."""


def refusal(why: str) -> Outcome:
    return Outcome(succeeded=False, refused=why)
