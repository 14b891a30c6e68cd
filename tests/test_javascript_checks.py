"""`.ci/js/check` catches a bad new file, and leaves the first release's files alone."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
CHECKS = ROOT / ".ci/js"
SCRIPTS = "device/page/static/js"
GOOD = """\
import { note } from "./dom.js";

/** @param {number} count */
export const tally = (count) => note(count.toFixed(0));
"""

pytestmark = pytest.mark.skipif(
    not (shutil.which("node") and (CHECKS / "node_modules").is_dir()), reason="make lint has not been run"
)


def check(folder, **sources):
    (folder / SCRIPTS).mkdir(parents=True)
    shutil.copy(ROOT / SCRIPTS / "dom.js", folder / SCRIPTS)
    for name, source in sources.items():
        (folder / SCRIPTS / f"{name}.js").write_text(source)
    return subprocess.run([CHECKS / "check", folder], capture_output=True, text=True)


def test_a_typed_file_may_import_a_released_one(tmp_path):
    result = check(tmp_path, tally=GOOD)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "no faults in 1 files" in result.stdout


def test_wrong_and_missing_types_fail(tmp_path):
    wrong, untyped = GOOD.replace("{number}", "{string}"), GOOD.replace("/** @param {number} count */", "")
    result = check(tmp_path, wrong=wrong, untyped=untyped)
    assert result.returncode == 1
    assert "wrong.js(4,44): error" in result.stdout and "untyped.js(4,23): error" in result.stdout
    assert "dom.js" not in result.stdout


def test_what_only_the_linter_sees_fails(tmp_path):
    result = check(tmp_path, loose=GOOD.replace("count.toFixed(0)", "count == 1"))
    assert result.returncode == 1 and "noDoubleEquals" in result.stderr
