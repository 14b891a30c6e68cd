"""Words about dice that every screen says alike."""

from fractions import Fraction


def percent(odds: Fraction) -> str:
    """Only certainty shows as 0% or 100%."""
    return f"{min(max(round(odds * 100), int(odds > 0)), 99 + (odds == 1))}%"


def some_dice(count: int, kind: str) -> str:
    return kind if count == 1 else f"{count} x {kind}"
