"""`tableside run`."""

from typing import Annotated

import typer


def run(
    simulate: Annotated[
        bool, typer.Option("--simulate", help="Use a simulated table, shown on the page.")
    ] = False,
    camera: Annotated[
        str | None,
        typer.Option(metavar="SOURCE", help="pi, a webcam's number, a video or a folder of photos."),
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="The table page's port.")] = None,
) -> None:
    """Run the daemon."""
    from device.service.process import serve

    serve(simulate=simulate, camera=camera, port=port)
