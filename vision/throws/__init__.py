"""Tells a throw from everything else that happens over the tray, and counts each die once."""

from vision.throws.events import Throw, TrayDie
from vision.throws.motion import Scene
from vision.throws.search import Reader
from vision.throws.watcher import ThrowWatcher

__all__ = ["Reader", "Scene", "Throw", "ThrowWatcher", "TrayDie"]
