"""The installer's own steps in a folder of the test's, with stand-ins for apt, pip and systemd."""

import os
import subprocess
from pathlib import Path

import pytest

INSTALLER = Path(__file__).parents[2] / "systemd/install.sh"
# A version that starts migrates the data, as a real one does, whether or not it then stays up.
SCRIPT = r"""
source "$INSTALLER"
prefix=$ROOT/opt data=$ROOT/data unit=$ROOT/etc/tableside.service rules=$ROOT/etc/tableside.rules
launcher=$ROOT/bin/tableside trial_s=0
booted() { true; }
sync() { true; }
install_packages() { true; }
add_user() { mkdir -p "$data"; }
apply_profile() { echo i2c; }
set_up_pi() { [[ $VERSION != hung-up ]] || kill -HUP $$; }
build_program() {
    mkdir -p "$prefix"
    unfinished=$(mktemp -d "$prefix/venv-XXXXXX")
    echo "$VERSION" >"$unfinished/version"
    [[ $VERSION != unbuildable ]]
}
cp() { [[ $VERSION != no-room || $2 != "$data" ]] && command cp "$@"; }
sleep() { [[ $VERSION != falls ]] || rm "$ROOT/running"; }
systemctl() {
    case $1 in
    stop) rm -f "$ROOT/running" ;;
    show) [[ -f $ROOT/running ]] && echo 4321 || echo 0 ;;
    start | restart)
        cat "$prefix/current/version" >"$data/format"
        ! grep -q unstartable "$data/format" && command cp "$data/format" "$ROOT/running"
        ;;
    esac
}
main
"""


def install(root, version):
    environment = os.environ | {"INSTALLER": str(INSTALLER), "ROOT": str(root), "VERSION": version}
    return subprocess.run(["bash", "-c", SCRIPT], env=environment, capture_output=True, text=True)


def contents(folder):
    return {path: path.read_text() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def root(tmp_path):
    assert install(tmp_path, "old").returncode == 0
    (tmp_path / "data/game").write_text("in play")
    for installed in ("etc/tableside.service", "etc/tableside.rules", "bin/tableside"):
        (tmp_path / installed).write_text("the old version's")
    return tmp_path


def test_an_update_keeps_the_data_and_leaves_one_version(root):
    assert install(root, "new").returncode == 0
    assert (root / "running").read_text() == "new\n" and (root / "data/game").read_text() == "in play"
    assert {path.name for path in (root / "opt").iterdir()} == {
        "current",
        (root / "opt/current").resolve().name,
    }


@pytest.mark.parametrize("version", ["unbuildable", "no-room", "hung-up", "unstartable", "falls"])
def test_a_failed_update_leaves_the_old_version_running_on_its_own_data(root, version):
    before = contents(root)
    result = install(root, version)
    assert result.returncode and "earlier version is as it was" in result.stderr
    assert {
        path: text for path, text in contents(root).items() if "failed-update" not in path.parts
    } == before
    assert (root / "opt/current/version").read_text() == "old\n"


def test_what_a_failed_version_made_of_the_data_is_kept(root):
    install(root, "falls")
    assert (root / "opt/failed-update/format").read_text() == "falls\n"


def test_a_first_install_that_does_not_start_stays_to_be_looked_into(tmp_path):
    result = install(tmp_path, "unstartable")
    assert result.returncode and "journalctl" in result.stderr
    assert (tmp_path / "opt/current/version").exists()
