"""One folder on a disk that promises only what was synced: a file's bytes by its own sync, and its name by
the folder's. Of the rest, any sector and any change of name may be lost."""

import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

SECTOR = 512
HEADER = struct.Struct("4q")

Survives = Callable[[], bool]


@dataclass(frozen=True)
class Record:
    kind: str
    """create, write, truncate, sync, unlink or rename, by its first letter."""
    path: Path
    offset: int
    data: bytes


def read_records(log: Path) -> Iterator[Record]:
    with log.open("rb") as file:
        while header := file.read(HEADER.size):
            kind, offset, path_size, size = HEADER.unpack(header)
            yield Record(chr(kind), Path(file.read(path_size).decode()), offset, file.read(size))


def append_record(log: Path, kind: str, offset: int, data: bytes = b"") -> None:
    with log.open("ab") as file:
        file.write(HEADER.pack(ord(kind), offset, 0, len(data)) + data)


@dataclass
class _File:
    synced: bytes = b""
    unsynced: list[Record] = field(default_factory=list)

    def content(self, survives: Survives) -> bytes:
        content = bytearray(self.synced)
        for change in self.unsynced:
            start, end = change.offset, change.offset + len(change.data)
            if change.kind == "t" and survives():
                content = content[:end].ljust(end, b"\0")
            while start < end:
                stop = min(end, (start // SECTOR + 1) * SECTOR)
                if survives():
                    content.extend(bytes(max(0, start - len(content))))
                    content[start:stop] = change.data[start - change.offset : stop - change.offset]
                start = stop
        return bytes(content)


class Disk:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[str, _File] = {}
        self._synced_names: dict[str, _File] = {}
        self._unsynced_names: list[dict[str, _File | None]] = []

    def apply(self, record: Record) -> None:
        name = record.path.name
        match record.kind:
            case "c" if name not in self._files:
                self._name({name: _File()})
            case "u":
                self._name({name: None})
            case "r":
                self._name({name: None, Path(record.data.decode()).name: self._files[name]})
            case "w" | "t":
                self._files[name].unsynced.append(record)
            case "s" if record.path == self._folder:
                self._synced_names, self._unsynced_names = dict(self._files), []
            case "s":
                file = self._files[name]
                file.synced, file.unsynced = file.content(lambda: True), []

    def after_a_cut(self, survives: Survives) -> dict[str, bytes]:
        names: dict[str, _File | None] = dict(self._synced_names)
        for change in self._unsynced_names:
            if survives():
                names |= change
        return {name: file.content(survives) for name, file in names.items() if file}

    def _name(self, change: dict[str, _File | None]) -> None:
        self._unsynced_names.append(change)
        self._files = {name: file for name, file in (self._files | change).items() if file}
