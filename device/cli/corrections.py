"""`tableside corrections`."""

from pathlib import Path
from typing import Annotated

import typer

from device.errors import TablesideError
from device.store.home import Home


def corrections(folder: Annotated[Path, typer.Argument(help="A new or empty folder.")]) -> None:
    """Save the pictures of corrected dice and cubes with their labels, to send in."""
    from device.camera.evidence import Evidence
    from engine.kit.wording import counted

    evidence = Evidence(Home.find().corrections)
    if not len(evidence):
        raise TablesideError("No pictures are kept. One is kept each time you correct the camera.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise TablesideError(f"{folder} is not empty. Name a new folder.")
        for name, content in evidence.files():
            (folder / name).write_bytes(content)
    except OSError as error:
        raise TablesideError(f"Cannot write to {folder}: {error.strerror}. Name another folder.") from error
    print(f"Saved {counted(len(evidence), 'picture')} in {folder}.")
