"""The settings in use, and changing them while the device runs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from config import Settings, update_settings


@dataclass
class LiveSettings:
    path: Path
    now: Settings
    listeners: list[Callable[[Settings, Settings], None]] = field(default_factory=list)
    """Called with the old settings and the new."""

    def change(self, changes: Mapping[str, Any]) -> None:
        """Keys are dotted, as in "camera.tray"."""
        self.use(update_settings(self.path, changes))

    def use(self, settings: Settings) -> None:
        old, self.now = self.now, settings
        for listener in self.listeners:
            listener(old, settings)
