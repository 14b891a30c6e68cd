"""`tableside doctor`: what works, what does not, and the fix."""

import json
from typing import Annotated

import typer


def doctor(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each check.")] = False,
) -> None:
    """Check the settings, the saved games and each part. Put a d20 in the tray first."""
    from dataclasses import asdict

    from device.diagnostics.doctor import check_up
    from device.store.home import Home

    failed = False
    for finding in check_up(Home.find()):
        failed |= finding.status == "fail"
        line = f"{finding.status:<5}{finding.check:<10}{finding.detail}"
        typer.echo(json.dumps(asdict(finding)) if as_json else line)
    raise typer.Exit(int(failed))
