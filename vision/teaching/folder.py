"""Teaches a die from a folder that has a subfolder of pictures for each face."""

import hashlib
from pathlib import Path

from vision.dice import DiceReader, Found
from vision.errors import VisionError
from vision.pictures import load_picture
from vision.readings import Box, Picture
from vision.teaching.store import SMALLEST_DIE_PX, TaughtDice, TaughtKind, check_names

MOST_PICTURES = 1000
_SUFFIXES = {".bmp", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
_UNREAD_SUFFIXES = {".avif", ".dng", ".gif", ".heic", ".heif", ".jxl"}
_LITTER = (".", "__MACOSX", "@eaDir")


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith(_LITTER))
    except OSError as error:
        raise VisionError(f"Cannot read the folder {folder}: {error.strerror}. Check the path.") from error


def _pictures_by_face(folder: Path) -> list[tuple[str, Path]]:
    pictures = []
    for face in filter(Path.is_dir, _entries(folder)):
        paths = [path for path in _entries(face) if path.suffix.lower() in _SUFFIXES]
        if unread := [path.name for path in _entries(face) if path.suffix.lower() in _UNREAD_SUFFIXES]:
            raise VisionError(
                f"{face} holds {', '.join(unread[:5])}, which cannot be opened. Save them as JPEG."
            )
        if not paths:
            raise VisionError(f"{face} holds no JPEG or PNG pictures. Add some, or remove that folder.")
        pictures += [(face.name, path) for path in paths]
    if not pictures:
        raise VisionError(f"{folder} has no subfolders. Put each face's pictures in a folder named after it.")
    if len(pictures) > MOST_PICTURES:
        raise VisionError(
            f"{folder} holds over {MOST_PICTURES} pictures. About five of each face are enough."
        )
    return pictures


def _the_die(path: Path, reader: DiceReader) -> tuple[Picture, Box]:
    """A close-up, or a wider picture in which just one die lies."""
    picture = load_picture(path)
    height, width = picture.shape[:2]
    if min(height, width) < SMALLEST_DIE_PX:
        raise VisionError(f"{path} is under {SMALLEST_DIE_PX} pixels wide. Take the picture closer.")
    close_up = reader.find_crop(picture)
    found = reader.find_thoroughly(picture, 1)
    small = [each for each in found if each.box[3] - each.box[1] < 0.4 * min(height, width)]
    # A blank face is not taken for a die either, but its close-up is about square.
    if not found and close_up.score < 0.5 and max(height, width) > 1.25 * min(height, width):
        raise VisionError(f"No die was found in {path}. Crop it to the die.")
    if not small or len(small) < len(found) or (close_up.score > 0.9 and min(height, width) < 200):
        return picture, close_up.box
    if len(small) > 1:
        raise VisionError(f"{path} shows {len(small)} dice. Crop it to the one with that face.")
    return picture, small[0].box


def _lean(picture: Picture, box: Box, reader: DiceReader) -> complex | None:
    if reader.mount is None:
        return None
    die = Found(box, 1.0)
    return (reader.read_crop(picture) if die.spot.fills(picture) else reader.read_found([picture], [die]))[
        0
    ].lean


def teach_from_folder(taught: TaughtDice, name: str, folder: Path, reader: DiceReader) -> TaughtKind:
    """Adds to what is known. Every picture is checked before any is stored, and none is stored twice."""
    pictures = _pictures_by_face(folder)
    check_names(name, [*taught.faces(name), *(face for face, _ in pictures)])
    boxes = [_the_die(path, reader)[1] for _, path in pictures]
    for (face, path), box in zip(pictures, boxes, strict=True):
        picture = load_picture(path)
        example_id = hashlib.sha256(name.strip().casefold().encode() + picture.tobytes()).hexdigest()[:16]
        taught.add(name, face, picture, box, example_id, _lean(picture, box, reader))
    kind = taught.kind(name)
    assert kind is not None
    return kind
