"""Reads a face. The network knows upright numerals only, so it is shown each turn that could be upright."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.dice import layout
from vision.dice.layout import Floats
from vision.dice.network import Network, softmax
from vision.dice.pose import Facet, point
from vision.readings import Picture

SIDES = {"d6": 6, "d10": 10, "d12": 12, "d20": 20}
_BEYOND_DOUBT = 0.99
# Turn in radians, zoom, and shift in halves of the patch.
_Nudge = tuple[float, float, complex]
_AS_FOUND: list[_Nudge] = [(0, 1, 0)]
_NUDGES: list[_Nudge] = [(0.14, 0.92, 0.05), (-0.14, 1.08, -0.05), (-0.1, 0.92, 0.05j), (0.1, 1.08, -0.05j)]
_EVERY_TURN = [math.tau * step / 12 for step in range(12)]


@dataclass(frozen=True)
class FaceRead:
    value: int
    confidence: float
    foreign: bool
    """It plainly shows neither numerals nor pips."""
    numeral: bool
    too_high: bool
    """It plainly shows a number that such a die does not have."""


def patch(pictures: Sequence[Picture], centre: Floats, axes: Floats, size: int = layout.PATCH_PX) -> Picture:
    """The mean of several frames, which takes out their noise and flicker."""
    cuts = [layout.cut(picture, centre, axes, size) for picture in pictures]
    return cuts[0] if len(cuts) == 1 else np.asarray(np.mean(cuts, axis=0) + 0.5, np.uint8)


def _verdict(kind: str, chances: Floats) -> FaceRead:
    """`chances` has a row of class probabilities for each turn."""
    values = chances[:, 1 : SIDES[kind] + 1].copy()
    if kind == "d6":
        values += chances[:, layout.PIPS + 1 : layout.TENS]
    # A view counts by its odds of being upright, capped so that no view can drown the others.
    weights = 1 / (chances[:, layout.TURNED] + 0.1)
    support = weights @ values
    best = int(support.argmax())
    total = weights @ chances[:, 1:].sum(axis=1)
    confidence = support[best] / total * min(1, values[:, best].max() / 0.75)
    higher = weights @ (chances[:, SIDES[kind] + 1 : layout.PIPS + 1].sum(axis=1) + chances[:, layout.TENS])
    foreign = chances[:, layout.UNREADABLE].mean() > 0.9
    numeral = chances[:, best + 1].max() > 0.5
    return FaceRead(best + 1, float(confidence), bool(foreign), bool(numeral), bool(higher / total > 0.8))


def read_faces(
    network: Network, pictures: Sequence[Picture], faces: Sequence[tuple[str, Facet]]
) -> list[FaceRead]:
    def look(turns: dict[int, list[float]], nudges: list[_Nudge]) -> dict[int, Floats]:
        patches = []
        for index, mine in turns.items():
            kind, facet = faces[index]
            for turn in mine:
                for twist, zoom, shift in nudges:
                    centre = point(facet.centre + shift * facet.reach)
                    patches.append(patch(pictures, centre, facet.axes(kind, turn + twist) * zoom))
        if not patches:
            return {}
        logits = network(layout.standardised(patches))[0].reshape(-1, len(nudges), layout.FACE_CLASSES)
        ends = np.cumsum([len(mine) for mine in turns.values()])
        return dict(zip(turns, np.split(softmax(logits).mean(axis=1), ends[:-1]), strict=True))

    def read(index: int) -> FaceRead:
        return _verdict(faces[index][0], chances[index])

    # Pips read the same at every turn, so one clear look is enough.
    chances = look({i: [0.0] for i in range(len(faces))}, _AS_FOUND)
    counts = {
        i: layout.SYMMETRY[kind]
        for i, (kind, _) in enumerate(faces)
        if (first := read(i)).numeral or first.confidence < _BEYOND_DOUBT
    }
    turns = {i: [math.tau * step / count for step in range(count)] for i, count in counts.items()}
    for i, others in look({i: mine[1:] for i, mine in turns.items()}, _AS_FOUND).items():
        chances[i] = np.vstack([chances[i], others])

    # If no turn looks upright, the face's angle was misjudged or its numeral is set askew.
    lost = {i: _EVERY_TURN for i in turns if chances[i][:, layout.TURNED].min() > 0.15}
    turns |= lost
    chances |= look(lost, _AS_FOUND)

    unsure = [i for i in turns if read(i).confidence < _BEYOND_DOUBT]
    views = {i: np.argsort(chances[i][:, layout.TURNED])[:2] for i in unsure}
    views = {i: best[: 1 + int(chances[i][best[1], layout.TURNED] < 0.9)] for i, best in views.items()}
    for i, closer in look({i: [turns[i][view] for view in views[i]] for i in unsure}, _NUDGES).items():
        chances[i][views[i]] = 0.3 * chances[i][views[i]] + 0.7 * closer
    return [read(i) for i in range(len(faces))]
