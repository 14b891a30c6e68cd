import json
import sys

import cv2
import numpy as np
import pytest

from device.cli import main
from vision.render import Camera, Die, draw_die


@pytest.fixture
def tableside(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    frame = np.full((480, 640, 3), 170, np.uint8)
    cv2.imwrite("empty.png", frame)
    draw_die(frame, Camera.over_table(640, 480, span_mm=140), Die("d20", 17, spin_deg=100))
    cv2.imwrite("roll.png", frame)
    cv2.imwrite("close.png", frame[180:300, 260:380])

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["tableside", "read", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, capsys.readouterr().out.splitlines()

    return run


def test_text_has_a_line_for_each_picture(tableside):
    assert tableside("roll.png", "empty.png") == (0, ["roll.png: red d20 showing 17", "empty.png: no dice"])


@pytest.mark.parametrize(
    "arguments", [("--fov", "62", "./roll.png"), ("--crop", "--expect", "D20", "./close.png")]
)
def test_json_echoes_the_file_as_it_was_given(tableside, arguments):
    code, (line,) = tableside("--json", *arguments)
    answer = json.loads(line)
    assert (code, answer["file"]) == (0, arguments[-1])
    assert [(die["kind"], die["value"], die["sure"], len(die["box"])) for die in answer["dice"]] == [
        ("d20", 17, True, 4)
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("gone.jpg",), "No such file"),
        (("--expect", "d7", "roll.png"), "d20"),
        (("--fov", "400", "roll.png"), "170"),
    ],
)
def test_a_fault_ends_it_with_one_line(tableside, arguments, cause):
    message, printed = tableside(*arguments)
    assert cause in message
    assert "\n" not in message
    assert printed == []
