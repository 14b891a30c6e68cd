"""`tableside read`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from device.cli.readings import die_as_json, die_as_text, expected_kind, mounted_reader
from device.errors import TablesideError


def read(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Pictures of dice.")],
    crop: Annotated[bool, typer.Option("--crop", help="Each picture shows one die, close up.")] = False,
    expect: Annotated[
        str | None, typer.Option(metavar="KIND", help="The kind that was rolled: d20, d6, or a taught die.")
    ] = None,
    fov: Annotated[float | None, typer.Option(metavar="DEG", help="The lens's horizontal angle.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each picture.")] = False,
) -> None:
    """Find and read the dice in pictures."""
    from device.store.home import Home
    from vision.errors import VisionError
    from vision.pictures import load_scaled
    from vision.teaching import TableReader, TaughtDice

    try:
        taught = TaughtDice(Home.find().dice)
        expect = expected_kind(expect, taught)
        reader = TableReader(mounted_reader(fov), taught)
        for file in files:
            picture, scale = load_scaled(Path(file))
            dice = reader.read_crop(picture, expect) if crop else reader.read(picture, expect)
            if as_json:
                print(json.dumps({"file": file, "dice": [die_as_json(die, scale) for die in dice]}))
            else:
                print(f"{file}: {', '.join(map(die_as_text, dice)) or 'no dice'}")
    except VisionError as error:
        raise TablesideError(str(error)) from error
