"""Words about dice that every screen says alike."""

from fractions import Fraction

from engine.dice import Die


def percent(odds: Fraction) -> str:
    """Only certainty shows as 0% or 100%. A half goes up, as it does on the page."""
    nearest = int(odds * 100 + Fraction(1, 2))
    return f"{min(max(nearest, int(odds > 0)), 99 + (odds == 1))}%"


def some_dice(count: int, die: Die) -> str:
    if not isinstance(die.faces[0], int):
        # A symbol die may be named after one of its faces, which would read as the face to roll.
        return "1 die" if count == 1 else f"{count} dice"
    return die.kind if count == 1 else f"{count} x {die.kind}"
