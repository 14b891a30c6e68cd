"""From a picture to readings, each with a confidence and, if it should be asked about, the reason."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.dice import faces, finding, layout, upward
from vision.dice.finding import Found
from vision.dice.mount import MountWatch
from vision.dice.network import WEIGHTS, Network
from vision.dice.pose import Facet, Pose, Spot, point, poses
from vision.dice.tilt import Witness
from vision.dice.verdict import SURE, Sighting, judge, obstruction
from vision.errors import VisionError
from vision.readings import Box, DieReading, Picture

KINDS = layout.KINDS[1:]
# Below these scores a find stands only if its face can be read. A search at every size meets more accidents.
_CERTAIN_AT_ONE_SIZE, _CERTAIN_AT_ANY_SIZE = 0.55, 0.8
_BEYOND_DOUBT = 0.95
_PLAINLY_A_DIE = 0.9
_CROWD = 8
_MORE_LOOKS = (0.0, 1.9, 2.7, 5.1)


def _in_colour(picture: Picture) -> Picture:
    return picture if picture.ndim == 3 else np.asarray(cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR), np.uint8)


class DiceReader:
    """Reads dice under a camera that looks down. `fov_deg` is its horizontal angle, if known.

    With a `mount`, the camera is tilted as that believes. Without one it is taken to look straight down, and
    a picture that plainly says otherwise is asked about.

    In a scene `expect` changes nothing: each die is reported as the kind that it is, so that the caller
    can refuse the wrong one. In a picture of one die it settles the kind, unless the die is plainly another.
    """

    def __init__(
        self, fov_deg: float | None = None, weights: Path = WEIGHTS, mount: MountWatch | None = None
    ) -> None:
        if fov_deg is not None and not 1 <= fov_deg <= 170:
            raise VisionError(f"No lens sees {fov_deg:g} degrees. Give its horizontal angle, from 1 to 170.")
        self.fov_deg = fov_deg
        self.mount = mount
        self._finder = Network(weights / "finder.onnx", "cells")
        self._poser = Network(weights / "pose.onnx", "die", "cells")
        self._face = Network(weights / "face.onnx", "classes")

    def find(self, picture: Picture, die_px: float | None = None, within: Box | None = None) -> list[Found]:
        """The dice, from left to right. Knowing a d20's width in pixels saves searching at every size.

        With `within`, only that part of the picture is searched.
        """
        picture = _in_colour(picture)
        found = finding.confirm(self._poser, picture, finding.propose(self._finder, picture, die_px, within))
        sizes = [each.spot.diameter for each in found if each.score > _CERTAIN_AT_ANY_SIZE]
        usual = float(np.median(sizes)) if len(sizes) > 2 else 0

        def certain(each: Found) -> bool:
            if die_px is not None and each.pose and finding.die_chance(each.pose, picture) > _PLAINLY_A_DIE:
                return True
            likely_size = die_px is not None or 0.7 * usual < each.spot.diameter < 1.3 * usual
            return each.score > (_CERTAIN_AT_ONE_SIZE if likely_size else _CERTAIN_AT_ANY_SIZE)

        # From above, a space on a score track is much like a d6, but for its number.
        weak = [
            each
            for each in found
            if not certain(each) or (die_px is None and each.kind == "d6" and each.score < _BEYOND_DOUBT)
        ]
        sightings = self._sightings([picture], self._poses(picture, weak), from_above=False)
        doubted = [
            each
            for each, seen in zip(weak, sightings, strict=True)
            if (seen.face and seen.face.too_high) or not (certain(each) or seen.legible)
        ]
        return [each for each in found if each not in doubted]

    def find_crop(self, picture: Picture, kind: str | None = None) -> Found:
        """The die in a picture that shows just one, in its middle."""
        picture = _in_colour(picture)
        height, width = picture.shape[:2]
        spots = [
            Spot(complex(width - 1, height - 1) / 2, min(width, height) * share)
            for share in (0.95, 0.75, 0.55)
        ]
        # Against any other colour, the picture's own square would look like a d6.
        rim = np.median(np.vstack([picture[0], picture[-1], picture[:, 0], picture[:, -1]]), axis=0).tolist()
        tried = poses(self._poser, picture, spots, outside=rim)
        spot = max(zip(spots, tried, strict=True), key=lambda pair: _fit(*pair))[1].spot
        closer = poses(self._poser, picture, [spot], outside=rim)[0]
        # Where the network sees no die, it closes in on an emblem instead.
        spot = closer.spot if closer.kinds[0] < 0.5 else spots[1]
        pose = poses(self._poser, picture, [spot], _MORE_LOOKS, rim)[0]
        score = float(1 - pose.kinds[0])
        if kind in KINDS:
            kinds = pose.kinds * np.where(np.array(layout.KINDS) == kind, 50, 1)
            pose = replace(pose, kinds=kinds / kinds.sum())
        return finding.found_at(pose, score, picture)

    def find_thoroughly(self, picture: Picture, least: int = _CROWD) -> list[Found]:
        """If a search at every size finds `least` dice, more at their own size add those that it missed."""
        if len(found := self.find(picture)) < least:
            return found
        width = float(np.median([each.spot.diameter for each in found]))
        for again in (each for zoom in (1.1, 1.4) for each in self.find(picture, zoom * width)):
            if all(abs(again.spot.centre - each.spot.centre) > width / 2 for each in found):
                found.append(again)
        return sorted(found, key=lambda each: each.box)

    def read(self, picture: Picture, expect: str | None = None) -> list[DieReading]:
        return self.read_found([picture], self.find_thoroughly(picture), expect)

    def read_crop(self, picture: Picture, expect: str | None = None) -> list[DieReading]:
        """Always one reading. Its place in the frame is unknown, so the die is taken to lie in the middle."""
        return self._read([_in_colour(picture)], [self.find_crop(picture, expect)], from_above=True)

    def read_found(
        self, pictures: Sequence[Picture], found: Sequence[Found], expect: str | None = None
    ) -> list[DieReading]:
        """One reading for each of `found`, from one or more frames of the same still scene."""
        return self._read([_in_colour(picture) for picture in pictures], found, from_above=False)

    def top_face(
        self, picture: Picture, found: Found, size: int = 48, lean: complex | None = None
    ) -> Picture:
        """The top face, square on, at one of the turns at which its outline looks the same.

        `lean` is that of its reading. Without it, the die is taken as seen from above.
        """
        picture = _in_colour(picture)
        pose, facet = self._top_facet(picture, found, lean)
        kind = pose.kind if pose.kind in layout.SYMMETRY else "d6"
        return layout.cut(picture, point(facet.centre), facet.axes(kind), size)

    def value_on_top(self, picture: Picture, found: Found, lean: complex | None) -> int | None:
        """At one look, and for the same face as `top_face`."""
        pose, facet = self._top_facet(picture, found, lean)
        if pose.kind not in faces.SIDES:
            return None
        return faces.read_faces(self._face, [picture], [(pose.kind, pose.sized(facet, pose.kind))])[0].value

    def _top_facet(self, picture: Picture, found: Found, lean: complex | None) -> tuple[Pose, Facet]:
        pose = self._poses(picture, [found])[0]
        if lean is not None:
            return pose, min(pose.facets, key=lambda facet: abs(facet.lean - lean) - 0.2 * facet.strength)
        level = self._level(pose, picture, pose.spot.fills(picture))
        return pose, upward.top(pose, upward.Vantage(level)).facet

    def _poses(self, picture: Picture, found: Sequence[Found]) -> list[Pose]:
        glances = poses(self._poser, picture, [each.spot for each in found if each.pose is None])
        looks = iter(finding.second_looks(self._poser, picture, glances))
        return [each.pose or next(looks) for each in found]

    def _level(self, pose: Pose, picture: Picture, from_above: bool) -> complex:
        height, width = picture.shape[:2]
        return 0 if from_above else upward.level_lean(pose.spot.centre, width, height, self.fov_deg)

    def _sight(self, pictures: list[Picture], guesses: list[Sighting]) -> list[Sighting]:
        """Fills in the faces of those kinds whose value is read."""
        wanted = {
            i: (g.kind, g.pose.sized(g.top.facet, g.kind))
            for i, g in enumerate(guesses)
            if g.kind in faces.SIDES
        }
        reads = dict(zip(wanted, faces.read_faces(self._face, pictures, list(wanted.values())), strict=True))
        return [replace(guess, face=reads.get(i)) for i, guess in enumerate(guesses)]

    def _tops(self, picture: Picture, seen: list[Pose], from_above: bool) -> list[upward.Top]:
        levels = [self._level(pose, picture, from_above) for pose in seen]
        placed = list(zip(seen, levels, strict=True))
        witnesses = [Witness.of(pose, level) for pose, level in placed if Witness.is_one(pose)]
        tilt = self.mount.belief.after(witnesses) if self.mount else upward.plainly_oblique(witnesses)
        if tilt is None:
            return upward.tops(seen, levels)
        certainty = self.mount.certainty if self.mount else math.inf
        return [upward.top(pose, upward.Vantage(level, tilt, certainty)) for pose, level in placed]

    def _sightings(self, pictures: list[Picture], seen: list[Pose], from_above: bool) -> list[Sighting]:
        tops = self._tops(pictures[-1], seen, from_above)
        return self._sight(
            pictures, [Sighting(p.kind, p, top, None) for p, top in zip(seen, tops, strict=True)]
        )

    def _second_thoughts(self, pictures: list[Picture], seen: Sighting) -> Sighting:
        """A single look often takes a die's own side or shadow for something in its way."""
        unsure = seen.face and seen.confidence < SURE and not seen.face.foreign
        if not unsure and not obstruction(seen.pose, pictures[-1]):
            return seen
        (pose,) = poses(self._poser, pictures[-1], [seen.pose.spot], _MORE_LOOKS)
        seen = self._reconsidered(pictures, seen, pose) if unsure else seen
        if obstruction(seen.pose, pictures[-1]):
            return replace(seen, pose=replace(seen.pose, states=pose.states))
        return seen

    def _reconsidered(self, pictures: list[Picture], first: Sighting, pose: Pose) -> Sighting:
        """Reads the die as it is laid out afresh, and as each kind that it could be."""
        top = upward.top(pose, first.top.vantage)
        kinds = [
            kind for kind in faces.SIDES if kind == pose.kind or pose.kinds[layout.KINDS.index(kind)] > 0.1
        ]
        if pose.kind not in faces.SIDES:
            return Sighting(pose.kind, pose, top, None)
        again = self._sight(pictures, [Sighting(kind, pose, top, None) for kind in kinds])
        best = max(again, key=lambda seen: seen.confidence)
        if first.legible and best.confidence < first.confidence:
            return first
        borne_out = (
            first.legible
            and best.kind == first.kind
            and best.face
            and first.face
            and best.face.value == first.face.value
        )
        return replace(best, disputed=not borne_out)

    def _read(self, pictures: list[Picture], found: Sequence[Found], from_above: bool) -> list[DieReading]:
        sightings = self._sightings(pictures, self._poses(pictures[-1], found), from_above)
        if not from_above:
            sightings = [self._second_thoughts(pictures, seen) for seen in sightings]
        lens_known = self.fov_deg is not None and not from_above
        return [
            judge(seen, pictures[-1], each.box, lens_known)
            for seen, each in zip(sightings, found, strict=True)
        ]


def _fit(guess: Spot, pose: Pose) -> float:
    """High when the crop held a die of about the size guessed."""
    return float(pose.kinds[1:].max() - abs(np.log(pose.spot.diameter / guess.diameter)))
