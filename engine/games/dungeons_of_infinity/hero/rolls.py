"""A hero's d20, with the one reroll that a card may allow."""

from collections.abc import Callable

from engine import dice
from engine.asking import Check, Rule, roll_under, yes_no
from engine.games.dungeons_of_infinity import switches
from engine.games.dungeons_of_infinity.state import Hero
from engine.state import GameState
from engine.working import Sum


def attack_target(state: GameState, chance: Sum) -> Sum:
    if state.switched_on(switches.NATURAL_ROLLS):
        return chance.at_least(1).becomes(min(max(chance.value, 1), 19), "max 19")
    return chance


def hero_roll(state: GameState, hero: Hero, key: str, title: str, target: Callable[[], Sum]) -> Rule[Check]:
    check = yield from roll_under(key, title, target)
    return (yield from or_rerolled(state, hero, check, key, title, target))


def _tallied(state: GameState, hero: Hero, check: Check) -> Check:
    tally = state.tally(hero.name)
    tally.rolled(check.rolled, low_is_good=True)
    tally.tried(check.passed, dice.chance(dice.D20, lambda face: face <= check.target.value))
    return check


def or_rerolled(
    state: GameState, hero: Hero, check: Check, key: str, title: str, target: Callable[[], Sum]
) -> Rule[Check]:
    if _tallied(state, hero, check).passed or not hero.rerolls:
        return check
    text = f"{check.rolled} fails. The new roll stands."
    if not (yield from yes_no(f"{key}/reroll", "Reroll?", text=text, default=True)):
        return Check(check.rolled, target())
    hero.rerolls = max(0, hero.rerolls - 1)
    return _tallied(state, hero, (yield from roll_under(f"{key}/again", title, target)))


def past_defense(power: Sum, defense: int, why: str = "") -> Sum:
    return power.minus(defense, why).at_least(0)
