import json
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path
from threading import current_thread, main_thread

import numpy as np
import pytest

from config import load_settings, update_settings
from device.errors import TablesideError
from device.loop.restoring import restore_into
from device.store import Store, backup
from device.store.home import Home
from tests.device.drill import begin
from tests.engine import duel
from vision.teaching import TaughtDice

TRAY = ((0.1, 0.1), (0.9, 0.1), (0.9, 0.9))


@pytest.fixture
def played(make_rig, monkeypatch):
    rig = begin(make_rig(camera=False), monkeypatch, duel.GAME)
    rig.answer("Orc", "strike", 1, 4)
    rig.appliance.change_settings({"camera.tray": [list(corner) for corner in TRAY], "setup_done": True})
    rig.appliance.watcher.taught.add("rune", "sun", np.full((60, 60, 3), 200, np.uint8))
    return rig


@pytest.fixture
def archive(played, tmp_path):
    backup.write_backup(played.home, tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def games(home):
    with closing(Store(home.store)) as store:
        return [(saved.game, saved.moves) for saved in store.matches.saved()]


def test_no_games_number_is_given_twice_after_a_deletion_or_a_restore(played, archive):
    played.play.start("duel")
    played.play.delete(2)
    played.play.start("duel")
    assert played.play.match_id == 3
    played.daemon.close()
    backup.restore(played.home, archive)
    with closing(Store(played.home.store)) as store:
        assert store.matches.create("duel").match_id == 4


def test_a_backup_moves_everything_to_another_device_but_its_wiring(archive, tmp_path):
    other = Home(tmp_path / "other")
    other.root.mkdir()
    update_settings(other.settings, {"profile": "waveshare-hat"})
    backup.restore(other, archive)
    settings = load_settings(other.settings)
    assert (settings.profile, settings.camera.tray) == ("waveshare-hat", TRAY)
    assert games(other) == [("duel", 5)]
    assert TaughtDice(other.dice).faces("rune") == ("sun",)


def test_a_running_daemon_takes_a_backup_and_keeps_what_it_had(played, archive, monkeypatch):
    synced = []
    monkeypatch.setattr(backup, "sync", lambda path: synced.append((path.suffix, current_thread())))
    played.answer("wait", "wait")
    prompt_id, event = played.play.prompt_id, played.appliance.store.events.latest()
    with ThreadPoolExecutor() as thread:
        restoring = thread.submit(restore_into, played.daemon, archive)
        while not restoring.done():
            played.daemon.turn(0.01)
    assert {suffix for suffix, thread in synced if thread is not main_thread()} >= {".db", ".png"}
    assert {suffix for suffix, thread in synced if thread is main_thread()} == {""}
    assert games(Home(restoring.result())) == [("duel", 7)]
    assert played.prompt.title == "Round 2"
    assert played.play.prompt_id > prompt_id
    played.answer("wait")
    assert [one["number"] for one in played.appliance.store.events.after(0)] == [event + 1]


def test_a_restore_cut_short_at_any_rename_leaves_the_old_data_or_the_new(archive, tmp_path, monkeypatch):
    rename = Path.rename
    for allowed in count():
        home = Home(tmp_path / f"cut-{allowed}")
        with closing(Store(home.store)) as store:
            store.matches.create("old")
        renames = count()

        def failing(path, target, allowed=allowed, renames=renames):
            if next(renames) == allowed:
                raise KeyboardInterrupt
            return rename(path, target)

        monkeypatch.setattr(Path, "rename", failing)
        try:
            backup.restore(home, archive)
            break
        except KeyboardInterrupt:
            backup.finish_restoring(home)
        assert (games(home), home.dice.exists()) == (
            ([("duel", 5)], True) if allowed else ([("old", 0)], False)
        )
    assert allowed > 4


def test_what_a_cut_left_half_unpacked_is_cleared_at_the_next_start(archive, tmp_path, monkeypatch):
    home = Home(tmp_path / "other")
    Store(home.store).close()
    unpack = backup.archive.unpack

    def cut(*arguments):
        unpack(*arguments)
        shutil.copytree(home.root, tmp_path / "as-cut")
        raise KeyboardInterrupt

    monkeypatch.setattr(backup.archive, "unpack", cut)
    with pytest.raises(KeyboardInterrupt):
        backup.restore(home, archive)
    assert len(list((tmp_path / "as-cut").iterdir())) == 2
    backup.finish_restoring(Home(tmp_path / "as-cut"))
    assert [path.name for path in (tmp_path / "as-cut").iterdir()] == ["tableside.db"]


def zipped(path, **files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as made:
        for name, content in {"backup.json": json.dumps({"tableside_backup": 1}), **files}.items():
            made.writestr(name, content)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-40]), "not a whole"),
        (lambda path: path.unlink(), "No such file"),
        (lambda path: zipped(path, **{"backup.json": '{"tableside_backup": 2}'}), "newer"),
        (lambda path: zipped(path, **{"tableside.db": "rubbish" * 100}), "damaged"),
        (lambda path: zipped(path, **{"tableside.db": bytes(2_000_000)}), "at most"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(archive, tmp_path, monkeypatch, spoil, cause):
    monkeypatch.setattr(backup.archive, "MAX_BYTES", 1_000_000)
    home = Home(tmp_path / "other")
    Store(home.store).close()
    spoil(archive)
    with pytest.raises(TablesideError, match=cause):
        backup.restore(home, archive)
    assert [path.name for path in home.root.iterdir()] == ["tableside.db"]


def test_only_a_backups_own_kinds_of_file_are_unpacked(tmp_path):
    home = Home(tmp_path / "other")
    zipped(tmp_path / "odd.zip", **{"../stray.txt": "x", "dice/../../stray.png": "x"})
    backup.restore(home, tmp_path / "odd.zip")
    assert list(tmp_path.rglob("stray*")) == []
