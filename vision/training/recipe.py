"""The rounds of training. Each step keeps its result in the work folder, so a stopped run carries on."""

import pickle
from dataclasses import dataclass
from pathlib import Path

from vision.training import fitting, photos, shards


@dataclass(frozen=True)
class Round:
    shards: dict[str, range]
    """The renders that this round adds to those of the earlier ones, by sort and seed."""
    steps: dict[str, int]
    rate: float
    real_tables: bool = False


ROUNDS = {
    1: Round({"tiles": range(32), "scenes": range(10)}, {"pose": 4250, "face": 2750, "finder": 3000}, 0.02),
    2: Round(
        {
            "tiles": range(32, 40),
            "cubes": range(100, 112),
            "printed": range(100, 108),
            "boards": range(100, 106),
            "emblem-scenes": range(200, 203),
        },
        {"pose": 8000, "face": 6500, "finder": 5000},
        0.012,
    ),
    3: Round(
        {
            "plain": range(300, 318),
            "emblems": range(330, 335),
            "piles": range(350, 352),
            "packed-scenes": range(320, 322),
            "illustrations": range(340, 345),
            "plain-scenes": range(300, 304),
            "illustration-scenes": range(310, 313),
        },
        {"pose": 8000, "face": 7000, "finder": 4000},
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


def train(work: Path, number: int, name: str) -> None:
    result = work / f"{name}-{number}.pt"
    if result.exists():
        return
    data = [
        item
        for earlier in range(1, number + 1)
        for what, seeds in ROUNDS[earlier].shards.items()
        if what.endswith(_FOR_FINDER) == (name == "finder")
        for item in shards.load(work, what, seeds)
    ]
    if number > 1:
        data += _harvest(work).scenes if name == "finder" else _harvest(work).tiles
    start = work / f"{name}-{number - 1}.pt" if number > 1 else None
    fitting.fit(name, data, ROUNDS[number].steps[name], ROUNDS[number].rate, start, result)


def export(work: Path, number: int, folder: Path) -> None:
    for name in fitting.COURSES:
        fitting.export(name, work / f"{name}-{number}.pt", folder)
