"""For as long as a correction stands, it is kept as evidence, and a die becomes an example for the reader."""

import logging
from collections.abc import Iterable, Iterator
from typing import cast

from device.camera.cubes import in_words
from device.camera.watcher import CameraWatcher
from engine.dice import Face
from engine.journal import Answer, Entry
from engine.match import Change
from engine.prompts import Cubes
from vision.errors import VisionError

log = logging.getLogger(__name__)

Truth = Face | list[list[str]]


def learn_from(change: Change, watcher: CameraWatcher) -> None:
    now, before = dict(_corrected(change.added)), dict(_corrected(change.removed))
    try:
        for name in before.keys() - now.keys():
            watcher.taught.remove(name)
            watcher.evidence.drop(name)
        for name, truth in now.items():
            if truth == before.get(name):
                continue
            watcher.evidence.keep(name, truth)
            if not isinstance(truth, list) and (die := watcher.picture_of(name)):
                watcher.taught.add(die.kind, truth, die.picture, die.box, name, die.lean)
    except (VisionError, OSError) as error:
        log.warning("The correction was not learnt: %s", error)


def _corrected(entries: Iterable[Entry]) -> Iterator[tuple[str, Truth]]:
    """The name of each picture, and what the players gave instead of the camera's reading."""
    for entry in entries:
        if not (isinstance(move := entry.move, Answer) and isinstance(move.value, list)):
            continue
        given = cast(list[Truth], [move.value] if isinstance(entry.asked, Cubes) else move.value)
        for seen, truth in zip(move.seen, given, strict=False):
            said = in_words(truth) if isinstance(truth, list) else truth
            if seen and seen.picture and seen.value != said:
                yield seen.picture, truth
