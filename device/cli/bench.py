"""`tableside bench`."""

import json
from pathlib import Path
from typing import Annotated

import typer


def bench(
    yardstick: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="An ONNX network with a 224x224 input, to compare with."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Time what the daemon does with a frame and with an answer: medians, on one thread."""
    from device.diagnostics.bench import measure

    times = measure(yardstick)
    if as_json:
        print(json.dumps({name: ms and round(ms, 3) for name, ms in times.items()}))
        return
    unit = times["yardstick_ms"]
    for name, ms in times.items():
        if ms is not None:
            label = name.removesuffix("_ms").replace("_", " ")
            print(f"{label:16}{ms:9.2f} ms" + (f"{ms / unit:8.2f} yardsticks" if unit else ""))
