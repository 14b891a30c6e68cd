"""Restoring a backup under a running daemon."""

from functools import partial
from pathlib import Path

from device.loop.daemon import Daemon
from device.loop.swapping import swap_in
from device.store.backup import Swap, ready_to_restore


def restore_into(daemon: Daemon, archive: Path) -> Path:
    """From any thread but the loop's, which is held up only while the files are swapped."""
    with ready_to_restore(daemon.appliance.home, archive) as put_in_place:
        return daemon.call(partial(_swap, daemon, put_in_place)).result()


def _swap(daemon: Daemon, swap: Swap) -> Path:
    try:
        return swap_in(daemon.appliance, swap)
    finally:
        daemon.panel.restart()
