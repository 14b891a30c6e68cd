import json
import sys

import cv2
import pytest

from device.cli import main


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["tableside", "board", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return call


def test_learn_then_read(run, table, home, tmp_path):
    cv2.imwrite("empty.jpg", table.picture())
    cv2.imwrite("throw.jpg", table.picture([table.spot(["red", "orange"])]))
    cv2.imwrite("bare.jpg", table.picture(board=False))
    assert "board learn" in run("read", "throw.jpg")[0]

    code, out, _ = run("learn", "empty.jpg", "--size", "120 X 220mm", "--fov", "62.2")
    assert code == 0
    assert cv2.imread(str(home / "board" / "zones.png")).shape == (924, 1230, 3)
    assert (
        run("learn", "empty.jpg", "--size", "120x220", "--fov", "62.2", "--corners", out.split()[-1])[0] == 0
    )

    assert run("read", "./throw.jpg", "--overlays", "seen") == (0, "./throw.jpg: red+orange\n", "")
    assert (tmp_path / "seen" / "throw.read.png").exists()

    code, out, err = run("read", "--json", "bare.jpg", "absent.jpg", "throw.jpg")
    bare, absent, throw = map(json.loads, out.splitlines())
    assert code == 1
    assert "not in view" in bare["error"]
    assert absent["error"] in err
    assert [(cube["zones"], cube["sure"]) for cube in throw["cubes"]] == [(["red", "orange"], True)]


def test_a_cube_takes_the_place_of_a_ruler(run, table):
    cv2.imwrite("empty.jpg", table.picture())
    cv2.imwrite("throw.jpg", table.picture([table.spot(["green"])]))
    assert run("learn", "empty.jpg", "--with-cube", "throw.jpg", "--fov", "62.2")[0] == 0
    assert run("read", "throw.jpg") == (0, "throw.jpg: green\n", "")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "--with-cube"),
        (["--size", "120"], "--size takes"),
        (["--size", "wide x long"], "--size takes"),
        (["--size", "120x220", "--corners", "1,2,3"], "eight numbers"),
        (["--size", "220x120"], "do not outline"),
    ],
)
def test_a_mistake_is_one_line_and_stores_nothing(run, table, home, options, cause):
    cv2.imwrite("empty.jpg", table.picture())
    assert cause in run("learn", "empty.jpg", "--fov", "62", *options)[0]
    assert not (home / "board").exists()
