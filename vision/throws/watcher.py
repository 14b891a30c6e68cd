"""Reads the dice whenever the tray comes to rest, and reports those that are new."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import cv2
import numpy as np

from vision.dice import Found
from vision.readings import Box, DieReading, Picture
from vision.throws import arms
from vision.throws.arms import Mask
from vision.throws.events import Throw, TrayDie
from vision.throws.evidence import Spot
from vision.throws.identity import Seen, trace
from vision.throws.motion import REST_FRAMES, REST_FRAMES_BESIDE_ARM, Motion, Outline, Scene

_FURNITURE_FRAMES = 150
"""What lies this long without a tremor is no arm."""
_SAME_PLACE = 0.25
_CHANGED = 14
_USUAL_DIE = 0.075
"""A d20's width, in picture widths."""
_UNMOVED, _OVERLOOKED = 0.985, 0.93


class Reader(Protocol):
    def find(self, picture: Picture, die_px: float | None = None) -> list[Found]: ...

    def read_found(
        self, pictures: Sequence[Picture], found: Sequence[Found], expect: str | None = None
    ) -> list[DieReading]: ...


@dataclass(frozen=True, eq=False)
class _View:
    """The tray at one moment."""

    picture: Picture
    grey: Picture


class ThrowWatcher:
    """Feed it every frame from one thread. It counts frames, and has no clock.

    `tray` gives corners as (x, y) fractions of the frame. Dice and motion outside it are ignored.
    """

    def __init__(self, reader: Reader, tray: Outline | None = None) -> None:
        self.expect: str | None = None
        """The kind that is asked for. Another kind is still reported as what it is."""
        self.reading = True
        """While False only motion is watched, and dice that arrive meanwhile become leftovers."""
        self.settled = False
        """True for the one frame in which the scene came to rest."""
        self._reader = reader
        self._tray = tray
        self._ids = itertools.count(1)
        self._motion: Motion | None = None
        self._start_over()

    def _start_over(self) -> None:
        self._known: dict[Seen, int] = {}
        self._unread: _View | None = None
        self._last_grey: Picture | None = None
        self._background: Picture | None = None
        self._background_dice: list[Box] = []
        self._earlier: list[Picture] = []
        self._arm_in_view = False
        self._die_width = _USUAL_DIE

    @property
    def scene(self) -> Scene:
        return self._motion.scene if self._motion else "still"

    @property
    def dice(self) -> tuple[TrayDie, ...]:
        """What lay in the tray when it was last read, from left to right."""
        return self._named(self._known)

    def feed(self, small: Picture, full: Callable[[], Picture]) -> Throw | None:
        """`small` is grey, and shows the same view as the B, G, R picture that `full` fetches."""
        if self._motion is None or self._motion.shape != small.shape:
            self._motion = Motion(small.shape, self._tray)
            self._start_over()
        motion, reading = self._motion, self.reading
        motion.feed(small)
        self.settled = motion.still_for == REST_FRAMES
        if motion.scene == "dark":
            return None
        if motion.background is None or (self.settled and not reading):
            self._unread = _View(full(), motion.history[-1].grey)
            motion.keep_background(np.zeros(motion.tray.shape, bool))
        if not reading:
            return None
        if self._unread:
            self._take_stock(motion, self._unread)
        if motion.still_for == REST_FRAMES - 2:
            self._earlier = [full()]
        if self.settled:
            return self._look(motion, full, None)
        if motion.still_for == 0 and motion.calm_for % REST_FRAMES_BESIDE_ARM == 0 < motion.calm_for:
            self._earlier = []
            return self._look(motion, full, motion.restless)
        if motion.still_for == _FURNITURE_FRAMES and self._arm_in_view:
            self._take_stock(motion, _View(full(), motion.history[-1].grey))
        return None

    def _take_stock(self, motion: Motion, view: _View) -> None:
        """Whatever lies there now is no throw."""
        found = self._find(motion, view, self._die_width)
        readings = self._reader.read_found([view.picture], list(found.values()), self.expect) if found else []
        before, self._known = self._known, {}
        for spot, reading in zip(found, readings, strict=True):
            same = next((old for old in before if old.spot.apart(spot) < _SAME_PLACE), None)
            self._known[Seen(reading, spot)] = before.pop(same) if same else next(self._ids)
        self._unread, self._background = None, None
        self._remember(motion, view, np.zeros(view.grey.shape, bool), found)
        motion.background = view.grey

    def _search(self, motion: Motion, view: _View, changed: Mask) -> dict[Spot, Found]:
        """Looks for dice of the size last seen, and for any size only if that leaves a change unexplained."""
        found = self._find(motion, view, self._die_width)
        unexplained = changed.astype(np.uint8)
        for spot in (*found, *(seen.spot for seen in self._known)):
            unexplained[spot.window(2)] = 0
        if cv2.erode(unexplained, np.ones((3, 3), np.uint8)).any():
            wider = self._find(motion, view, None)
            if len(wider) > len(found):
                self._die_width = 1.1 * float(np.median([spot.diameter for spot in wider])) / motion.size[0]
                return wider
        return found

    def _find(self, motion: Motion, view: _View, die_width: float | None) -> dict[Spot, Found]:
        across, down = np.divide(motion.size, view.picture.shape[1::-1]).tolist()
        spots = {}
        for found in self._reader.find(view.picture, die_width and die_width * view.picture.shape[1]):
            left, top, right, bottom = found.box
            diameter = ((right - left) * across + (bottom - top) * down) / 2
            spot = Spot((left + right) / 2 * across, (top + bottom) / 2 * down, max(diameter, 2), view.grey)
            if motion.tray[spot.window(0)].any():
                spots[spot] = found
        return spots

    def _look(self, motion: Motion, full: Callable[[], Picture], restless: Mask | None) -> Throw | None:
        assert self._background is not None and self._last_grey is not None
        grey = motion.history[-1].grey
        changed = (cv2.absdiff(grey, arms.relit(self._last_grey, grey)) > _CHANGED) & (motion.tray > 0)
        if restless is not None:
            changed &= ~restless
        if np.count_nonzero(changed) < (4 if restless is None else 12):
            return None
        picture = full()
        view = _View(picture, grey)
        thumbnail = _thumbnail(picture, motion.size)
        arm = motion.history[-1].arms
        found = self._search(motion, view, changed if arm is None else changed & ~arm & (restless is None))
        hidden = restless
        if hidden is None:
            hidden = arms.resting(thumbnail, self._background, [*map(_box, found), *self._background_dice])

        stayed = [old for old in self._known if old.spot.likeness(view.grey) >= _UNMOVED]
        moved = [spot for spot in found if all(old.spot.apart(spot) > 2 * _SAME_PLACE for old in stayed)]
        in_the_open = [spot for spot in moved if not _touches(spot, hidden)]
        covered = [old for old in self._known if old not in stayed and _touches(old.spot, hidden)]
        # A moving arm may be over the rest of this throw, and a covered die may be the one that turned up.
        if (restless is not None and in_the_open != moved) or (covered and self._near(covered, in_the_open)):
            self._arm_in_view = True
            return None
        departed = [old for old in self._known if old not in stayed and old not in covered]
        arrived = self._read(view, {spot: found[spot] for spot in in_the_open})
        kinship = trace(departed, arrived, list(motion.history))

        known = {old: self._known[old] for old in covered}
        known |= {Seen(old.reading, replace(old.spot, grey=view.grey)): self._known[old] for old in stayed}
        thrown, knocked = [], []
        for new in arrived:
            if old := kinship.was.get(new):
                known[new] = self._known[old]
                if new.reading.value != old.reading.value:
                    knocked.append(new)
                continue
            overlooked = self._lay_there_before(new.spot, departed)
            if new in kinship.doubtful and new.reading.sure:
                new = Seen(replace(new.reading, doubt="unclear"), new.spot)
            known[new] = next(self._ids)
            if not overlooked:
                thrown.append(new)
        self._known = known
        self._remember(motion, view, hidden, found)
        motion.keep_background(hidden)
        if not covered:
            while len(motion.history) > 1:
                motion.history.popleft()
        if not thrown and not knocked:
            return None
        leftovers = self._named(seen for seen in known if seen not in thrown)
        return Throw(self._named(thrown), leftovers, self._named(knocked), picture)

    @staticmethod
    def _near(covered: Sequence[Seen], spots: Sequence[Spot]) -> bool:
        return any(old.spot.apart(spot) < 1.5 for old in covered for spot in spots)

    def _read(self, view: _View, found: dict[Spot, Found]) -> list[Seen]:
        if not found:
            return []
        earlier = [picture for picture in self._earlier if picture.shape == view.picture.shape]
        readings = self._reader.read_found([*earlier, view.picture], list(found.values()), self.expect)
        return [Seen(reading, spot) for spot, reading in zip(found, readings, strict=True)]

    def _lay_there_before(self, spot: Spot, departed: Sequence[Seen]) -> bool:
        """The finder can overlook a die at one rest and see it at the next."""
        assert self._last_grey is not None
        if any(old.spot.apart(spot) < 1 for old in departed):
            return False
        return spot.likeness(self._last_grey, within=0.5) >= _OVERLOOKED

    def _remember(self, motion: Motion, view: _View, hidden: Mask, found: Iterable[Spot]) -> None:
        thumbnail = _thumbnail(view.picture, motion.size)
        self._arm_in_view = bool(hidden.any())
        if self._background is not None and self._arm_in_view:
            thumbnail = np.where(hidden[..., None], arms.relit(self._background, thumbnail), thumbnail)
        self._background, self._last_grey = thumbnail, view.grey
        self._background_dice = [*map(_box, found), *(_box(seen.spot) for seen in self._known)]

    def _named(self, dice: Iterable[Seen]) -> tuple[TrayDie, ...]:
        named = [TrayDie(**vars(seen.reading), id=self._known[seen]) for seen in dice]
        return tuple(sorted(named, key=lambda die: die.centre))


def _box(spot: Spot) -> Box:
    rows, columns = spot.window(1.1)
    return columns.start, rows.start, columns.stop, rows.stop


def _touches(spot: Spot, mask: Mask) -> bool:
    return bool(mask[spot.window(1)].mean() > 0.15)


def _thumbnail(picture: Picture, size: tuple[int, int]) -> Picture:
    # Averaging a whole large frame would cost as much as finding the dice.
    sampled = cv2.resize(picture, (2 * size[0], 2 * size[1]), interpolation=cv2.INTER_LINEAR)
    return np.asarray(cv2.resize(sampled, size, interpolation=cv2.INTER_AREA), np.uint8)
