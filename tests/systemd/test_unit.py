"""Quick checks. systemd/check-install.sh runs the installer for real."""

import shutil
import subprocess
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "systemd"


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_the_unit_verifies(tmp_path):
    unit = tmp_path / "tableside.service"
    unit.write_text(
        (FOLDER / unit.name).read_text().replace("/opt/tableside/current/bin/tableside", "/bin/true")
    )
    result = subprocess.run(["systemd-analyze", "verify", "--recursive-errors=no", unit], capture_output=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--profile", "../../pyproject"], "--profile should be"),
        (["--profile"], "--profile should be"),
        (["--wifi-country=Britain"], "two letters"),
        (["--purge"], "unknown option --purge"),
    ],
)
def test_the_installer_refuses_a_wrong_option_before_it_changes_anything(options, message):
    # The final --help keeps a broken check from installing on this computer.
    result = subprocess.run([FOLDER / "install.sh", *options, "--help"], capture_output=True, text=True)
    assert result.returncode == 1 and message in result.stderr
