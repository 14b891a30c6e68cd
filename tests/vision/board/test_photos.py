import json
from collections import Counter

import pytest

from tests.vision.board.trials import tally
from vision.board import BoardReader, find_corners, learn_board, read_initiative
from vision.pictures import load_picture

pytestmark = pytest.mark.photos


@pytest.mark.parametrize("given_corners", [True, False])
def test_path_traced_boards(shared, given_corners):
    counts = Counter()
    for path in sorted(shared.glob("photos/boards/*/board.json")):
        labels = json.loads(path.read_text())
        empty = load_picture(path.parent / "empty.jpg")
        corners = labels["corners"] if given_corners else find_corners(empty)
        reader = BoardReader(learn_board(empty, corners, tuple(labels["size_mm"]), labels["fov"]))
        for scene in labels["scenes"]:
            counts.update(tally(scene["cubes"], reader.read(load_picture(path.parent / scene["file"]))))
    assert counts["clear"] > 100
    assert counts["clear_sure_right"] >= 0.99 * counts["clear"]
    assert counts["clear_sure_wrong"] == counts["lost_sure_wrong"] == counts["phantom_sure"] == 0
    assert counts["borderline_sure_wrong"] <= 1
    assert counts["phantom_unsure"] <= 1


def test_real_cubes_on_a_plain_surface(shared):
    folder = shared / "photos" / "cubes"
    named = 0
    for line in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        if line["file"].startswith("marie"):
            thrown = [cube["colour"] for cube in line["cubes"]]
            initiative = read_initiative(load_picture(folder / line["file"]), expected=thrown)
            seen = Counter(cube.colour for cube in initiative.cubes)
            named += (seen & Counter(thrown)).total()
            assert seen == Counter(thrown) or not initiative.sure
    assert named >= 19
