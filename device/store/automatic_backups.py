"""A few recent backups on the device itself, for when the store is damaged. They do not outlive the card."""

import logging
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from device.errors import TablesideError
from device.store import Store, archive
from device.store.database import UnusableStoreError
from device.store.disk import clear_drafts, replacing
from device.store.home import SWAPPING, Home
from device.store.notes import damage_note, leave_note, suspicion_note
from device.store.space import LITTLE_ROOM_BYTES, free_bytes, keep_reserve, next_number, number_of, numbered

log = logging.getLogger(__name__)

KEPT = 3
MAX_BYTES = 200_000_000
"""For all together. The newest is kept whatever its size."""
FIRST_AFTER_S = 30
EVERY_S = 600


def good_backups(home: Home) -> Iterator[tuple[Path, archive.Manifest]]:
    """Newest first. Each was checked row by row when it was made, so its own checksums vouch for it."""
    for path in reversed(numbered(home.backups, "*.zip")):
        try:
            manifest = archive.check(path)
        except archive.BadBackupError:
            continue
        yield path, manifest


def keep_for_good(backup: Path) -> Path:
    """Newer ones may hold less, so they must not push this one out."""
    return backup.rename(backup.with_name(f"kept-{number_of(backup)}.zip"))


def back_up(home: Home) -> Path | None:
    """If anything has changed, and there is room. Raises `UnusableStoreError` on finding damage."""
    earlier = numbered(home.backups, "automatic-*.zip")
    state = _state_of(home)
    if state is None or (earlier and state == _state_in(earlier[-1])):
        return None
    # The store is copied before it is packed.
    if free_bytes(home.root) < 2 * home.store.stat().st_size + LITTLE_ROOM_BYTES:
        raise TablesideError("The disk has no room for an automatic backup")
    home.backups.mkdir(exist_ok=True)
    clear_drafts(home.backups)
    made = home.backups / f"automatic-{next_number(home.backups, '*.zip')}.zip"
    with replacing(made) as draft:
        archive.pack(home, draft, state=state)
    total = made.stat().st_size
    for age, old in enumerate(reversed(earlier), 1):
        total += old.stat().st_size
        if age >= KEPT or total > MAX_BYTES:
            old.unlink()
    return made


def _state_of(home: Home) -> str | None:
    """Differs after any change. None while there is nothing worth keeping, or damage is unanswered."""
    with SWAPPING:
        if not home.store.exists() or damage_note(home.store).exists():
            return None
        with closing(Store(home.store, read_only=True)) as store:
            rows = store.database.scalar("SELECT total(checksum) FROM checksums")
            used = store.database.run("SELECT 1 FROM matches UNION ALL SELECT 1 FROM cards LIMIT 1")
    files = [
        (name, path.stat().st_mtime_ns) for name, path in archive.own_files(home).items() if path.exists()
    ]
    return f"{zlib.crc32(repr((rows, files)).encode()):x}" if used else None


def _state_in(backup: Path) -> str | None:
    with suppress(archive.BadBackupError):
        return archive.check(backup).get("state")
    return None


class Keeper:
    def __init__(self, home: Home, report: Callable[[str | None], None]) -> None:
        """`report` is given damage once, when it is found, and None when it is gone."""
        self._home = home
        self._report = report
        self._reported: str | None = None

    def do_the_round(self) -> None:
        home = self._home
        try:
            keep_reserve(home.root)
            if back_up(home) and self._reported:
                self._reported = None
                self._report(None)
        except UnusableStoreError as error:
            if self._reported != str(error):
                self._reported = str(error)
                leave_note(suspicion_note(home.store))
                leave_note(damage_note(home.store), str(error))
                self._report(f"{error}, so no backup is made. Go to Home")
        except (TablesideError, OSError) as error:
            log.warning("No automatic backup was made: %s", error)

    @contextmanager
    def running(self) -> Iterator[None]:
        """On a thread of its own, so no move waits for it. A backup that is cut short leaves only a draft."""
        stopping = threading.Event()

        def run() -> None:
            wait_s = FIRST_AFTER_S
            while not stopping.wait(wait_s):
                self.do_the_round()
                wait_s = EVERY_S

        threading.Thread(target=run, name="backups", daemon=True).start()
        try:
            yield
        finally:
            stopping.set()
