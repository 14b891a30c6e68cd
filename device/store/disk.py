"""Writing files so that a power cut leaves the old one or the new, and no litter."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

DRAFT_PREFIX = "tableside-draft-"


def sync(path: Path) -> None:
    """A file's bytes, or the names in a folder."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """On the parent's own disk, so that what is made in it can be renamed into place."""
    with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=parent) as folder:
        yield Path(folder)


def clear_drafts(parent: Path) -> None:
    """Removes those that a power cut left. None may be in use."""
    for folder in parent.glob(f"{DRAFT_PREFIX}*"):
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Gives a path to write, which takes the target's place once it is whole and on the disk."""
    with draft_folder(target.parent) as folder:
        yield (draft := folder / "draft")
        sync(draft)
        draft.replace(target)
        sync(target.parent)
