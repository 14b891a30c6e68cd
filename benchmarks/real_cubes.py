"""Scores the initiative reader on photos of real cubes, given the colours that each photo holds.

python -m benchmarks.real_cubes ../shared/photos/cubes
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from vision.board import InitiativeCube, read_initiative
from vision.pictures import load_picture

Label = dict[str, Any]


def _within(box: Sequence[float], cube: InitiativeCube) -> bool:
    return box[0] <= cube.centre[0] <= box[2] and box[1] <= cube.centre[1] <= box[3]


def _by_box(truths: list[Label], seen: list[InitiativeCube]) -> Iterator[str]:
    for truth in truths:
        inside = [cube for cube in seen if _within(truth["box"], cube)]
        match = min(inside, key=lambda cube: cube.guess != truth["colour"], default=None)
        if match is None:
            yield "missed"
            continue
        seen.remove(match)
        yield "named" if match.colour == truth["colour"] else "misnamed" if match.colour else "in doubt"
    yield from ["false"] * len(seen)


def _by_colour(truths: list[Label], seen: list[InitiativeCube]) -> Iterator[str]:
    """For labels that give no places."""
    wanted = Counter(truth["colour"] for truth in truths)
    named, guessed = Counter(cube.colour for cube in seen), Counter(cube.guess for cube in seen)
    yield from ["named"] * (named & wanted).total()
    yield from ["in doubt"] * ((guessed & wanted).total() - (named & wanted).total())
    yield from ["missed"] * (wanted - guessed).total()
    yield from ["false"] * (guessed - wanted).total()


def score(folder: Path) -> dict[str, Counter[str]]:
    """By the name of each set."""
    sets = defaultdict[str, Counter[str]](Counter)
    for line in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        picture, truths = load_picture(folder / line["file"]), line["cubes"]
        region = line.get("labelled_region")
        # Cubes outside the labelled region have the same colours, so any number of each is allowed.
        colours = [truth["colour"] for truth in truths] * (10 if region else 1)
        initiative = read_initiative(picture, expected=colours)
        seen = [cube for cube in initiative.cubes if not region or _within(region, cube)]
        outcomes = list((_by_box if region else _by_colour)(truths, seen))
        counts = sets[line["file"].partition("/")[0]]
        counts.update([*outcomes, *["cubes"] * len(truths)])
        counts["pictures sure and wrong"] += initiative.sure and set(outcomes) != {"named"}
    return sets


if __name__ == "__main__":
    for name, counts in score(Path(sys.argv[1])).items():
        print(f"{name}: {dict(sorted(counts.items()))}")
