"""Decides which of the dice that lie somewhere new are old ones that moved."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from vision.readings import DieReading
from vision.throws import evidence
from vision.throws.evidence import Spot
from vision.throws.motion import Glimpse

_NUDGE, _BUMP, _STRIKE = 0.6, 1.8, 6.0
"""How far each moves a die, in diameters."""
_TOO_CLOSE_TO_CALL = 0.5
_ABSENT_FRAMES = 3


@dataclass(frozen=True, eq=False)
class Seen:
    reading: DieReading
    spot: Spot


@dataclass
class Kinship:
    was: dict[Seen, Seen] = field(default_factory=dict)
    """For an arrival that is an old die, that die as it lay before."""
    doubtful: set[Seen] = field(default_factory=set)
    """New dice that might be the old one instead."""


def _could_be(old: DieReading, new: DieReading) -> bool:
    other_kind = old.kind != new.kind and old.sure and new.sure
    return not other_kind


def _unlikeness(old: Seen, new: Seen) -> float:
    a, b = old.reading, new.reading
    other_colour = a.colour is not None and b.colour is not None and a.colour != b.colour
    return old.spot.apart(new.spot) + 0.8 * (a.value != b.value) + 2 * (a.kind != b.kind) + 2 * other_colour


def trace(departed: Sequence[Seen], arrived: Sequence[Seen], history: Sequence[Glimpse]) -> Kinship:
    """`departed` are gone from where they lay, and `arrived` lie where no die did."""
    kinship = Kinship()
    if not arrived:
        return kinship
    since = {old: history[evidence.departure(old.spot, history) :] for old in departed}
    handled = {old for old in departed if evidence.was_handled(old.spot, since[old])}
    # Only a die that was thrown can drive another one far.
    struck = len(arrived) > len(departed) - len(handled)
    placed = {new for new in arrived if handled and not evidence.rolled_in(new.spot, history)}

    def moved_to(old: Seen, new: Seen) -> bool:
        apart = old.spot.apart(new.spot)
        if old not in handled:
            reach = _STRIKE if struck else _BUMP
        elif new in placed and old.reading.value == new.reading.value:
            # The hand pushed it aside, or put it down elsewhere.
            return not any(glimpse.dark for glimpse in since[old]) or apart <= _BUMP
        else:
            reach = _NUDGE
        return apart <= reach and evidence.frames_absent(old.spot, since[old], apart + 0.4) < _ABSENT_FRAMES

    pairs = [(old, new) for old in departed for new in arrived if _could_be(old.reading, new.reading)]
    pairs.sort(key=lambda pair: _unlikeness(*pair) + (pair[0] in handled))
    for old, new in pairs:
        if new not in kinship.was and old not in kinship.was.values() and moved_to(old, new):
            kinship.was[new] = old
    for chosen, old in kinship.was.items():
        limit = _unlikeness(old, chosen) + _TOO_CLOSE_TO_CALL
        for candidate, rival in pairs:
            close = candidate is old and rival not in kinship.was and _unlikeness(old, rival) < limit
            if close and rival.reading.value != chosen.reading.value and moved_to(old, rival):
                kinship.doubtful.add(rival)
    return kinship
