"""The rolling procedure as arithmetic: every result that a throw allows, and which are worth choosing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import mul

from engine.games.temple_of_horrors.switches import (
    FLEE_HIGHEST_BAND,
    PENALTY_REMOVES,
    WOUND_PER_FUMBLE,
    YELLOW_DAMAGES,
)
from engine.working import Sum

BANDS = ("black", "red", "orange", "yellow", "green")
ZONES = (*BANDS, "blue", "white", "off")
BLACK, RED, ORANGE, YELLOW, GREEN = range(5)
DAMAGE = (5, 3, 1, 0, 0)
DODGE = (0, 0, 0, 1, 2)
FUMBLE = 2
UNLIMITED = 999

Counts = tuple[int, ...]
"""Cubes in each band, from black to green."""
Bonuses = tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class Throw:
    """The natural results: `layouts` has one entry for each way of settling the straddlers."""

    layouts: frozenset[Counts]
    fumbles: int
    on_board: int
    reds_lost: int
    strays: int
    """In the white or off the board."""

    @classmethod
    def of(cls, cubes: Sequence[Sequence[str]], *, red_rule: bool = True) -> "Throw":
        reds = sum("red" in cube for cube in cubes)
        reds_lost = reds if red_rule and reds > 1 else 0
        left = [cube for cube in cubes if not (reds_lost and "red" in cube)]
        fumbles = sum("blue" in cube for cube in left)
        layouts: set[Counts] = {(0,) * len(BANDS)}
        scoring = 0
        for cube in left:
            if "blue" not in cube and (bands := [at for at, band in enumerate(BANDS) if band in cube]):
                layouts = {_moved(counts, None, band) for counts in layouts for band in bands}
                scoring += 1
        on_board = scoring + fumbles
        return cls(frozenset(layouts), fumbles, on_board, reds_lost, len(left) - on_board)


@dataclass(frozen=True)
class Terms:
    """All that changes a roll, apart from the cubes."""

    to_hit: int = 0
    damage: Bonuses = ()
    dodge: Bonuses = ()
    meeples: tuple[str, ...] = ()
    """The band beside which each white meeple stands."""
    tripled: tuple[str, ...] = ()
    """The bands in which a coloured meeple makes them triple."""
    fleeing: bool = False
    house_rules: tuple[str, ...] = ()


@dataclass(frozen=True)
class Score:
    damage: int
    dodge: int
    wounds: int
    counts: Counts
    fumbles_on_damage: int
    fumbles_on_dodge: int

    @property
    def save(self) -> int:
        return min(self.damage, self.dodge)

    @property
    def layout(self) -> str:
        cubes = [f"{count} {band}" for band, count in zip(BANDS, self.counts, strict=True) if count]
        fumbles = (("damage", self.fumbles_on_damage), ("dodge", self.fumbles_on_dodge))
        return ", ".join(cubes + [f"{count} fumble on {total}" for total, count in fumbles if count])


@dataclass(frozen=True)
class Aim:
    """How much of each total is of any use. A save has a `dc` instead."""

    damage: int = 0
    dodge: int = 0
    dc: int | None = None
    spare_hp: int = UNLIMITED
    """The wounds that the hero can take and live."""

    def is_met(self, score: Score) -> bool:
        """The save is made, or the target slain."""
        return score.save >= self.dc if self.dc is not None else 0 < self.damage <= score.damage

    def worth(self, score: Score) -> tuple[int, ...]:
        if self.dc is not None:
            return min(score.save, self.dc), -score.wounds
        return min(score.damage, self.damage), min(score.dodge, self.dodge), -score.wounds

    def preference(self, score: Score) -> tuple[int, ...]:
        if self.dc is not None:
            return *self.worth(score), score.save, score.damage + score.dodge
        hurt = max(0, self.dodge - score.dodge) + score.wounds
        return hurt <= self.spare_hp, score.damage >= self.damage, -hurt, score.damage, score.dodge


def _moved(counts: Counts, source: int | None, target: int | None) -> Counts:
    return tuple(count - (band == source) + (band == target) for band, count in enumerate(counts))


def _promoted(layouts: Iterable[Counts], steps: int) -> set[Counts]:
    reached = set(layouts)
    newest = reached
    for _ in range(steps):
        newest = {
            _moved(old, band, band - 1) for old in newest for band in (RED, ORANGE, YELLOW) if old[band]
        }
        newest -= reached
        reached |= newest
    return reached


def _demoted(counts: Counts, cubes: int, removing: bool) -> Counts:
    best = [band for band in (BLACK, RED, ORANGE, YELLOW) for _ in range(counts[band])][:cubes]
    for band in best:
        counts = _moved(counts, band, None if removing or band == YELLOW else band + 1)
    return counts


def _without_best(counts: Counts, highest_band: bool) -> Counts:
    ladder = range(len(BANDS)) if highest_band else (GREEN, YELLOW)
    return _moved(counts, next((band for band in ladder if counts[band]), None), None)


def final_layouts(natural: Iterable[Counts], terms: Terms) -> set[Counts]:
    if terms.to_hit >= 0:
        layouts = _promoted(natural, terms.to_hit)
    else:
        removing = PENALTY_REMOVES in terms.house_rules
        layouts = {_demoted(counts, -terms.to_hit, removing) for counts in natural}
    if terms.fleeing:
        return {_without_best(counts, FLEE_HIGHEST_BAND in terms.house_rules) for counts in layouts}
    return layouts


def _sides(terms: Terms) -> tuple[tuple[Counts, Bonuses], ...]:
    """Each band's points and the bonuses, for damage and for dodge."""
    damage = _moved(DAMAGE, None, YELLOW) if YELLOW_DAMAGES in terms.house_rules else DAMAGE
    return (damage, terms.damage), (DODGE, terms.dodge)


def _meeple_points(counts: Counts, values: Counts, terms: Terms) -> int:
    return sum(
        min(terms.meeples.count(band), counts[at]) * values[at] * (2 if band in terms.tripled else 1)
        for at, band in enumerate(BANDS)
        if band in terms.meeples
    )


def totals(counts: Counts, terms: Terms) -> tuple[int, int]:
    """Damage and dodge, before fumbles."""
    damage, dodge = (
        sum(map(mul, counts, values)) + _meeple_points(counts, values, terms) + sum(n for n, _ in bonuses)
        for values, bonuses in _sides(terms)
    )
    return max(0, damage), max(0, dodge)


def fumbled(damage: int, dodge: int, fumbles: int, terms: Terms, counts: Counts = ()) -> Iterator[Score]:
    """Every way of sharing the fumbles between the two totals."""
    for on_damage in range(fumbles + 1):
        on_dodge = fumbles - on_damage
        below_zero = max(0, on_damage - damage // FUMBLE) + max(0, on_dodge - dodge // FUMBLE)
        wounds = below_zero if WOUND_PER_FUMBLE in terms.house_rules else min(1, below_zero)
        left = max(0, damage - FUMBLE * on_damage), max(0, dodge - FUMBLE * on_dodge)
        yield Score(*left, wounds, counts, on_damage, on_dodge)


def scores(throw: Throw, terms: Terms) -> list[Score]:
    by_totals = {totals(counts, terms): counts for counts in sorted(final_layouts(throw.layouts, terms))}
    return [
        score
        for points, counts in by_totals.items()
        for score in fumbled(*points, throw.fumbles, terms, counts)
    ]


def choices(throw: Throw, terms: Terms, aim: Aim) -> list[Score]:
    """The results that no other beats in every way that matters, with the likeliest choice first."""
    by_worth: dict[tuple[int, ...], Score] = {}
    for score in sorted(scores(throw, terms), key=aim.preference, reverse=True):
        by_worth.setdefault(aim.worth(score), score)
    return [
        score
        for worth, score in by_worth.items()
        if not any(other != worth and all(map(int.__ge__, other, worth)) for other in by_worth)
    ]


def sums(score: Score, terms: Terms) -> list[Sum]:
    """The working of a score's damage and dodge."""
    shown = []
    for (values, bonuses), fumbles in zip(
        _sides(terms), (score.fumbles_on_damage, score.fumbles_on_dodge), strict=True
    ):
        total = Sum.of(sum(map(mul, score.counts, values)))
        for amount, why in ((_meeple_points(score.counts, values, terms), "meeple"), *bonuses):
            total = total.plus(amount, why)
        shown.append(total.at_least(0).minus(FUMBLE * fumbles, "fumble").at_least(0))
    return shown
