"""What can go when the disk is full."""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from device.store.home import Home

RESERVE_BYTES = 6_000_000
"""Deleting a saved game is itself a write, and up to 4 MB of the write-ahead log must find room first."""
LITTLE_ROOM_BYTES = 20_000_000
SPARE = {
    "tableside-format-*.db": "Before update",
    "tableside-aside-*.db": "Store set aside",
    "before-restore-*": "Before restore",
    "backups/kept-*.zip": "Kept backup",
    "backups/automatic-*.zip": "Backup",
}


@dataclass(frozen=True)
class Spare:
    """A copy that play does not need."""

    label: str
    paths: tuple[Path, ...]

    @property
    def size(self) -> int:
        return sum(file.stat().st_size for path in self.paths for file in (path, *path.rglob("*")))

    def delete(self) -> None:
        for path in self.paths:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


def number_of(path: Path) -> int:
    """Copies are numbered, since a Pi has no clock to order them by."""
    number = path.stem.rpartition("-")[2]
    return int(number) if number.isdecimal() else 0


def numbered(folder: Path, pattern: str) -> list[Path]:
    """Oldest first."""
    return sorted(filter(number_of, folder.glob(pattern)), key=number_of)


def next_number(folder: Path, pattern: str) -> int:
    return 1 + max(map(number_of, folder.glob(pattern)), default=0)


def spares(home: Home) -> list[Spare]:
    """Those that are least missed come first."""
    return [
        Spare(f"{label} {number_of(path)}", (path, *path.parent.glob(f"{path.name}-*")))
        for pattern, label in SPARE.items()
        for path in numbered(home.root, pattern)
    ]


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free


def _reserve(folder: Path) -> Path:
    return folder / "reserve"


def has_reserve(folder: Path) -> bool:
    return _reserve(folder).exists()


def keep_reserve(folder: Path) -> None:
    if not has_reserve(folder) and free_bytes(folder) > LITTLE_ROOM_BYTES:
        with suppress(OSError):
            # Not zeros, which some file systems keep for nothing.
            _reserve(folder).write_bytes(os.urandom(RESERVE_BYTES))


def release_reserve(folder: Path) -> None:
    with suppress(OSError):
        _reserve(folder).unlink()
