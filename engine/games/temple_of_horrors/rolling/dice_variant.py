"""d12s in place of flicks: each die puts a Mana cube in a band, and a reroll costs another."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from math import comb

from engine.asking import Rule, choose, number, roll, roll_pool
from engine.dice import D12
from engine.games.temple_of_horrors.rolling.scoring import (
    BANDS,
    RED,
    Aim,
    Counts,
    Terms,
    final_layouts,
    fumbled,
    totals,
)
from engine.games.temple_of_horrors.switches import DICE_RED_RULE
from engine.prompts import Notice, Option, Roll

FACE_ZONES = dict(
    enumerate(["blue", "green", *["yellow"] * 3, *["orange"] * 3, "red", "red", "black", "off"], 1)
)
MEANING = {
    "blue": "fumble",
    "green": "2 dodge",
    "yellow": "1 dodge",
    "orange": "1 damage",
    "red": "3 damage",
    "black": "5 damage",
}
_SIDES = Counter(FACE_ZONES.values())
# The ways grow with the fifth power of the dice, and a Pi must not keep the players waiting.
MOST_DICE_WITH_ODDS = 10


def as_cubes(faces: list[int]) -> list[list[str]]:
    return [[FACE_ZONES[face]] for face in faces]


def _throws(dice: int, band: int = 0) -> Iterator[tuple[Counts, int]]:
    """Each count of dice in the scoring bands from this one on, and in how many ways it can fall."""
    if band == len(BANDS):
        yield (), 1
        return
    for count in range(dice + 1):
        ways = comb(dice, count) * _SIDES[BANDS[band]] ** count
        yield from (((count, *rest), ways * more) for rest, more in _throws(dice - count, band + 1))


@lru_cache(maxsize=256)
def odds(dice: int, terms: Terms, aim: Aim) -> Fraction | None:
    """The chance that the first throw reaches its aim, with the best use of to-hit moves and fumbles."""
    if dice > MOST_DICE_WITH_ODDS or not (aim.dc or aim.damage):
        return None
    points = cache(lambda counts: totals(counts, terms))

    @cache
    def reaches(total: tuple[int, int], fumbles: int) -> bool:
        results = fumbled(*total, fumbles, terms)
        return any(score.save >= aim.dc if aim.dc else score.damage >= aim.damage for score in results)

    good = 0
    for counts, ways in _throws(dice):
        # The other dice show a fumble or a 12, which have one side each.
        others = dice - sum(counts)
        if counts[RED] > 1 and DICE_RED_RULE in terms.house_rules:
            counts = (*counts[:RED], 0, *counts[RED + 1 :])
        possible = set(map(points, final_layouts([counts], terms)))
        for fumbles in range(others + 1):
            if not any(reaches(total, fumbles) for total in possible):
                break
            good += ways * comb(others, fumbles)
    return Fraction(good, len(FACE_ZONES) ** dice)


def roll_dice(
    key: str,
    title: str,
    *,
    most: Callable[[], int],
    usual: int,
    spare_mana: Callable[[int], int],
    pay: Callable[[], None],
    first_throw: Callable[[int], Roll],
    preview: Callable[[list[list[str]]], Notice],
    fixed: bool = False,
) -> Rule[list[int]]:
    """`spare_mana(dice)` is what is left for rerolls once that many cubes are on the board."""
    count = most()
    if not fixed:
        count = yield from number(
            f"{key}/dice", title, 1, most, default=usual, text="How many d12s?", typical=(3, 7), routine=True
        )
    faces = [int(face) for face in (yield from roll_pool(count, first_throw))]
    rerolls = 0

    def options() -> list[Option]:
        offered = [Option(id="stop", label="Keep these", weight=8)]
        if not rerolls and len(faces) < most():
            offered.append(Option(id="more", label="Roll another die"))
        if spare_mana(len(faces)) > 0:
            rerollable = {FACE_ZONES[face]: face for face in sorted(faces) if FACE_ZONES[face] in MEANING}
            offered += [
                Option(id=str(face), label=f"Reroll {face}: {MEANING[zone]}", hint="1 Mana", weight=0.4)
                for zone, face in rerollable.items()
            ]
        return offered

    while len(options()) > 1:
        turn = f"{key}/{len(faces)}/{rerolls}"
        choice = yield from choose(
            turn, title, options, text=lambda: preview(as_cubes(faces)).text, default="stop", throws=False
        )
        if choice == "stop":
            break
        if choice != "more":
            faces.remove(int(choice))
            rerolls += 1
            pay()
        one_die = Roll(key=f"{turn}/die", title=title, text="One d12", die=D12)
        faces.extend(map(int, (yield from roll(one_die))))
    return faces
