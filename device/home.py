"""Where the owner's data lives."""

import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def find(cls) -> "Home":
        return cls(Path(os.environ.get("TABLESIDE_HOME") or user_data_path("tableside")))

    @property
    def store(self) -> Path:
        return self.root / "tableside.db"

    @property
    def settings(self) -> Path:
        return self.root / "settings.toml"

    @property
    def dice(self) -> Path:
        return self.root / "dice"

    @property
    def board(self) -> Path:
        return self.root / "board"
