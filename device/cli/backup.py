"""`tableside backup` and `tableside restore`."""

from pathlib import Path

from device.store.home import Home


def backup(file: Path) -> None:
    """Write the saved games, cards, taught dice and calibration to one file."""
    from device.store.backup import write_backup

    write_backup(Home.find(), file)
    print(f"Wrote {file}.")


def restore(file: Path) -> None:
    """Replace this device's data with a backup's. What it replaces is kept."""
    from device.store import backup

    print(f"Restored. What was here before is in {backup.restore(Home.find(), file)}.")
