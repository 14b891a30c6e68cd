"""`tableside watch`."""

import json
from contextlib import closing
from typing import Annotated

import typer

from device.camera.tilt_advice import KNOCKED
from device.cli.readings import die_as_json, die_as_text, expected_kind, mounted_reader
from device.errors import TablesideError


def watch(
    camera: Annotated[
        str | None,
        typer.Option(metavar="SOURCE", help="pi, a webcam's number, a video or a folder of photos."),
    ] = None,
    expect: Annotated[str | None, typer.Option(metavar="KIND", help="The kind that is being rolled.")] = None,
    fov: Annotated[float | None, typer.Option(metavar="DEG", help="The lens's horizontal angle.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each throw.")] = False,
) -> None:
    """Report each throw that the camera sees. It ends with a video, or with Ctrl-C."""
    from config import CameraSettings, SettingsError, load_settings
    from device.store.home import Home
    from drivers.camera import field_of_view
    from drivers.camera_sources import open_camera
    from drivers.errors import DriverError
    from vision.errors import VisionError
    from vision.teaching import TableReader, TaughtDice
    from vision.throws import ThrowWatcher

    if camera is not None and not camera.strip():
        raise TablesideError("--camera is empty. Give pi, a webcam's number, a video or a folder of photos.")
    home = Home.find()
    try:
        settings = load_settings(home.settings).camera
        is_the_one_set_up = camera in (None, settings.source)
        if camera and not is_the_one_set_up:
            # The tray's outline and the lens belong to the camera that was set up.
            # It is not validated, since a file's name need not be valid text.
            settings = CameraSettings.model_construct(source="pi" if camera.casefold() == "pi" else camera)
        taught = TaughtDice(home.dice)
        expected, watcher = expected_kind(expect, taught), None
        with closing(open_camera(settings)) as source:
            while (frame := source.read()) is not None:
                if watcher is None:
                    fov = fov or (field_of_view(settings, frame) if is_the_one_set_up else frame.fov_deg)
                    reader = mounted_reader(fov)
                    watcher = ThrowWatcher(TableReader(reader, taught), settings.tray, reader.mount)
                    watcher.expect = expected
                throw = watcher.feed(frame.small, frame.full)
                if throw is None or not throw.dice:
                    continue
                if throw.mount_news == "knocked":
                    typer.echo(f"Frame {frame.number}: {KNOCKED}", err=True)
                if as_json:
                    dice = [die_as_json(die, frame.scale) for die in throw.dice]
                    print(json.dumps({"frame": frame.number, "dice": dice}), flush=True)
                else:
                    print(f"Frame {frame.number}: {', '.join(map(die_as_text, throw.dice))}", flush=True)
    except (DriverError, SettingsError, VisionError) as error:
        raise TablesideError(str(error)) from error
    except KeyboardInterrupt:
        return
