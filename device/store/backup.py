"""Writing a backup, restoring one, and taking a restore back."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from config import SettingsError, load_settings, salvage_settings, update_settings
from config.file import last_good_copy
from device.errors import TablesideError
from device.store import Store, StoreError, archive
from device.store.checking import unusable_because
from device.store.database import UnusableStoreError
from device.store.disk import clear_drafts, draft_folder, replacing, sync
from device.store.home import SWAPPING, Home
from device.store.space import next_number, numbered

# The wiring belongs to the device and not to the backup: another one's could silence the buttons.
CALIBRATION = ("tray", "north", "fov_deg", "lens_position", "mains_hz")
KEPT = "before-restore-"

Swap = Callable[[], Path]
"""Quick, and needs the store to be closed. Returns the folder that keeps what was there before."""


def write_backup(home: Home, target: Path) -> None:
    """Safe while a game is being played. An older file at `target` stays until the new one is checked."""
    settle(home)
    if target.resolve().is_relative_to(home.root.resolve()) and target.resolve().suffix.lower() != ".zip":
        raise TablesideError(f"{target} is among Tableside's own files. Name another, such as backup.zip.")
    try:
        with replacing(target) as draft:
            if not _holds_anything(archive.pack(home, draft)) and _is_worth_keeping(target):
                raise TablesideError(
                    f"There are no games or cards in {home.root}, so the backup {target} is left as it is."
                )
    except UnusableStoreError as error:
        raise TablesideError(f"{error}, so no backup was written. Run `tableside doctor`.") from error
    except OSError as error:
        raise TablesideError(f"Cannot write {target}: {error.strerror}.") from error


def _holds_anything(manifest: archive.Manifest) -> bool:
    """The first release's backups do not say."""
    return bool(manifest.get("games", True) or manifest.get("cards"))


def _is_worth_keeping(backup: Path) -> bool:
    with suppress(archive.BadBackupError):
        return _holds_anything(archive.manifest_of(backup))
    return False


def restore(home: Home, file: Path) -> Path:
    """With no daemon running. Returns the folder that keeps what was there before."""
    return _swap_alone(home, ready_to_restore(home, file))


def take_back(home: Home) -> Path:
    """The last restore. What that brought is kept in turn, so this too can be taken back."""
    return _swap_alone(home, ready_to_take_back(home))


def _swap_alone(home: Home, staging: AbstractContextManager[Swap]) -> Path:
    with home.claimed():
        finish_restoring(home)
        with staging as swap:
            return swap()


def ready_to_restore(home: Home, file: Path) -> AbstractContextManager[Swap]:
    return _staged(home, partial(archive.unpack, file))


def before_restore(home: Home) -> Path | None:
    """What the last restore replaced."""
    kept = numbered(home.root, f"{KEPT}*")
    return kept[-1] / "old" if kept and (kept[-1] / "old").is_dir() else None


@contextmanager
def ready_to_take_back(home: Home) -> Iterator[Swap]:
    if (old := before_restore(home)) is None:
        raise TablesideError("There is no restore to take back.")
    with _staged(home, partial(shutil.copytree, old), taking_back=True) as swap:
        yield swap
    shutil.rmtree(old.parent, ignore_errors=True)


@contextmanager
def _staged(home: Home, fill: Callable[[Path], object], *, taking_back: bool = False) -> Iterator[Swap]:
    """Unpacks, checks, upgrades and syncs everything before anything is replaced."""
    try:
        with draft_folder(home.root) as folder:
            new = Home(folder / "staged" / "new")
            try:
                fill(new.root)
                _make_ready(new)
            except (archive.BadBackupError, StoreError) as error:
                raise TablesideError(f"{str(error).rstrip('.')}. Nothing was restored.") from error
            if new.settings.exists() or not taking_back:
                _keep_wiring(home, new)
            for path in folder.rglob("*"):
                sync(path)
            yield partial(_put_in_place, home, new.root.parent, _has_usable_store(home))
    except OSError as error:
        raise TablesideError(f"Cannot restore: {error.strerror or error}. Check the disk.") from error


def _make_ready(new: Home) -> None:
    """One damaged row is no reason to refuse all the rest, so only the file as a whole is checked."""
    if problem := unusable_because(new.store):
        raise StoreError(problem)
    Store(new.store, set_aside_if_unusable=False).close()
    # The backup itself is the copy in the older format.
    for copy in new.root.glob(f"{new.store.stem}-format-*"):
        copy.unlink()


def _has_usable_store(home: Home) -> bool:
    with suppress(StoreError):
        return home.store.exists() and not unusable_because(home.store)
    return False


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
    with SWAPPING:
        staged.rename(home.pending_restore)
        sync(home.root)
        return _swap_files(home)


def settle(home: Home) -> bool:
    """Before anything reads or writes the owner's data. Says whether a restore had to be finished."""
    if not home.pending_restore.exists():
        return False
    with home.claimed():
        finish_restoring(home)
    return True


def finish_restoring(home: Home) -> None:
    """For the start, with the home claimed. A restore cut short is completed, or leaves no trace."""
    clear_drafts(home.root)
    try:
        if home.pending_restore.exists():
            _swap_files(home)
    except OSError as error:
        raise TablesideError(f"Cannot finish a restore that was interrupted: {error.strerror}.") from error


def _swap_files(home: Home) -> Path:
    """Each step can be repeated."""
    pending = home.pending_restore
    new, old, cleared = pending / "new", pending / "old", pending / "cleared"
    if not cleared.exists():
        old.mkdir(exist_ok=True)
        settings = (home.settings, last_good_copy(home.settings))
        for path in (*home.root.glob(f"{home.store.name}*"), *settings, home.mount, home.dice, home.board):
            if path.exists():
                path.rename(old / path.name)
        sync(old)
        sync(home.root)
        cleared.touch()
        sync(pending)
    for path in list(new.iterdir()):
        path.rename(home.root / path.name)
    sync(home.root)
    kept = home.root / f"{KEPT}{next_number(home.root, f'{KEPT}*')}"
    pending.rename(kept)
    sync(home.root)
    return kept / old.name
