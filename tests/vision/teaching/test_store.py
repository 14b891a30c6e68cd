import errno
import json
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from vision.errors import VisionError
from vision.teaching import TaughtDice, store

PICTURE = np.random.default_rng(0).integers(0, 256, (60, 60, 3), np.uint8)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "dice"


@pytest.fixture
def taught(folder):
    return TaughtDice(folder)


def counts(taught):
    return {kind.name: kind.counts for kind in taught.kinds()}


def test_examples_persist_whole_and_in_order(taught, folder):
    scene = np.tile(PICTURE, (5, 8, 1))
    ids = [taught.add("fate", face, scene, (300, 30, 360, 90)) for face in ("plus", "minus", "plus")]
    again = TaughtDice(folder).kind("fate")
    assert [example.id for example in again.faces["plus"]] == [ids[0], ids[2]]
    assert again.faces["minus"][0].place == (0.1875, -0.1875)
    assert np.array_equal(again.faces["minus"][0].picture, taught.kind("fate").faces["minus"][0].picture)


def test_removing_and_forgetting(taught, folder):
    first = taught.add("fate", "plus", PICTURE)
    taught.add("fate", "minus", PICTURE)
    taught.add("d20", 17, PICTURE)
    for example_id in (first, first, "../nothing"):
        taught.remove(example_id)
    assert counts(TaughtDice(folder)) == {"fate": {"minus": 1}, "d20": {"17": 1}}
    taught.forget("fate")
    assert "fate" not in taught
    assert len(list(folder.iterdir())) == 1


def test_a_chosen_id_replaces_its_example(taught, folder):
    taught.add("d20", 6, PICTURE, example_id="ab12")
    taught.add("d20", 9, PICTURE, example_id="ab12")
    assert counts(taught) == counts(TaughtDice(folder)) == {"d20": {"9": 1}}
    with pytest.raises(VisionError, match="hex"):
        taught.add("d20", 9, PICTURE, example_id="../ab")


def test_names_are_data_and_match_in_any_case(taught, folder):
    taught.add("../Würfel", "a/b", PICTURE)
    taught.add(" ../wu\u0308rfel", "A/B ", PICTURE)
    assert counts(TaughtDice(folder)) == {"../Würfel": {"a/b": 2}}
    assert {path.parent for path in folder.parent.rglob("*.png")} == {folder}


@pytest.mark.parametrize(
    ("kind", "face", "box", "cause"),
    [
        (" ", "a", None, "printable"),
        ("fate", "x" * 61, None, "printable"),
        ("fate", "\x1b[2J", None, "printable"),
        ("D6", "skull", None, "1 to 6"),
        ("d20", 21, None, "1 to 20"),
        ("fate", "a", (0, 0, 5, 5), "closer"),
        ("fate", "a", (100, 100, 150, 150), "closer"),
    ],
)
def test_bad_examples_are_refused(taught, kind, face, box, cause):
    with pytest.raises(VisionError, match=cause):
        taught.add(kind, face, PICTURE, box)
    assert taught.kinds() == []


@pytest.mark.parametrize(
    ("limit", "kind", "face"),
    [("MOST_KINDS", "other", "a"), ("MOST_FACES", "fate", "b"), ("MOST_EXAMPLES", "fate", "a")],
)
def test_limits(taught, monkeypatch, limit, kind, face):
    monkeypatch.setattr(store, limit, 1)
    taught.add("fate", "a", PICTURE)
    with pytest.raises(VisionError, match="1 "):
        taught.add(kind, face, PICTURE)


def test_a_full_disk_is_named_and_loses_nothing(taught, folder, monkeypatch):
    taught.add("fate", "plus", PICTURE, example_id="01")

    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(VisionError, match="No space left"):
        taught.add("fate", "minus", PICTURE, example_id="01")
    assert counts(taught) == counts(TaughtDice(folder)) == {"fate": {"plus": 1}}
    assert [path.name for path in folder.iterdir()] == ["01.png"]


def test_damaged_and_later_files_are_named_and_left_alone(taught, folder):
    taught.add("fate", "plus", PICTURE, example_id="01")
    (folder / "02.png").write_bytes((folder / "01.png").read_bytes()[:900])
    info = PngImagePlugin.PngInfo()
    info.add_text(
        "tableside", json.dumps({"format": 2, "kind": "fate", "face": "x", "order": 1, "place": None})
    )
    Image.new("RGB", (128, 128)).save(folder / "03.png", pnginfo=info)
    again = TaughtDice(folder)
    assert (counts(again), again.unreadable()) == ({"fate": {"plus": 1}}, ["02.png", "03.png"])
    again.forget("fate")
    assert sorted(path.name for path in folder.iterdir()) == ["02.png", "03.png"]


def test_changes_by_another_process_are_picked_up(taught, folder):
    assert taught.kinds() == []
    TaughtDice(folder).add("fate", "plus", PICTURE, example_id="01")
    assert counts(taught) == {"fate": {"plus": 1}}
    TaughtDice(folder).add("fate", "minus", PICTURE, example_id="01")
    os.utime(folder, ns=(1, 1))
    assert counts(taught) == {"fate": {"minus": 1}}


def test_threads_share_it(taught, folder):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: (taught.add("fate", n % 3, PICTURE), taught.kinds()), range(12)))
    assert counts(TaughtDice(folder)) == {"fate": {"0": 4, "1": 4, "2": 4}}
