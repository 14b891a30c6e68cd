"""A corrected die becomes an example for the reader, for as long as the correction stands."""

import logging
from collections.abc import Iterable

from device.camera.watcher import CameraWatcher
from engine.dice import Face
from engine.journal import Answer, Entry
from engine.match import Change
from vision.errors import VisionError

log = logging.getLogger(__name__)


def learn_from(change: Change, watcher: CameraWatcher) -> None:
    now, before = _corrected(change.added), _corrected(change.removed)
    try:
        for name in before.keys() - now.keys():
            watcher.taught.remove(name)
        for name, face in now.items() - before.items():
            if die := watcher.picture_of(name):
                watcher.taught.add(die.kind, face, die.picture, die.box, name, die.lean)
    except (VisionError, OSError) as error:
        log.warning("The correction was not learnt: %s", error)


def _corrected(entries: Iterable[Entry]) -> dict[str, Face]:
    """Picture names to the faces that the players gave instead of the camera's."""
    return {
        seen.picture: face
        for entry in entries
        if isinstance(move := entry.move, Answer) and move.seen and isinstance(move.value, list)
        for seen, face in zip(move.seen, move.value, strict=False)
        if seen and seen.picture and isinstance(face, int | str) and face != seen.value
    }
