"""`tableside read`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from device.errors import TablesideError

if TYPE_CHECKING:
    from vision.readings import DieReading


def _as_json(die: "DieReading") -> dict[str, object]:
    return {
        "kind": die.kind,
        "value": die.value,
        "sure": die.sure,
        "confidence": round(die.confidence, 4),
        "box": list(die.box),
        "colour": die.colour,
        "doubt": die.doubt,
    }


def _as_text(die: "DieReading") -> str:
    name = f"{die.colour} {die.kind}" if die.colour else die.kind
    value = "" if die.value is None else f" showing {die.value}"
    return f"{name}{value}" if die.sure else f"{name}{value}? ({die.doubt})"


def read(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Pictures taken from above.")],
    crop: Annotated[bool, typer.Option("--crop", help="Each picture shows one die, close up.")] = False,
    expect: Annotated[
        str | None, typer.Option(metavar="KIND", help="The kind that was rolled: d20, d6, or a taught die.")
    ] = None,
    fov: Annotated[float | None, typer.Option(metavar="DEG", help="The lens's horizontal angle.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each picture.")] = False,
) -> None:
    """Find and read the dice in pictures."""
    from device.home import Home
    from vision.dice import KINDS, DiceReader
    from vision.errors import VisionError
    from vision.pictures import load_picture
    from vision.teaching import TableReader, TaughtDice

    try:
        taught = TaughtDice(Home.find().dice)
        if expect is not None and expect not in taught:
            if expect.lower() not in KINDS:
                known = ", ".join(dict.fromkeys([*KINDS, *(kind.name for kind in taught.kinds())]))
                raise TablesideError(
                    f"No die is called {expect!r}. Expect one of {known}, or teach it first."
                )
            expect = expect.lower()
        reader = TableReader(DiceReader(fov_deg=fov), taught)
        for file in files:
            picture = load_picture(Path(file))
            dice = reader.read_crop(picture, expect) if crop else reader.read(picture, expect)
            if as_json:
                print(json.dumps({"file": file, "dice": [_as_json(die) for die in dice]}))
            else:
                print(f"{file}: {', '.join(map(_as_text, dice)) or 'no dice'}")
    except VisionError as error:
        raise TablesideError(str(error)) from error
