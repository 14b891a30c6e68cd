"""From a picture to readings, each with a confidence and, if it should be asked about, the reason."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.dice import appearance, faces, finding, layout, upward
from vision.dice.finding import Found
from vision.dice.network import WEIGHTS, Network
from vision.dice.pose import Pose, Spot, point, poses
from vision.errors import VisionError
from vision.readings import Box, DieReading, Doubt, Picture

KINDS = layout.KINDS[1:]
SURE = 0.9
_COCKED_DEG = {"d6": 30, "d10": 25, "d12": 25, "d20": 20}
_MORE_LOOKS = (0.0, 1.9, 2.7, 5.1)


def _in_colour(picture: Picture) -> Picture:
    return picture if picture.ndim == 3 else np.asarray(cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR), np.uint8)


def _cut_off(top: upward.Top, picture: Picture) -> bool:
    centre, margin = top.facet.centre, 0.55 * top.facet.reach
    height, width = picture.shape[:2]
    return not (margin < centre.real < width - margin and margin < centre.imag < height - margin)


class DiceReader:
    """Reads dice under a camera that looks down. `fov_deg` is its horizontal angle, if known.

    In a scene `expect` changes nothing: each die is reported as the kind that it is, so that the caller
    can refuse the wrong one. In a picture of one die it settles the kind, unless the die is plainly another.
    """

    def __init__(self, fov_deg: float | None = None, weights: Path = WEIGHTS) -> None:
        if fov_deg is not None and not 1 <= fov_deg <= 170:
            raise VisionError(f"No lens sees {fov_deg:g} degrees. Give its horizontal angle, from 1 to 170.")
        self.fov_deg = fov_deg
        self._finder = Network(weights / "finder.onnx", "cells")
        self._poser = Network(weights / "pose.onnx", "die", "cells")
        self._face = Network(weights / "face.onnx", "classes")

    def find(self, picture: Picture, die_px: float | None = None, within: Box | None = None) -> list[Found]:
        """The dice, from left to right. Knowing a d20's width in pixels saves searching at every size.

        With `within`, only that part of the picture is searched.
        """
        picture = _in_colour(picture)
        return finding.confirm(self._poser, picture, finding.propose(self._finder, picture, die_px, within))

    def find_crop(self, picture: Picture, kind: str | None = None) -> Found:
        """The die in a picture that shows just one, in its middle."""
        picture = _in_colour(picture)
        height, width = picture.shape[:2]
        spots = [
            Spot(complex(width - 1, height - 1) / 2, min(width, height) * share)
            for share in (0.95, 0.75, 0.55)
        ]
        tried = poses(self._poser, picture, spots)
        spot = max(zip(spots, tried, strict=True), key=lambda pair: _fit(*pair))[1].spot
        spot = poses(self._poser, picture, [spot])[0].spot
        pose = poses(self._poser, picture, [spot], _MORE_LOOKS)[0]
        score = float(1 - pose.kinds[0])
        if kind in KINDS:
            kinds = pose.kinds * np.where(np.array(layout.KINDS) == kind, 50, 1)
            pose = replace(pose, kinds=kinds / kinds.sum())
        return finding.found_at(pose, score, picture)

    def read(self, picture: Picture, expect: str | None = None) -> list[DieReading]:
        return self.read_found([picture], self.find(picture), expect)

    def read_crop(self, picture: Picture, expect: str | None = None) -> list[DieReading]:
        """Always one reading. Its place in the frame is unknown, so the die is taken as seen from above."""
        return self._read([_in_colour(picture)], [self.find_crop(picture, expect)], from_above=True)

    def read_found(
        self, pictures: Sequence[Picture], found: Sequence[Found], expect: str | None = None
    ) -> list[DieReading]:
        """One reading for each of `found`, from one or more frames of the same still scene."""
        return self._read([_in_colour(picture) for picture in pictures], found, from_above=False)

    def top_face(self, picture: Picture, found: Found, size: int = 48) -> Picture:
        """The top face, square on, at one of the turns at which its outline looks the same."""
        picture = _in_colour(picture)
        pose = self._poses(picture, [found])[0]
        # A die that fills its picture has been cut out of a frame.
        facet = self._top(pose, picture, pose.spot.diameter > 0.4 * min(picture.shape[:2])).facet
        kind = pose.kind if pose.kind in layout.SYMMETRY else "d6"
        return layout.cut(picture, point(facet.centre), facet.axes(kind), size)

    def _poses(self, picture: Picture, found: Sequence[Found]) -> list[Pose]:
        glances = poses(self._poser, picture, [each.spot for each in found if each.pose is None])
        looks = iter(finding.second_looks(self._poser, picture, glances))
        return [each.pose or next(looks) for each in found]

    def _top(self, pose: Pose, picture: Picture, from_above: bool) -> upward.Top:
        height, width = picture.shape[:2]
        return upward.top(
            pose, 0 if from_above else upward.level_lean(pose.spot.centre, width, height, self.fov_deg)
        )

    def _read(self, pictures: list[Picture], found: Sequence[Found], from_above: bool) -> list[DieReading]:
        picture = pictures[-1]
        seen = self._poses(picture, found)
        tops = {
            i: self._top(pose, picture, from_above) for i, pose in enumerate(seen) if pose.kind in faces.SIDES
        }
        wanted = [(seen[i].kind, top.facet) for i, top in tops.items()]
        reads = dict(zip(tops, faces.read_faces(self._face, pictures, wanted), strict=True))
        return [
            self._judge(picture, found[i], pose, tops.get(i), reads.get(i)) for i, pose in enumerate(seen)
        ]

    def _judge(
        self, picture: Picture, found: Found, pose: Pose, top: upward.Top | None, face: faces.FaceRead | None
    ) -> DieReading:
        kind, value, confidence = pose.kind, None, float(pose.kinds[1:].max())
        if top and face:
            value, confidence = face.value, confidence * top.share * face.confidence
        close_up = appearance.close_up(picture, pose.spot)
        _, hidden, stacked = pose.states
        doubt: Doubt | None = None
        if appearance.is_dark(close_up):
            doubt = "dark"
        elif stacked > 0.5:
            doubt = "stacked"
        elif hidden > 0.5 or (top and _cut_off(top, picture)):
            doubt = "hidden"
        elif top and top.tilt_deg > _COCKED_DEG[kind]:
            doubt = "cocked"
        elif confidence < SURE:
            doubt = "blurred" if appearance.is_blurred(close_up) else "unclear"
        colour = None if doubt == "dark" else appearance.colour(close_up)
        return DieReading(kind, value, confidence, found.box, colour, doubt)


def _fit(guess: Spot, pose: Pose) -> float:
    """High when the crop held a die of about the size guessed."""
    return float(pose.kinds[1:].max() - abs(np.log(pose.spot.diameter / guess.diameter)))
