"""What lies in the tray, from one rest to the next."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.dice import Found
from vision.readings import Box, Picture
from vision.throws import arms
from vision.throws.arms import Mask
from vision.throws.cards import card_was_laid
from vision.throws.events import Throw, TrayDie
from vision.throws.evidence import Spot
from vision.throws.identity import Seen, trace
from vision.throws.motion import Motion
from vision.throws.search import Reader, Search, View

_SAME_PLACE = 0.5
"""In diameters."""
_UNMOVED, _OVERLOOKED = 0.985, 0.93
"""Correlations with how the place looked at the last rest."""
_CHANGED, _SHARP = 14, 30
"""Grey levels."""


class Tray:
    def __init__(self, reader: Reader, motion: Motion, ids: Iterator[int], view: View) -> None:
        self._reader = reader
        self._motion = motion
        self._ids = ids
        self._search = Search(reader, motion.tray)
        self._known: dict[Seen, int] = {}
        self._covered: list[Seen] = []
        self._background = _thumbnail(view)
        self._background_dice: list[Box] = []
        self.arm_in_view = False

    @property
    def dice(self) -> tuple[TrayDie, ...]:
        return self._named(self._known)

    @property
    def spots(self) -> list[Spot]:
        return [seen.spot for seen in self._known]

    def take_stock(self, view: View, expect: str | None) -> None:
        """Whatever lies there now is no throw."""
        before, self._known = self._known, {}
        found = self._search.usual(view)
        if self.arm_in_view:
            found = {
                spot: each for spot, each in found.items() if spot.arm_share(self._motion.history[-1]) < 0.5
            }
        for seen in self._read([view.picture], found, expect):
            same = next((old for old in before if old.spot.apart(seen.spot) < _SAME_PLACE), None)
            self._known[seen] = before.pop(same) if same else next(self._ids)
        self._known |= {old: before[old] for old in self._covered if old in before}
        self._remember(view, _thumbnail(view), np.zeros(view.grey.shape, bool))

    def has_changed(self, grey: Picture, restless: Mask | None) -> bool:
        changed = self._differences(grey)
        if restless is None:
            return int(changed.sum()) >= 4
        # While an arm still moves, only a newcomer is worth a look.
        changed &= ~restless
        for old in self._known:
            changed[old.spot.window(2)] = False
        return int(changed.sum()) >= 12

    def look(
        self, view: View, earlier: Sequence[Picture], restless: Mask | None, expect: str | None
    ) -> Throw | None:
        """`restless` is where an arm is still moving, if one is."""
        if restless is None and card_was_laid(view, self._differences(view.grey)):
            self.arm_in_view = False
            self.take_stock(view, expect)
            return None
        stayed = [old for old in self._known if old.spot.likeness(view.grey) >= _UNMOVED]
        unsettled = [old for old in self._known if old not in stayed]
        found = self._find(view, unsettled, thorough=restless is None)
        thumbnail, hidden = _thumbnail(view), restless
        if hidden is None:
            hidden = arms.resting(thumbnail, self._background, [*map(_box, found), *self._background_dice])

        # An arm's shadow or its outline can hide a die from the finder, too.
        glimpse = self._motion.history[-1]
        lost = [old for old in unsettled if all(old.spot.apart(spot) > _SAME_PLACE for spot in found)]
        covered = [
            old
            for old in unsettled
            if _is_hidden(old.spot, hidden) or (old in lost and old.spot.arm_share(glimpse, 1.5) > 0.1)
        ]
        departed = [old for old in unsettled if old not in covered]
        moved = [spot for spot in found if all(old.spot.apart(spot) > _SAME_PLACE for old in stayed)]
        in_the_open = [spot for spot in moved if not _is_hidden(spot, hidden)]
        # A moving arm may be over the rest of this throw, and a covered die may be the one that turned up.
        if (restless is not None and in_the_open != moved) or any(
            old.spot.apart(spot) < 1.5 for old in covered for spot in in_the_open
        ):
            self.arm_in_view = True
            return None
        arrived = self._read([*earlier, view.picture], {spot: found[spot] for spot in in_the_open}, expect)

        known = {old: self._known[old] for old in covered}
        known |= {Seen(old.reading, replace(old.spot, grey=view.grey)): self._known[old] for old in stayed}
        thrown, knocked = self._admit(arrived, departed, known)
        self._known, self._covered = known, covered
        self._remember(view, thumbnail, hidden)
        if not covered:
            self._motion.forget_history()
        if not thrown and not knocked:
            return None
        leftovers = self._named(seen for seen in known if seen not in thrown)
        return Throw(self._named(thrown), leftovers, self._named(knocked), view.picture)

    def _admit(
        self, arrived: Sequence[Seen], departed: Sequence[Seen], known: dict[Seen, int]
    ) -> tuple[list[Seen], list[Seen]]:
        """Gives each arrival its id in `known`. Returns the thrown dice, and the knocked ones."""
        kinship = trace(departed, arrived, list(self._motion.history))
        thrown, knocked = [], []
        for new in arrived:
            if old := kinship.was.get(new):
                known[new] = self._known[old]
                if new.reading.value != old.reading.value and old.reading.value is not None:
                    knocked.append(new)
                continue
            if new in kinship.doubtful and new.reading.sure:
                new = Seen(replace(new.reading, doubt="unclear"), new.spot)
            known[new] = next(self._ids)
            if not self._lay_there_before(new.spot, departed):
                thrown.append(new)
        return thrown, knocked

    @property
    def _last_grey(self) -> Picture:
        assert self._motion.background is not None
        return self._motion.background

    def _differences(self, grey: Picture) -> Mask:
        changed = cv2.absdiff(grey, arms.relit(self._last_grey, grey)) > _CHANGED
        return np.asarray(changed & (self._motion.tray > 0))

    def _find(self, view: View, unsettled: Sequence[Seen], thorough: bool) -> dict[Spot, Found]:
        """Where a die has only left, or a shadow fallen, the change has no sharp detail."""
        glimpse = self._motion.history[-1]
        changed = self._differences(view.grey)
        steps = cv2.morphologyEx(view.grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        worth_a_look = changed & (steps > _CHANGED)
        for old in unsettled:
            if old.spot.is_near(glimpse, 0):
                worth_a_look[old.spot.window(1)] = True
        appeared = changed & (steps > _SHARP + (view.grey >> 3)) & thorough
        return self._search.explaining(
            view, worth_a_look, appeared if glimpse.arms is None else appeared & ~glimpse.arms
        )

    def _read(self, pictures: Sequence[Picture], found: dict[Spot, Found], expect: str | None) -> list[Seen]:
        readings = self._reader.read_found(pictures, list(found.values()), expect) if found else []
        return [Seen(reading, spot) for spot, reading in zip(found, readings, strict=True)]

    def _lay_there_before(self, spot: Spot, departed: Sequence[Seen]) -> bool:
        """The finder can overlook a die at one rest and see it at the next."""
        if any(old.spot.apart(spot) < 1 for old in departed):
            return False
        return spot.likeness(self._last_grey, within=_SAME_PLACE) >= _OVERLOOKED

    def _remember(self, view: View, thumbnail: Picture, hidden: Mask) -> None:
        self.arm_in_view = bool(hidden.any())
        self._background = arms.without(thumbnail, hidden, self._background)
        self._motion.keep_background(view.grey, hidden)
        self._background_dice = [_box(seen.spot) for seen in self._known]

    def _named(self, dice: Iterable[Seen]) -> tuple[TrayDie, ...]:
        named = [TrayDie(**vars(seen.reading), id=self._known[seen]) for seen in dice]
        return tuple(sorted(named, key=lambda die: die.centre))


def _box(spot: Spot) -> Box:
    rows, columns = spot.window(1.1)
    return columns.start, rows.start, columns.stop, rows.stop


def _is_hidden(spot: Spot, mask: Mask) -> bool:
    return bool(mask[spot.window(1)].mean() > 0.15)


def _thumbnail(view: View) -> Picture:
    # Averaging a whole large frame would cost as much as finding the dice.
    height, width = view.grey.shape
    sampled = cv2.resize(view.picture, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
    return np.asarray(cv2.resize(sampled, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
