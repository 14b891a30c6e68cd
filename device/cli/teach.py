"""`tableside teach`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from device.cli.readings import mounted_reader
from device.errors import TablesideError

if TYPE_CHECKING:
    from vision.teaching import TaughtKind


def _show(kind: "TaughtKind", as_json: bool) -> None:
    if as_json:
        print(json.dumps({"kind": kind.name, "faces": kind.counts}))
    else:
        print(f"{kind.name}: {', '.join(f'{face} ({count})' for face, count in kind.counts.items())}")


def teach(
    name: Annotated[str | None, typer.Argument(help="What to call the die.")] = None,
    folder: Annotated[
        Path | None,
        typer.Option("--from", metavar="DIR", help="Holds a subfolder of pictures for each face."),
    ] = None,
    list_all: Annotated[
        bool, typer.Option("--list", help="List the taught dice and their examples.")
    ] = False,
    forget: Annotated[str | None, typer.Option(metavar="NAME", help="Forget a taught die.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each die.")] = False,
) -> None:
    """Teach a symbol or ornate die from pictures, list taught dice, or forget one."""
    from device.store.home import Home
    from vision.errors import VisionError
    from vision.teaching import TaughtDice, teach_from_folder

    if (name is not None) + list_all + (forget is not None) != 1 or (name is None) != (folder is None):
        raise TablesideError("Give one of: NAME --from DIR, --list, or --forget NAME.")
    taught = TaughtDice(Home.find().dice)
    try:
        if name is not None and folder is not None:
            _show(teach_from_folder(taught, name, folder, mounted_reader(None)), as_json)
        elif forget is not None:
            if forget not in taught:
                raise TablesideError(f"No die called {forget!r} is taught. See `tableside teach --list`.")
            taught.forget(forget)
            if not as_json:
                print(f"Forgot {forget}.")
        else:
            for kind in taught.kinds():
                _show(kind, as_json)
            if not taught.kinds() and not as_json:
                print("No dice are taught yet.")
            for file in taught.unreadable():
                typer.echo(
                    f"{Home.find().dice / file} is damaged or from a later release, and is not used.",
                    err=True,
                )
    except VisionError as error:
        raise TablesideError(str(error)) from error
