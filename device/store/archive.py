"""The backup file: everything that the owner made, as one zip."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from config import SettingsError, load_settings
from config.file import last_good_copy
from device.errors import TablesideError
from device.store import Store
from device.store.checking import damage_in
from device.store.database import UnusableStoreError
from device.store.home import SWAPPING, Home

FORMAT = 1
MANIFEST = "backup.json"
MAX_BYTES = 500_000_000
"""Both packed and unpacked."""
MAX_FILES = 5_000
MAX_INDEX_BYTES = 1_000 * MAX_FILES
CONTENTS = re.compile(r"tableside\.db|settings\.toml|mount\.json|dice/[0-9a-f]{1,64}\.png|board/\w+\.npz")
# Python unpacks the other methods whole, in memory, whatever size a member claims.
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
NOT_A_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, RuntimeError)

Manifest = dict[str, Any]


class BadBackupError(TablesideError):
    """A file that cannot be restored."""


def pack(home: Home, draft: Path, **notes: str) -> Manifest:
    """Raises `UnusableStoreError` for a damaged store. What is returned has been read back whole."""
    manifest: Manifest = {"tableside_backup": FORMAT, "games": 0, "cards": 0, **notes}
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        if copy := _checked_copy(home, draft.with_name(home.store.name)):
            with closing(Store(copy, read_only=True)) as store:
                manifest["games"] = store.database.scalar("SELECT count(*) FROM matches")
                manifest["cards"] = store.database.scalar("SELECT count(*) FROM cards")
            archive.write(copy, copy.name)
        archive.writestr(MANIFEST, json.dumps(manifest))
        for name, path in own_files(home).items():
            with suppress(FileNotFoundError):
                archive.write(path, name)
    try:
        check(draft)
    except BadBackupError as error:
        raise TablesideError(f"No backup was made. {error}") from error
    return manifest


def _checked_copy(home: Home, copy: Path) -> Path | None:
    with SWAPPING:
        if not home.store.exists():
            return None
        with closing(Store(home.store, read_only=True)) as store:
            store.database.copy_to(copy)
    if damage := damage_in(copy):
        raise UnusableStoreError(damage)
    return copy


def own_files(home: Home) -> dict[str, Path]:
    """By their names in a backup, all but the store."""
    paths = (home.settings, home.mount, *sorted(home.dice.glob("*")), *sorted(home.board.glob("*")))
    files = {path.relative_to(home.root).as_posix(): path for path in paths}
    try:
        load_settings(home.settings)
    except SettingsError:
        if (good := last_good_copy(home.settings)).exists():
            files[home.settings.name] = good
    return {name: path for name, path in files.items() if CONTENTS.fullmatch(name)}


def manifest_of(archive: Path) -> Manifest:
    with _opened(archive) as (_, manifest):
        return manifest


def check(archive: Path) -> Manifest:
    """Reads every byte against its checksum."""
    with _opened(archive) as (opened, manifest):
        if name := opened.testzip():
            raise zipfile.BadZipFile(name)
        return manifest


def unpack(archive: Path, folder: Path) -> None:
    with _opened(archive) as (opened, _):
        folder.mkdir(parents=True)
        opened.extractall(folder, [one for one in opened.infolist() if CONTENTS.fullmatch(one.filename)])


class _Rationed(io.FileIO):
    """A zip's whole index is read at once, and takes ten times its size in memory."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > MAX_INDEX_BYTES:
            raise _too_large()
        return super().read(size)


def _too_large() -> BadBackupError:
    return BadBackupError(f"A backup holds at most {MAX_FILES:,} files and {MAX_BYTES // 1_000_000} MB.")


@contextmanager
def _opened(archive: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    try:
        if archive.stat().st_size > MAX_BYTES:
            raise _too_large()
        with _Rationed(archive) as file, zipfile.ZipFile(file) as opened:
            members = opened.infolist()
            if len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_BYTES:
                raise _too_large()
            if any(member.compress_type not in METHODS for member in members):
                raise BadBackupError(
                    "This zip is not packed with Deflate. Use the file that Tableside wrote."
                )
            with opened.open(MANIFEST) as member:
                manifest = json.loads(member.read(1000))
            if manifest["tableside_backup"] > FORMAT:
                raise BadBackupError("This backup is from a newer Tableside. Upgrade, then restore it.")
            yield opened, manifest
    except OSError as error:
        raise BadBackupError(f"Cannot unpack {archive.name}: {error.strerror}.") from error
    except NOT_A_ZIP as error:
        raise BadBackupError("This is not a whole Tableside backup.") from error
