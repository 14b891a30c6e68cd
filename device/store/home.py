"""Where the owner's data lives."""

import fcntl
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from device.errors import TablesideError

SWAPPING = threading.Lock()
"""Held while a restore swaps the files, and by other threads that must not find them half swapped."""


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def find(cls) -> "Home":
        return cls(Path(os.environ.get("TABLESIDE_HOME") or user_data_path("tableside")))

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Two processes playing from one store would overwrite each other's moves."""
        try:
            self.root.mkdir(parents=True, exist_ok=True)
            folder = os.open(self.root, os.O_RDONLY)
        except OSError as error:
            raise TablesideError(f"Cannot use {self.root}: {error.strerror}. Set TABLESIDE_HOME.") from error
        try:
            try:
                fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError as error:
                raise TablesideError(f"Another Tableside is using {self.root}. Stop it first.") from error
            yield
        finally:
            os.close(folder)

    @property
    def store(self) -> Path:
        return self.root / "tableside.db"

    @property
    def settings(self) -> Path:
        return self.root / "settings.toml"

    @property
    def pairings(self) -> Path:
        return self.root / "pairings.json"

    @property
    def dice(self) -> Path:
        return self.root / "dice"

    @property
    def corrections(self) -> Path:
        return self.root / "corrections"

    @property
    def board(self) -> Path:
        return self.root / "board"

    @property
    def mount(self) -> Path:
        return self.root / "mount.json"

    @property
    def backups(self) -> Path:
        return self.root / "backups"

    @property
    def pending_restore(self) -> Path:
        """While it is there, the files are half swapped."""
        return self.root / "restoring"
