"""`tableside backup` and `tableside restore`."""

from pathlib import Path
from typing import Annotated

import typer

from device.errors import TablesideError
from device.store.home import Home


def backup(file: Path) -> None:
    """Write the saved games, cards, taught dice and calibration to one file."""
    from device.store.backup import write_backup

    write_backup(Home.find(), file)
    print(f"Wrote {file}.")


def restore(
    file: Annotated[Path | None, typer.Argument(help="A backup.", show_default=False)] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take the last restore back.")] = False,
) -> None:
    """Replace this device's data with a backup's. What it replaces is kept."""
    from device.store import backup

    if undo == (file is not None):
        raise TablesideError("Name a backup to restore, or give --undo alone to take the last restore back.")
    kept = backup.restore(Home.find(), file) if file else backup.take_back(Home.find())
    print(f"Restored. What was here before is in {kept}; `tableside restore --undo` brings it back.")


def finish_any_restore() -> None:
    """Runs before every command, since a restore that was cut short leaves the data half swapped."""
    if (home := Home.find()).pending_restore.exists():
        from device.store.backup import settle

        settle(home)
        typer.echo("tableside: A restore had been interrupted, and is now finished.", err=True)
