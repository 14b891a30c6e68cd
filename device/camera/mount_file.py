"""The learnt tilt on the disk. A file without one says that the owner has been asked for throws."""

import json
import logging
from dataclasses import asdict
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from device.errors import TablesideError
from device.store.disk import replacing
from vision.dice import Mount, MountWatch

log = logging.getLogger(__name__)

FORMAT = 1


class _Stored(BaseModel):
    format: int = Field(ge=1, le=FORMAT)
    tilt_deg: float | None = Field(default=None, ge=0, le=90)
    toward_deg: float = Field(default=0, ge=0, le=360)
    fov_deg: float | None = Field(default=None, ge=1, le=170)


def load_mount(path: Path) -> Mount | None:
    try:
        stored = _Stored.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValidationError) as error:
        raise TablesideError(
            f"{path} is damaged or from a later release. Delete it, or run `tableside mount learn`."
        ) from error
    return None if stored.tilt_deg is None else Mount(stored.tilt_deg, stored.toward_deg, stored.fov_deg)


def save_mount(path: Path, mount: Mount | None) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_text(json.dumps({"format": FORMAT, **(asdict(mount) if mount else {})}))
    except OSError as error:
        raise TablesideError(f"Cannot write {path}: {error.strerror}.") from error


def resume_watching(path: Path) -> MountWatch:
    """For the daemon, which can learn the tilt again. The stand may have been moved while it was off."""
    try:
        watch = MountWatch(load_mount(path))
    except TablesideError as error:
        log.warning("%s", error)
        watch = MountWatch()
    watch.suspect_a_knock()
    return watch
