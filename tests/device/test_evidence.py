"""Corrected dice and cubes are kept as labelled pictures."""

import json
import subprocess
import sys
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from device.camera import evidence
from device.camera.observations import SeenDie, Thrown
from device.cli.corrections import corrections
from device.errors import TablesideError
from engine.dice import D20
from engine.prompts import Roll
from tests.device.drill import begin, drill
from tests.device.test_cubes import FLICK
from vision.readings import DieReading


@pytest.fixture
def saved(rig, monkeypatch, tmp_path):
    def save():
        monkeypatch.setenv("TABLESIDE_HOME", str(rig.home.root))
        corrections(tmp_path / "out")
        return [json.loads(line) for line in (tmp_path / "out" / "labels.jsonl").read_text().splitlines()]

    return save


@pytest.fixture
def corrected(rig, monkeypatch):
    begin(rig, monkeypatch, drill(*[Roll(key="roll", title="Roll", die=D20)] * 2)).roll(7)
    rig.read_on()
    rig.press("back")
    rig.pick("Correct a roll", "7:", "17")


def test_a_corrected_die_is_saved_until_the_correction_is_undone(rig, corrected, saved):
    (row,) = saved()
    assert (row["dice"][0]["kind"], row["dice"][0]["value"], row["read"]["value"]) == ("d20", 17, 7)
    with pytest.raises(TablesideError, match="not empty"):
        saved()
    rig.press("undo")
    with pytest.raises(TablesideError, match="No pictures"):
        saved()


def test_the_scoring_script_reads_the_folder(corrected, saved, shared, tmp_path):
    saved()
    reader = f"{sys.executable} -c 'from device.cli import main; main()' read"
    command = [sys.executable, shared / "photos" / "score.py", tmp_path / "out", "--json", "--reader", reader]
    assert json.loads(subprocess.check_output(command))["d20, scene"]["dice"] == 1


def test_only_cubes_that_were_entered_otherwise_are_saved(rig, monkeypatch, saved):
    rig.learn_board()
    begin(rig, monkeypatch, drill(FLICK, FLICK, FLICK)).flick(["black"])
    rig.press("ok")
    rig.flick(["red"])
    rig.press("down")
    rig.pick("Start again", "- green", "Done")
    (row,) = saved()
    assert (row["cubes"], row["read"]["cubes"][-1]["zones"]) == ([{"zones": ["green"]}], ["red"])


def test_pictures_stop_at_the_tray_and_only_the_newest_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(evidence, "MOST_KEPT", 2)
    kept, white = evidence.Evidence(tmp_path), np.full((300, 400, 3), 255, np.uint8)
    for face in (1, 2, 3):
        die = SeenDie(DieReading("d6", 6, 1, (110, 60, 140, 90)), f"a{face}", face)
        kept.saw(white, Thrown((die,)), [(100, 50), (300, 50), (100, 250)])
        kept.keep(die.picture, face)
    files = dict(kept.files())
    rows = [json.loads(line)["dice"] for line in files["labels.jsonl"].splitlines()]
    assert rows == [[{"kind": "d6", "value": face, "box": [10, 10, 40, 40]}] for face in (2, 3)]
    with Image.open(BytesIO(files["000.jpg"])) as image:
        assert (image.size, image.getpixel((190, 190))) == ((200, 200), (0, 0, 0))
