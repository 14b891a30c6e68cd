"""Damage is found, never backed up over a good copy, and mended from the buttons."""

import sqlite3
import time
import zipfile
from contextlib import closing
from random import Random

import pytest
from typer.testing import CliRunner

from device.cli import app
from device.diagnostics.doctor import check_up
from device.errors import TablesideError
from device.panel.widgets import Busy
from device.play import Play
from device.store import Store, StoreError, automatic_backups, backup, check_store, space
from device.store.automatic_backups import Keeper, back_up
from device.store.home import Home
from tests.device.drill import begin, install
from tests.engine import duel


@pytest.fixture
def played(make_rig, monkeypatch):
    rig = begin(make_rig(camera=False), monkeypatch, duel.GAME)
    rig.answer("Orc", "strike", 1, 4)
    return rig


@pytest.fixture
def stored(home, monkeypatch):
    """A closed store with one game and one card."""
    install(monkeypatch, duel.GAME)
    with closing(Store(Home(home).store)) as store:
        play = Play(store)
        play.start("duel")
        for value in ("Orc", "strike", [1], 4):
            play.answer(play.prompt_id, value, "buttons")
        store.library("duel").set_switches(["map"])
    return Home(home)


def rows(path):
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as connection:
        tables = ("counters", "matches", "entries", "cards", "switches", "events")
        return [connection.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


def flip_the_cards_health(home):
    found = home.store.read_bytes()
    assert b'{"health": 4}' in found
    home.store.write_bytes(found.replace(b'{"health": 4}', b'{"health": 5}'))


def finish_waiting(rig):
    while isinstance(rig.widget, Busy):
        time.sleep(0.005)
        rig.daemon.turn()
        rig.daemon.panel.poll()


def switch_on_after(rig, spoil):
    rig.daemon.close()
    spoil(rig.home)
    rig.restart()
    rig.read_on()
    finish_waiting(rig)


def go_home(rig):
    rig.press("back")
    rig.pick("Home (game is saved)")


def test_no_flipped_bit_that_changes_a_row_is_called_whole(stored, tmp_path):
    whole, before, rng = stored.store.read_bytes(), rows(stored.store), Random(0)
    used = [at for at, byte in enumerate(whole) if byte]
    found = 0
    for trial, at in enumerate(rng.sample(used, 150)):
        spoilt = tmp_path / f"{trial}.db"
        spoilt.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :])
        if check_store(spoilt):
            found += 1
        else:
            assert rows(spoilt) == before, at
    assert found > 75


def test_the_doctor_names_a_damaged_card(stored):
    flip_the_cards_health(stored)
    finding = next(one for one in check_up(stored) if one.check == "store")
    assert finding.status == "fail"
    assert "The card 'Orc' is damaged" in finding.detail


SPOILS = {
    "a flipped bit": flip_the_cards_health,
    "cut to nothing": lambda home: home.store.write_bytes(b""),
    "cut short": lambda home: home.store.write_bytes(home.store.read_bytes()[:9000]),
    "a page wiped": lambda home: home.store.write_bytes(home.store.read_bytes()[:-4096] + bytes(4096)),
    "deleted": lambda home: home.store.unlink(),
}


@pytest.mark.parametrize("spoil", SPOILS.values(), ids=SPOILS)
def test_a_good_backup_is_never_replaced_by_one_of_a_damaged_store(stored, tmp_path, spoil):
    backup.write_backup(stored, target := tmp_path / "backup.zip")
    good = target.read_bytes()
    spoil(stored)
    with pytest.raises(TablesideError, match=r"damaged|no games or cards"):
        backup.write_backup(stored, target)
    assert target.read_bytes() == good


@pytest.mark.parametrize(
    "name", ["tableside.db", "tableside.db-wal", "settings.toml", "../home/pairings.json"]
)
def test_a_backup_is_not_written_over_the_data_itself(stored, name):
    before = stored.store.read_bytes()
    with pytest.raises(TablesideError, match="own files"):
        backup.write_backup(stored, stored.root / name)
    assert stored.store.read_bytes() == before


def test_a_store_cut_to_nothing_is_told_and_its_log_kept(stored):
    stored.store.write_bytes(b"")
    (stored.root / "tableside.db-wal").write_bytes(b"the last moves")
    with closing(Store(stored.store)) as store:
        assert "file is empty" in store.set_aside_message
    assert (stored.root / "tableside-aside-1.db-wal").read_bytes() == b"the last moves"


def test_a_few_automatic_backups_are_kept_within_their_limit(played, monkeypatch):
    def names():
        return [path.name for path in space.numbered(played.home.backups, "*")]

    for _ in range(5):
        played.play.adjust("skill", 1)
        assert back_up(played.home)
        assert back_up(played.home) is None, "nothing has changed"
    assert names() == ["automatic-3.zip", "automatic-4.zip", "automatic-5.zip"]
    monkeypatch.setattr(automatic_backups, "MAX_BYTES", 1)
    played.play.adjust("skill", 1)
    back_up(played.home)
    assert names() == ["automatic-6.zip"]


@pytest.mark.parametrize("spoil", list(SPOILS.values())[1:], ids=list(SPOILS)[1:])
def test_the_newest_good_backup_is_offered_until_it_is_answered(played, spoil):
    back_up(played.home)
    played.answer("wait")
    back_up(played.home)
    played.answer("wait")
    newest = back_up(played.home)
    newest.write_bytes(newest.read_bytes()[:-200])
    switch_on_after(played, spoil)
    switch_on_after(played, lambda home: None)
    assert played.screen.hint == "1 game, 1 card"
    played.pick("Restore last backup")
    finish_waiting(played)
    played.pick("OK")
    assert (played.prompt.title, played.appliance.faults) == ("Round 3", {})
    played.answer("wait")


def test_a_backup_that_was_declined_is_not_pushed_out_by_newer_ones(played):
    back_up(played.home)
    switch_on_after(played, SPOILS["cut to nothing"])
    played.pick("Go on without it")
    for _ in range(5):
        played.play.start("duel")
        back_up(played.home)
    assert (played.home.backups / "kept-1.zip").exists()


def test_a_flipped_bit_is_found_in_the_background_and_told_once(played):
    back_up(played.home)
    switch_on_after(played, flip_the_cards_health)
    played.answer("wait")
    told = []
    keeper = Keeper(played.home, told.append)
    keeper.do_the_round()
    keeper.do_the_round()
    assert told == ["The card 'Orc' is damaged, so no backup is made. Go to Home"]
    go_home(played)
    finish_waiting(played)
    played.pick("Go on without it")
    keeper.do_the_round()
    assert (told[1:], check_store(played.home.store)) == ([None], None)


def moves(home):
    with closing(Store(home.store)) as store:
        return [saved.moves for saved in store.matches.saved()]


def test_a_restore_is_taken_back_from_the_buttons(played):
    back_up(played.home)
    played.answer("wait")
    go_home(played)
    played.pick("Saved data", "Go back to a backup")
    finish_waiting(played)
    played.pick("Backup 1, newest", "Restore it")
    finish_waiting(played)
    played.pick("OK")
    assert played.prompt.title == "Round 2"
    played.pick("Saved data", "Take back a restore", "Take it back")
    finish_waiting(played)
    assert played.prompt.title == "Round 3"


def test_a_restore_is_taken_back_by_command_and_so_is_that(stored, tmp_path):
    with pytest.raises(TablesideError, match="no restore"):
        backup.take_back(stored)
    backup.write_backup(Home(tmp_path / "empty"), tmp_path / "empty.zip")
    backup.restore(stored, tmp_path / "empty.zip")
    for expected in ([5], [], [5]):
        assert CliRunner().invoke(app, ["restore", "--undo"]).exit_code == 0
        assert moves(stored) == expected
    assert len(list(stored.root.glob("before-restore-*"))) == 1


@pytest.mark.parametrize(
    "command", [["cards", "export", "axianquest"], ["teach", "--list"], ["backup", "new.zip"]]
)
def test_every_command_first_finishes_a_restore_that_was_interrupted(stored, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (stored.pending_restore / "new").mkdir(parents=True)
    stored.store.rename(stored.pending_restore / "new" / stored.store.name)
    with pytest.raises(StoreError, match="restore is unfinished"):
        Store(stored.store)
    result = CliRunner().invoke(app, command)
    assert (result.exit_code, "is now finished" in result.stderr) == (0, True)
    assert moves(stored) == [5]


def test_copies_and_old_games_are_deleted_from_the_buttons(played):
    back_up(played.home)
    (played.home.root / "before-restore-1" / "old").mkdir(parents=True)
    go_home(played)
    played.pick("Saved data", "Free space", "Before restore 1", "Delete it")
    played.pick("Backup 1", "Delete it")
    played.pick(played.screen.items[0], "Delete it")
    assert (space.spares(played.home), played.play.store.matches.saved()) == ([], [])


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_backup_that_would_be_unpacked_in_memory_is_refused_unread(stored, tmp_path, method):
    with zipfile.ZipFile(tmp_path / "packed.zip", "w", method) as packed:
        packed.writestr("backup.json", '{"tableside_backup": 1}')
    with pytest.raises(TablesideError, match="not packed with Deflate"):
        backup.restore(stored, tmp_path / "packed.zip")
