"""d12s in place of flicks: each die puts a Mana cube in a band, and a reroll costs another."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from engine.asking import Rule, choose, number, roll, roll_pool
from engine.dice import D12
from engine.games.temple_of_horrors.rolling.scoring import BANDS, DODGE, Aim, Terms, damage_values, fumbled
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
MOST_DICE_WITH_ODDS = 12


def as_cubes(faces: list[int]) -> list[list[str]]:
    return [[FACE_ZONES[face]] for face in faces]


@lru_cache(maxsize=256)
def odds(dice: int, terms: Terms, aim: Aim) -> Fraction | None:
    """The chance that the first throw reaches its aim; None where cubes would be moved after it."""
    moves_cubes = terms.to_hit or terms.meeples or terms.fleeing or DICE_RED_RULE in terms.house_rules
    if moves_cubes or dice > MOST_DICE_WITH_ODDS or not (aim.dc or aim.damage):
        return None
    points = {
        band: (hit, dodge, 0) for band, hit, dodge in zip(BANDS, damage_values(terms), DODGE, strict=True)
    }
    sides = Counter(points.get(zone, (0, 0, int(zone == "blue"))) for zone in FACE_ZONES.values())
    ways = Counter({(0, 0, 0): 1})
    for _ in range(dice):
        before, ways = ways, Counter()
        for (damage, dodge, fumbles), count in before.items():
            for (more_damage, more_dodge, fumble), faces in sides.items():
                ways[damage + more_damage, dodge + more_dodge, fumbles + fumble] += count * faces
    damage_bonus, dodge_bonus = (
        sum(amount for amount, _ in bonuses) for bonuses in (terms.damage, terms.dodge)
    )
    good = sum(
        count
        for (damage, dodge, fumbles), count in ways.items()
        if any(
            score.save >= aim.dc if aim.dc else score.damage >= aim.damage
            for score in fumbled(max(0, damage + damage_bonus), max(0, dodge + dodge_bonus), fumbles, terms)
        )
    )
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
            f"{key}/dice", title, 1, most, default=usual, text="How many d12s?", typical=(3, 7)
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
            turn, title, options, text=lambda: preview(as_cubes(faces)).text, default="stop"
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
