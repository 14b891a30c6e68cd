"""An example on disk: one PNG file, with its facts as JSON in a text chunk."""

import io
import json
import os
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image, PngImagePlugin

from vision.readings import Picture
from vision.teaching.portraits import PORTRAIT_PX

FORMAT = 1
_CHUNK = "tableside"


@dataclass(frozen=True, eq=False)
class Example:
    id: str
    kind: str
    face: str
    order: int
    """Later examples have higher numbers."""
    place: tuple[float, float] | None
    """How far right of and below its frame's middle the die lay, in frame widths. None if that is unknown."""
    picture: Picture = field(repr=False)
    lean: complex | None = None
    """That of its reading, which tells its top face however the camera is tilted later."""


def load(path: Path) -> Example | None:
    """None for a file that is damaged, or in a later format."""
    try:
        with Image.open(path, formats=["PNG"]) as image:
            facts = json.loads(image.info[_CHUNK])
            if facts["format"] != FORMAT or image.size != (PORTRAIT_PX, PORTRAIT_PX):
                return None
            picture = np.ascontiguousarray(np.asarray(image.convert("RGB"))[..., ::-1])
        place = facts["place"] and (float(facts["place"][0]), float(facts["place"][1]))
        lean = complex(*facts["lean"]) if facts.get("lean") else None
        kind, face, order = str(facts["kind"]), str(facts["face"]), int(facts["order"])
        return Example(path.stem, kind, face, order, place, picture, lean)
    except (OSError, SyntaxError, ValueError, LookupError, TypeError, Image.DecompressionBombError):
        return None


def save(example: Example, path: Path) -> None:
    """A power cut leaves the whole file or none."""
    facts = {
        "format": FORMAT,
        **{name: getattr(example, name) for name in ("kind", "face", "order", "place")},
        "lean": None if example.lean is None else [example.lean.real, example.lean.imag],
    }
    info = PngImagePlugin.PngInfo()
    info.add_text(_CHUNK, json.dumps(facts))
    encoded = io.BytesIO()
    Image.fromarray(np.ascontiguousarray(example.picture[..., ::-1])).save(encoded, "PNG", pnginfo=info)
    draft = path.with_suffix(".draft")
    try:
        with draft.open("wb") as file:
            file.write(encoded.getvalue())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
