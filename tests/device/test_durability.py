"""Small, seeded runs of the endurance benchmarks, and stores that cannot be used as they are."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from device.store import Store, StoreError, checking
from device.store.home import Home
from tests.device.drill import begin
from tests.engine import duel

needs_compiler = pytest.mark.skipif(not shutil.which("cc"), reason="the recorder needs a C compiler")


@pytest.fixture
def benchmark(pytestconfig):
    def run(name, *arguments):
        command = [sys.executable, "-m", f"benchmarks.endurance.{name}", *arguments]
        done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
        assert done.stdout, done.stderr
        return done.returncode, json.loads(done.stdout)

    return run


def test_kills_lose_nothing_that_was_shown(benchmark):
    status, tally = benchmark("kills", "--kills", "12")
    assert (status, tally["kills"], tally["lost"], tally["differed"]) == (0, 12, 0, 0)
    assert tally["moves_shown"] > 30


@needs_compiler
def test_a_power_cut_at_any_write_loses_nothing_that_was_shown(benchmark):
    status, tally = benchmark("power_cut", "--moves", "4")
    assert (status, tally["whole"]) == (0, tally["cuts"])
    assert tally["writes"] > 50


@needs_compiler
@pytest.mark.parametrize(("change", "stages"), [("upgrade", 1), ("restore", 2)])
def test_a_power_cut_in_an_upgrade_or_a_restore_leaves_all_the_old_or_all_the_new(benchmark, change, stages):
    status, tally = benchmark("power_cut", "--during", change)
    assert (status, tally["whole"], tally["distinct_stages"]) == (0, tally["cuts"], stages)
    assert tally["distinct_disks"] > 20


@needs_compiler
def test_the_power_cut_catches_a_store_that_does_not_sync(benchmark):
    status, tally = benchmark("power_cut", "--moves", "2", "--without-sync")
    assert status and tally["lost"]


def test_a_store_that_does_not_open_is_waited_for_and_play_resumes(make_rig, monkeypatch, home):
    rig = begin(make_rig(camera=False), monkeypatch, duel.GAME)
    rig.answer("Monster 1", "strike")
    standing = (rig.play.prompt_id, rig.prompt)
    rig.daemon.close()
    # A folder in the place of the write-ahead log fails as a passing fault does, even for root.
    (obstacle := home / "tableside.db-wal").mkdir()
    rig.restart()
    rig.read_on()
    rig.press("ok", "undo", "back")
    assert "Cannot use the saved games" in rig.screen.lines[0] and rig.shows(rig.screen)
    with pytest.raises(StoreError, match="Cannot use the saved games"):
        rig.play.start("duel")
    obstacle.rmdir()
    rig.read_on()
    rig.wait(3)
    assert (rig.play.prompt_id, rig.prompt, rig.appliance.faults) == (*standing, {})
    rig.answer([20])
    assert not list(home.glob("*aside*"))


def test_a_large_store_is_checked_whole_only_once_damage_was_met(home, monkeypatch):
    monkeypatch.setattr(checking, "ALWAYS_CHECKED_BYTES", 0)
    path = Home(home).store
    Store(path).close()
    with closing(sqlite3.connect(path)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'switches'").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    found = path.read_bytes()
    with closing(Store(path)) as store:
        assert store.set_aside_message is None
        with pytest.raises(StoreError, match=r"damaged\. Switch off and on"):
            store.library("duel").switches()
    with closing(Store(path)) as store:
        assert "damaged" in store.set_aside_message
    assert path.with_name("tableside-aside-1.db").read_bytes() == found
    assert not list(home.glob("*suspect"))
