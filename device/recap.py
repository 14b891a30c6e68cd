"""A finished game in brief: its ending, and each hero's damage, rolls and luck."""

from dataclasses import dataclass

from pydantic import BaseModel

from engine.journal import Journal
from engine.tally import Tally


@dataclass(frozen=True)
class HeroRecap:
    name: str
    damage: int
    best: int | None
    worst: int | None
    successes: int
    expected: float | None
    luck: str
    """Successes less those expected, with its sign."""


@dataclass(frozen=True)
class Recap:
    title: str
    text: str
    heroes: tuple[HeroRecap, ...]
    """The hardest hitter first."""
    whole: bool
    """False if the game began under a release that kept no tallies."""


class _Tallied(BaseModel):
    """As much of a snapshot as can be read without its game."""

    tallies: dict[str, Tally] | None = None


def _tallies(journal: Journal, position: int) -> dict[str, Tally] | None:
    return _Tallied.model_validate_json(journal[position].snapshot or "{}").tallies


def _hero(name: str, tally: Tally) -> HeroRecap:
    expected = None if tally.expected is None else round(tally.expected, 1)
    luck = "" if expected is None else f"{tally.successes - expected:+z.1f}"
    return HeroRecap(name, tally.damage, tally.best, tally.worst, tally.successes, expected, luck)


def recap_of(journal: Journal) -> Recap | None:
    last = len(journal) - 1
    if (ending := journal[last].ending) is None:
        return None
    heroes = [_hero(*named) for named in (_tallies(journal, last) or {}).items()]
    heroes.sort(key=lambda hero: -hero.damage)
    return Recap(ending.title, ending.text, tuple(heroes), _tallies(journal, 0) is not None)
