"""Small files beside the store. Their names begin with its own, so a restore takes them away with it."""

from contextlib import suppress
from pathlib import Path


def suspicion_note(store: Path) -> Path:
    """While it is there, the next start checks the whole file, however large."""
    return store.with_name(f"{store.name}-suspect")


def damage_note(store: Path) -> Path:
    """Says what was lost or damaged, until the owner has been offered a backup."""
    return store.with_name(f"{store.name}-damaged")


def leave_note(note: Path, text: str = "") -> None:
    with suppress(OSError):
        note.write_text(text, "utf-8")
