"""The owner's taught dice, kept in a folder."""

import re
import secrets
import threading
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from vision.dice import KINDS
from vision.dice.faces import VALUES
from vision.errors import VisionError
from vision.readings import Box, Face, Picture
from vision.teaching import files
from vision.teaching.files import Example
from vision.teaching.portraits import portrait

__all__ = ["EXAMPLES_USED", "EXAMPLES_WANTED", "Example", "TaughtDice", "TaughtKind", "check_names"]

EXAMPLES_WANTED = 3
EXAMPLES_USED = 12
"""The newest of each face. Older ones are kept, and count again if newer ones are removed."""
MOST_KINDS, MOST_FACES, MOST_EXAMPLES = 32, 40, 4000
LONGEST_NAME = 60
SMALLEST_DIE_PX = 12
_ID = re.compile(r"[0-9a-f]{1,64}")


@dataclass(frozen=True, eq=False)
class TaughtKind:
    name: str
    faces: Mapping[str, tuple[Example, ...]]
    """Oldest first."""

    @property
    def counts(self) -> dict[str, int]:
        return {face: len(examples) for face, examples in self.faces.items()}


def _key(name: Face) -> str:
    """Names that differ only in letter case or spacing are one name."""
    return _tidy(name).casefold()


def _tidy(name: Face) -> str:
    return " ".join(unicodedata.normalize("NFC", str(name)).split())


def check_names(kind: str, faces: Iterable[Face]) -> None:
    """Refuses what `add` would, so that a caller can ask before it stores anything."""
    names = {_key(face): _tidy(face) for face in faces}
    for name in (_tidy(kind), *names.values()):
        if not name or len(name) > LONGEST_NAME or not name.isprintable():
            raise VisionError(f"Name a die and each face with 1 to {LONGEST_NAME} printable characters.")
    if len(names) > MOST_FACES:
        raise VisionError(f"A die can have {MOST_FACES} different faces. Teach it as two dice.")
    if _key(kind) in KINDS:
        sides = int(_key(kind)[1:])
        for name in names:
            if name not in map(str, (*range(1, sides + 1), *VALUES[_key(kind)])):
                raise VisionError(
                    f"A {_key(kind)} shows 1 to {sides}, not {name}. Give this die another name."
                )


class TaughtDice:
    """Safe to share between threads. Changes that another process makes to the folder are picked up."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.RLock()
        self._stamp: int | None = None
        self._examples: dict[str, Example] = {}
        self._kinds: dict[str, TaughtKind] = {}
        self._unreadable: list[str] = []
        self._versions: dict[str, tuple[int, int]] = {}

    def kinds(self) -> list[TaughtKind]:
        """A standard kind is among them once it has corrections."""
        with self._current():
            return list(self._kinds.values())

    def kind(self, name: str) -> TaughtKind | None:
        with self._current():
            return self._kinds.get(_key(name))

    def __contains__(self, kind: str) -> bool:
        return self.kind(kind) is not None

    def faces(self, kind: str) -> tuple[str, ...]:
        taught = self.kind(kind)
        return tuple(taught.faces) if taught else ()

    def unreadable(self) -> list[str]:
        """Files that are damaged or from a later release. They are passed over, and left as they are."""
        with self._current():
            return list(self._unreadable)

    def add(
        self,
        kind: str,
        face: Face,
        picture: Picture,
        box: Box | None = None,
        example_id: str | None = None,
        lean: complex | None = None,
    ) -> str:
        """Without a box, the picture is just the die. An id that is already in use replaces that example."""
        example_id = secrets.token_hex(8) if example_id is None else example_id
        if not _ID.fullmatch(example_id):
            raise VisionError("An example's id is 1 to 64 lower-case hex digits.")
        place = _place(picture, box)
        with self._current():
            known = self._kinds.get(_key(kind))
            faces = known.faces if known else {}
            check_names(kind, [*faces, face])
            if not known and len(self._kinds) >= MOST_KINDS:
                raise VisionError(f"{MOST_KINDS} dice are taught already. Forget one first.")
            if example_id not in self._examples and len(self._examples) >= MOST_EXAMPLES:
                raise VisionError(f"{MOST_EXAMPLES} examples are kept already. Forget a die first.")
            example = Example(
                example_id,
                known.name if known else _key(kind) if _key(kind) in KINDS else _tidy(kind),
                next((name for name in faces if _key(name) == _key(face)), _tidy(face)),
                max((other.order for other in self._examples.values()), default=0) + 1,
                place,
                portrait(picture, box),
                lean,
            )
            self._folder.mkdir(parents=True, exist_ok=True)
            files.save(example, self._path(example_id))
            files.sync_folder(self._folder)
            self._index(self._examples | {example_id: example})
        return example_id

    def remove(self, example_id: str) -> None:
        self._remove({example_id})

    def forget(self, kind: str) -> None:
        if taught := self.kind(kind):
            self._remove({example.id for examples in taught.faces.values() for example in examples})

    def _remove(self, ids: set[str]) -> None:
        with self._current():
            if present := ids & self._examples.keys():
                for example_id in present:
                    self._path(example_id).unlink(missing_ok=True)
                files.sync_folder(self._folder)
                self._index({key: example for key, example in self._examples.items() if key not in ids})

    def _path(self, example_id: str) -> Path:
        return self._folder / f"{example_id}.png"

    @contextmanager
    def _current(self) -> Iterator[None]:
        with self._lock:
            try:
                stamp = self._folder.stat().st_mtime_ns if self._folder.exists() else None
                if stamp != self._stamp:
                    self._scan()
                    self._stamp = stamp
                yield
            except OSError as error:
                cause = error.strerror or error
                raise VisionError(
                    f"Cannot use the taught dice in {self._folder} ({cause}). Check the disk."
                ) from error

    def _scan(self) -> None:
        paths = sorted(path for path in self._folder.glob("*.png") if _ID.fullmatch(path.stem))
        versions = {path.stem: (stat.st_ino, stat.st_mtime_ns) for path in paths for stat in [path.stat()]}
        unchanged = {
            key: each for key, each in self._examples.items() if versions.get(key) == self._versions.get(key)
        }
        loaded = {path: unchanged.get(path.stem) or files.load(path) for path in paths}
        self._versions = versions
        self._unreadable = [path.name for path, example in loaded.items() if example is None]
        self._index({example.id: example for example in loaded.values() if example})

    def _index(self, examples: dict[str, Example]) -> None:
        grouped: dict[str, dict[str, list[Example]]] = {}
        for example in sorted(examples.values(), key=lambda each: each.order):
            grouped.setdefault(_key(example.kind), {}).setdefault(example.face, []).append(example)
        kinds = {}
        for key, lists in grouped.items():
            faces = {face: tuple(of_face) for face, of_face in lists.items()}
            before = self._kinds.get(key)
            # An unchanged kind stays the same object, so readers keep what they worked out from it.
            same = before and before.faces == faces
            kinds[key] = before if before and same else TaughtKind(next(iter(faces.values()))[0].kind, faces)
        self._examples, self._kinds = examples, kinds


def _place(picture: Picture, box: Box | None) -> tuple[float, float] | None:
    height, width = picture.shape[:2]
    left, top, right, bottom = box or (0, 0, width, height)
    if min(min(right, width) - max(left, 0), min(bottom, height) - max(top, 0)) < SMALLEST_DIE_PX:
        raise VisionError(f"The die is under {SMALLEST_DIE_PX} pixels wide. Take the picture closer.")
    if bottom - top > 0.4 * min(height, width):
        return None
    return round((left + right - width) / 2 / width, 4), round((top + bottom - height) / 2 / width, 4)
