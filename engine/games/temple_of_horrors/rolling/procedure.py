"""One roll from start to finish: meeples, the throw, cards, the choice of result, and the cubes' return."""

from engine.asking import Rule
from engine.games.temple_of_horrors.cards.holding import (
    STYLE_NAMES,
)
from engine.games.temple_of_horrors.rolling.attempt import Attempt, Result
from engine.games.temple_of_horrors.rolling.deciding import decide
from engine.games.temple_of_horrors.rolling.open_roll import OpenRoll
from engine.games.temple_of_horrors.rolling.preparing import prepare
from engine.games.temple_of_horrors.rolling.scoring import (
    Aim,
    Score,
    sums,
)
from engine.games.temple_of_horrors.rolling.throwing import throw_cubes
from engine.games.temple_of_horrors.state import Hero, Temple
from engine.games.temple_of_horrors.wounds import wound


def _finish(roll: OpenRoll, score: Score) -> Rule[Result]:
    state, hero, attempt = roll.state, roll.hero, roll.attempt
    damage, dodge = sums(score, roll.terms())
    hits = not attempt.fleeing and attempt.style != "dodge"
    totals = [f"Damage {damage}"] if hits else []
    if attempt.style != "ranged":
        totals.append(f"Dodge {dodge}")
    working = [", ".join(totals)] if len(", ".join(totals)) <= 21 else totals
    if (dc := attempt.aim().dc) is not None:
        working = [f"Save {score.save}, needs {dc}"]
    state.note(
        f"{attempt.title}: {score.layout or 'no score'}",
        working=[f"Damage {damage.explained}", f"Dodge {dodge.explained}"],
    )
    if attempt.style in STYLE_NAMES and attempt.style not in hero.styles:
        roll.lose(roll.on_board)
    if wounds := score.wounds + roll.wounds:
        state.tell(f"Fumble: {(yield from wound(state, hero, wounds))}", tone="bad")
    if roll.meeples:
        working.insert(0, "Meeples to reserve")
    spent = roll.lost + roll.rerolls
    if spent:
        working.insert(0, f"{spent} Mana to reserve")
    return Result(score, working, f"-{spent} Mana" if spent else "")


def make_roll(state: Temple, hero: Hero, attempt: Attempt) -> Rule[Result]:
    """Fumble wounds are taken here; the caller tells the outcome."""
    roll = OpenRoll(state, hero, attempt)
    state.roller, state.roll_style, state.roll_target = hero.id, attempt.style, attempt.target
    state.to_act = hero.id
    if roll.available() > 0:
        yield from prepare(roll)
    throw = yield from throw_cubes(roll)
    score = yield from decide(roll, throw)
    state.roller, state.roll_style, state.roll_target = None, "", ""
    result = yield from _finish(roll, score)
    state.tally(hero.name).rolled(score.damage + score.dodge)
    hero.numbers.expire(state, "roll")
    return result


def roll_for_bands(state: Temple, hero: Hero, key: str, title: str, count: int) -> Rule[tuple[int, ...]]:
    """Borrowed cubes whose natural bands count, with each straddler in its higher one."""
    roll = OpenRoll(
        state, hero, Attempt(key, title, Aim, text=f"Roll {count} cubes", borrowed=count), bare=True
    )
    return max((yield from throw_cubes(roll)).layouts)
