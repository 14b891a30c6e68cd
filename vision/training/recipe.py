"""The rounds of training. Each step keeps its result in the work folder, so a stopped run carries on."""

import pickle
from dataclasses import dataclass
from pathlib import Path

from vision.training import fitting, photos, shards, unfolding


@dataclass(frozen=True)
class Round:
    shards: dict[str, range]
    """The renders that this round adds to those of the earlier ones, by sort and seed."""
    steps: dict[str, int]
    rate: float
    real_tables: bool = False


ROUNDS = {
    1: Round(
        {
            "tiles": range(8),
            "plain": range(100, 110),
            "cubes": range(200, 203),
            "printed": range(300, 302),
            "illustrations": range(400, 402),
            "things": range(500, 502),
            "emblems": range(600, 601),
            "piles": range(700, 701),
            "fingers": range(800, 801),
            "overhead": range(900, 902),
            "scenes": range(4),
        },
        {"pose": 14000, "face": 12000, "finder": 8000},
        0.02,
    ),
    2: Round({}, {"pose": 8000}, 0.01),
    3: Round(
        {
            "tiles": range(8, 26),
            "plain": range(110, 128),
            "cubes": range(203, 210),
            "printed": range(302, 306),
            "illustrations": range(402, 405),
            "things": range(502, 505),
            "emblems": range(601, 605),
            "piles": range(701, 703),
            "fingers": range(801, 803),
            "overhead": range(902, 905),
            "scenes": range(4, 7),
            "boards": range(100, 103),
            "plain-scenes": range(200, 202),
            "d4-scenes": range(300, 301),
            "emblem-scenes": range(400, 402),
            "packed-scenes": range(500, 501),
            "illustration-scenes": range(600, 602),
            "littered-scenes": range(700, 702),
        },
        {"pose": 32000, "face": 22000, "finder": 12000},
        0.008,
        real_tables=True,
    ),
}
_FOR_FINDER = ("scenes", "boards")


def _harvest(work: Path) -> photos.Harvest:
    harvest: photos.Harvest = pickle.loads((work / "harvest.pickle").read_bytes())
    return harvest


def label_photos(work: Path, folder: Path) -> None:
    """Needs the first round's networks."""
    if not (work / "harvest.pickle").exists():
        export(work, 1, work / "first")
        shards.save(work / "harvest.pickle", photos.harvest(folder, work / "first"))


def render(work: Path, number: int, what: str) -> None:
    plan = ROUNDS[number]
    shards.render(work, what, plan.shards[what], _harvest(work).tables if plan.real_tables else ())


def _data(work: Path, number: int, name: str) -> list[object]:
    return [
        item
        for earlier in range(1, number + 1)
        for what, seeds in ROUNDS[earlier].shards.items()
        if what.endswith(_FOR_FINDER) == (name == "finder")
        for item in shards.load(work, what, seeds)
    ]


def adopt(work: Path, name: str, weights: Path) -> None:
    """Takes a shipped network for the first round's result."""
    if not (work / f"{name}-1.pt").exists():
        unfolding.unfold(name, weights / f"{name}.onnx", _data(work, 1, name), work / f"{name}-1.pt")


def train(work: Path, number: int, name: str) -> None:
    result = work / f"{name}-{number}.pt"
    if result.exists():
        return
    data = _data(work, number, name)
    if number > 1:
        data += _harvest(work).scenes if name == "finder" else _harvest(work).tiles
    start = max(work.glob(f"{name}-[1-{number}].pt"), default=None)
    fitting.fit(name, data, ROUNDS[number].steps[name], ROUNDS[number].rate, start, result)


def export(work: Path, number: int, folder: Path) -> None:
    for name in fitting.COURSES:
        fitting.export(name, work / f"{name}-{number}.pt", folder)
