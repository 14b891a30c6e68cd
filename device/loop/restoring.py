"""Restoring a backup under a running daemon."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from config import salvage_settings
from device.loop.daemon import Daemon
from device.store import Store
from device.store.backup import ready_to_restore


def restore_into(daemon: Daemon, archive: Path) -> Path:
    """From any thread but the loop's, which is held up only while the files are swapped."""
    with ready_to_restore(daemon.appliance.home, archive) as put_in_place:
        return daemon.call(partial(_swap, daemon, put_in_place)).result()


def _swap(daemon: Daemon, put_in_place: Callable[[], Path]) -> Path:
    appliance = daemon.appliance
    home, play = appliance.home, appliance.play
    play.store.close()
    try:
        return put_in_place()
    finally:
        play.store = Store(home.store, set_aside_if_unusable=False, empty_on_failure=True)
        play.close()
        appliance.watcher.reload()
        appliance.live_settings.use(salvage_settings(home.settings)[0])
        play.resume()
        daemon.panel.restart()
