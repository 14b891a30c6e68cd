"""Changing the owner's data under the running loop."""

from pathlib import Path

from config import salvage_settings
from device.loop.appliance import Appliance
from device.store import Store
from device.store.backup import Swap


def swap_in(appliance: Appliance, swap: Swap) -> Path:
    """The OLED's flow is the caller's to restart."""
    home, play = appliance.home, appliance.play
    play.store.close()
    try:
        kept = swap()
        for part in ("store", "saved data"):
            appliance.faults.pop(part, None)
        return kept
    finally:
        play.store = Store(home.store, set_aside_if_unusable=False, empty_on_failure=True)
        play.close()
        appliance.watcher.reload()
        appliance.live_settings.use(salvage_settings(home.settings)[0])
        play.resume()
