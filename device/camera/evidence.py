"""Pictures of the dice and cubes that the players corrected, with labels, for an owner to send in."""

import json
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

from device.camera.cropping import Point, cropped, window
from device.camera.observations import BoardSeen, Observation, Thrown
from device.store.disk import replacing
from device.store.space import next_number, numbered
from vision.readings import Picture

RECENT_READINGS = 20
"""A correction that goes further back than this leaves no picture."""
MOST_KEPT = 100
LABELS = "labels.jsonl"


@dataclass(frozen=True)
class _Shot:
    jpeg: bytes
    subjects: dict[str, dict[str, Any]]
    """What the camera made of each die, or of the board, by the name of its picture."""


class Evidence:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._recent: deque[_Shot] = deque(maxlen=RECENT_READINGS)
        self._lock = threading.Lock()

    def saw(self, picture: Picture, observation: Observation, outline: Sequence[Point]) -> None:
        # A correction that comes at once waits here for its picture.
        with self._lock:
            if subjects := _subjects(observation, *window(picture, outline)[:2]):
                cropped(picture, outline).save(jpeg := BytesIO(), "JPEG", quality=90)
                self._recent.append(_Shot(jpeg.getvalue(), subjects))

    def keep(self, name: str, truth: object) -> None:
        """`truth` is a die's face, or the zones of each cube."""
        with self._lock:
            shot = next((shot for shot in self._recent if name in shot.subjects), None)
        self.drop(name)
        if shot is None:
            return
        read = shot.subjects[name]
        label: dict[str, Any] = {"view": "scene", "labelled_by": "owner", "read": read}
        if isinstance(truth, list):
            label |= {"dice": [], "cubes": [{"zones": zones} for zones in truth]}
        else:
            die = {"kind": read["kind"], "value": truth, "box": read["box"]}
            label |= {"dice": [die], "spare_dice": True, "every_kind": True}
        self._folder.mkdir(exist_ok=True)
        path = self._folder / f"{name}-{next_number(self._folder, '*.jpg')}.jpg"
        for target, content in ((path, shot.jpeg), (path.with_suffix(".json"), json.dumps(label).encode())):
            with replacing(target) as draft:
                draft.write_bytes(content)
        for old in numbered(self._folder, "*.jpg")[:-MOST_KEPT]:
            self.drop(old.stem.partition("-")[0])

    def drop(self, name: str) -> None:
        for path in self._folder.glob("*-*.*"):
            if path.stem.partition("-")[0] == name:
                path.unlink(missing_ok=True)

    def __len__(self) -> int:
        return len(numbered(self._folder, "*.json"))

    def files(self) -> Iterator[tuple[str, bytes]]:
        """The pictures, oldest first, and then their labels."""
        rows: list[str] = []
        for path in numbered(self._folder, "*.json"):
            # An undo may take one away meanwhile.
            with suppress(FileNotFoundError, ValueError):
                label, jpeg = json.loads(path.read_bytes()), path.with_suffix(".jpg").read_bytes()
                file = f"{len(rows):03}.jpg"
                rows.append(json.dumps({"file": file, **label}) + "\n")
                yield file, jpeg
        yield LABELS, "".join(rows).encode()


def _subjects(observation: Observation, left: int, top: int) -> dict[str, dict[str, Any]]:
    if isinstance(observation, Thrown):
        return {
            die.picture: {
                "kind": die.reading.kind,
                "value": die.reading.value,
                "doubt": die.reading.doubt,
                "box": [int(edge - by) for edge, by in zip(die.reading.box, (left, top) * 2, strict=True)],
            }
            for die in (*observation.dice, *observation.knocked)
        }
    if isinstance(observation, BoardSeen) and observation.picture:
        cubes = [
            {"centre": [round(x - left), round(y - top)], "zones": cube.zones, "sure": cube.sure}
            for cube in observation.cubes
            for x, y in [cube.centre]
        ]
        return {observation.picture: {"cubes": cubes}}
    return {}
