"""An attack or a check, judged with no game set up."""

from collections.abc import Mapping

from engine.asking import Rule, roll
from engine.cards import NumberField
from engine.game import LooseRoll
from engine.games.infinities.checks import (
    MAX_DICE,
    Result,
    check_roll,
    learn_faces,
    number_of,
    tell_attack,
    tell_check,
)
from engine.state import GameState
from engine.working import Sum

_DICE = NumberField("dice", "Dice", low=1, high=MAX_DICE, default=1, typical=(1, 4), help="Your level.")
_BONUS = NumberField(
    "bonus", "Bonus", low=-20, high=20, typical=(0, 2), help="1 for each other level of 2 or more."
)


def _roll(state: GameState, title: str, numbers: Mapping[str, int]) -> Rule[Result]:
    yield from learn_faces(state)
    bonus, needed = numbers["bonus"], numbers["needed"]
    faces = yield from roll(lambda: check_roll(state, "dice/roll", title, numbers["dice"], bonus, needed))
    rolled = tuple(number_of(state, face) for face in faces)
    return Result(rolled, Sum.of(sum(rolled)).plus(bonus), needed)


def _attack(state: GameState, numbers: Mapping[str, int]) -> Rule[None]:
    result = yield from _roll(state, "Attack", numbers)
    tell_attack(state, result, f"Sum {result.total.value}")


def _check(state: GameState, numbers: Mapping[str, int]) -> Rule[None]:
    result = yield from _roll(state, "Check", numbers)
    tell_check(state, result, f"Sum {result.total.value}")


def _needed(label: str) -> NumberField:
    return NumberField("needed", label, low=1, high=40, default=5, typical=(2, 9))


JUST_DICE = (
    LooseRoll("attack", "Attack", (_DICE, _BONUS, _needed("DEF")), _attack),
    LooseRoll("check", "Check", (_DICE, _BONUS, _needed("Needs")), _check),
)
