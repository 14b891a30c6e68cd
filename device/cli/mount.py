"""`tableside mount`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from device.errors import TablesideError
from device.store.home import Home

if TYPE_CHECKING:
    from vision.dice.pose import Pose

app = typer.Typer(help="Learn how the camera is tilted.", no_args_is_help=True)


@app.command()
def learn(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="About ten throws, from one camera.")
    ],
    fov: Annotated[float | None, typer.Option(metavar="DEG", help="The lens's horizontal angle.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Learn the tilt from pictures of throws. `read`, `watch` and `teach` then use it, if it is sure."""
    from device.camera.mount_file import save_mount
    from device.camera.tilt_advice import tilt_in_words
    from vision.dice import DiceReader
    from vision.dice.mount import learn_mount
    from vision.errors import VisionError
    from vision.pictures import load_picture

    def dice_in(file: Path) -> "tuple[tuple[int, int], list[Pose]]":
        picture = load_picture(file)
        found = reader.find_thoroughly(picture)
        return (picture.shape[1], picture.shape[0]), [each.pose for each in found if each.pose]

    try:
        reader = DiceReader(fov_deg=fov)
        throws = [dice_in(file) for file in dict.fromkeys(files)]
    except VisionError as error:
        raise TablesideError(str(error)) from error
    if not any(poses for _, poses in throws):
        raise TablesideError("No dice were found. Give pictures of throws, each with a die in full view.")
    mount, sure = learn_mount(throws, fov)
    if sure:
        save_mount(Home.find().mount, mount)
    said = (
        tilt_in_words(mount) if sure else "Not sure, so nothing was saved. Give more throws, from one camera."
    )
    if as_json:
        print(json.dumps({"tilt_deg": mount.tilt_deg, "toward_deg": mount.toward_deg, "sure": sure}))
    if not as_json or not sure or mount.too_steep:
        typer.echo(said, err=as_json)


@app.command()
def forget() -> None:
    """Take the camera to look straight down again. The daemon learns the tilt afresh when it next starts."""
    Home.find().mount.unlink(missing_ok=True)
