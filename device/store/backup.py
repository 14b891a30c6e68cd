"""Everything that the owner made, as one zip file, and back again."""

import json
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

from config import SettingsError, load_settings, salvage_settings, update_settings
from device.errors import TablesideError
from device.store import Store, check_store
from device.store.disk import clear_drafts, draft_folder, replacing, sync
from device.store.home import Home

FORMAT = 1
MANIFEST = "backup.json"
MAX_BYTES = 500_000_000
"""Both packed and unpacked."""
MAX_FILES = 5_000
CONTENTS = re.compile(r"tableside\.db|settings\.toml|dice/[0-9a-f]{1,64}\.png|board/\w+\.npz")
# The wiring belongs to the device and not to the backup: another one's could silence the buttons.
CALIBRATION = ("tray", "north", "fov_deg", "lens_position", "mains_hz")
PENDING = "restoring"


def write_backup(home: Home, target: Path) -> None:
    """Safe while a game is being played. An older file at `target` stays until the new one is whole."""
    try:
        with replacing(target) as draft:
            _pack(home, draft)
    except OSError as error:
        raise TablesideError(f"Cannot write {target}: {error.strerror}.") from error


def _pack(home: Home, draft: Path) -> None:
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(MANIFEST, json.dumps({"tableside_backup": FORMAT}))
        if home.store.exists():
            copy = draft.with_name(home.store.name)
            with closing(Store(home.store, read_only=True)) as store:
                store.database.copy_to(copy)
            archive.write(copy, copy.name)
        for path in (home.settings, *home.dice.glob("*"), *home.board.glob("*")):
            if CONTENTS.fullmatch(name := path.relative_to(home.root).as_posix()):
                with suppress(FileNotFoundError):
                    archive.write(path, name)
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise TablesideError(
                f"A backup holds at most {MAX_BYTES // 1_000_000} MB. Delete some old games."
            )


def restore(home: Home, archive: Path) -> Path:
    """With no daemon running. Returns the folder that keeps what was there before."""
    with home.claimed():
        finish_restoring(home)
        with _staged(home, archive) as staged:
            return _put_in_place(home, staged, _has_usable_store(home))


@contextmanager
def ready_to_restore(home: Home, archive: Path) -> Iterator[Callable[[], Path]]:
    """For a running daemon. Yields the swap itself, which is quick, and needs the store to be closed."""
    with _staged(home, archive) as staged:
        yield partial(_put_in_place, home, staged, _has_usable_store(home))


def _has_usable_store(home: Home) -> bool:
    return home.store.exists() and not check_store(home.store)


@contextmanager
def _staged(home: Home, archive: Path) -> Iterator[Path]:
    """Unpacks, checks and syncs everything before anything is replaced."""
    with draft_folder(home.root) as folder:
        new = Home(folder / PENDING / "new")
        _unpack(archive, new.root)
        if problem := check_store(new.store):
            raise TablesideError(f"{problem}, so nothing was restored.")
        _keep_wiring(home, new)
        for path in folder.rglob("*"):
            sync(path)
        yield folder / PENDING


def _unpack(archive: Path, folder: Path) -> None:
    try:
        if archive.stat().st_size > MAX_BYTES:
            raise TablesideError(f"A backup holds at most {MAX_BYTES // 1_000_000} MB.")
        with zipfile.ZipFile(archive) as opened:
            members = opened.infolist()
            if len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_BYTES:
                raise TablesideError(
                    f"A backup holds at most {MAX_FILES:,} files and {MAX_BYTES // 1_000_000} MB."
                )
            with opened.open(MANIFEST) as manifest:
                if json.loads(manifest.read(1000))["tableside_backup"] > FORMAT:
                    raise TablesideError("This backup is from a newer Tableside. Upgrade, then restore it.")
            folder.mkdir(parents=True)
            opened.extractall(folder, [member for member in members if CONTENTS.fullmatch(member.filename)])
    except OSError as error:
        raise TablesideError(
            f"Cannot unpack {archive.name}: {error.strerror}. Nothing was restored."
        ) from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        ValueError,
        TypeError,
        RuntimeError,
    ) as error:
        raise TablesideError("This is not a whole Tableside backup, so nothing was restored.") from error


def _keep_wiring(home: Home, new: Home) -> None:
    if not home.settings.exists():
        return
    camera = salvage_settings(new.settings)[0].camera.model_dump(mode="json")
    calibration = {f"camera.{key}": camera[key] for key in CALIBRATION} if new.settings.exists() else {}
    shutil.copyfile(home.settings, new.settings)
    try:
        load_settings(home.settings)
        update_settings(new.settings, calibration)
    except SettingsError as error:
        raise TablesideError(f"{error}. Correct that first; nothing was restored.") from error


def _put_in_place(home: Home, staged: Path, had_store: bool) -> Path:
    new = Home(staged / "new")
    with closing(Store(new.store, set_aside_if_unusable=False)) as restored:
        if had_store:
            with closing(Store(home.store, read_only=True)) as old:
                restored.number_after(old)
    sync(new.root)
    # From this rename on, a power cut is made good by `finish_restoring` at the next start.
    staged.rename(home.root / PENDING)
    sync(home.root)
    return _swap_files(home)


def finish_restoring(home: Home) -> None:
    """For the start, with the home claimed. A restore cut short is completed, or leaves no trace."""
    clear_drafts(home.root)
    if (home.root / PENDING).exists():
        _swap_files(home)


def _swap_files(home: Home) -> Path:
    """Each step can be repeated."""
    pending = home.root / PENDING
    new, old, cleared = pending / "new", pending / "old", pending / "cleared"
    if not cleared.exists():
        old.mkdir(exist_ok=True)
        for path in (*home.root.glob(f"{home.store.name}*"), home.settings, home.dice, home.board):
            if path.exists():
                path.rename(old / path.name)
        sync(old)
        sync(home.root)
        cleared.touch()
        sync(pending)
    for path in list(new.iterdir()):
        path.rename(home.root / path.name)
    sync(home.root)
    kept = next(folder for n in count(1) if not (folder := home.root / f"before-restore-{n}").exists())
    pending.rename(kept)
    sync(home.root)
    return kept / old.name
