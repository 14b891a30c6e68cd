"""A folder on a disk that promises only what was synced: a file's bytes by its own sync, and its name by
that of the folder it is in. Of the rest, any sector and any change of name may be lost."""

import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

SECTOR = 512
HEADER = struct.Struct("4q")

Survives = Callable[[], bool]
Files = dict[str, bytes | None]
"""By their paths from the top, parents first. None is a folder."""


@dataclass(frozen=True)
class Record:
    kind: str
    """create, mkdir, write, truncate, sync, unlink or rename, by its first letter."""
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


def files_in(folder: Path) -> Files:
    paths = sorted(folder.rglob("*"))
    return {str(path.relative_to(folder)): None if path.is_dir() else path.read_bytes() for path in paths}


@dataclass(eq=False)
class _Node:
    """A file, or a folder."""

    synced: bytes | None
    unsynced: list[Record] = field(default_factory=list)

    def content(self, survives: Survives) -> bytes | None:
        if self.synced is None:
            return None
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


_Place = tuple[_Node, str]
"""A folder, and a name in it."""


@dataclass
class _Naming:
    """It happens whole or not at all. With no place, the node is removed."""

    node: _Node
    place: _Place | None
    settled_by: _Node | None
    """The folder whose sync is awaited, if any still is."""


class Disk:
    def __init__(self, folder: Path, already: Files) -> None:
        self._folder = folder
        self._top = _Node(None)
        self._namings: list[_Naming] = []
        self._now: dict[_Place, _Node] = {}
        for name, content in already.items():
            self._name(_Node(content), self._place(folder / name))
        for naming in self._namings:
            naming.settled_by = None

    def apply(self, record: Record) -> None:
        path = record.path
        match record.kind:
            case "c" | "m" if self._place(path) not in self._now:
                self._name(_Node(b"" if record.kind == "c" else None), self._place(path))
            case "u":
                place = self._place(path)
                self._namings.append(_Naming(self._now.pop(place), None, place[0]))
            case "r":
                self._name(self._now.pop(self._place(path)), self._place(Path(record.data.decode())))
            case "w" | "t":
                self._node(path).unsynced.append(record)
            case "s":
                node = self._node(path)
                node.synced, node.unsynced = node.content(lambda: True), []
                for naming in self._namings:
                    naming.settled_by = None if naming.settled_by is node else naming.settled_by

    def after_a_cut(self, survives: Survives) -> Files:
        names: dict[_Place, _Node] = {}
        for naming in self._namings:
            if naming.settled_by is None or survives():
                names = {place: node for place, node in names.items() if node is not naming.node}
                names |= {naming.place: naming.node} if naming.place else {}

        def within(folder: _Node, prefix: str) -> Iterator[tuple[str, bytes | None]]:
            for (parent, name), node in names.items():
                if parent is folder:
                    yield prefix + name, node.content(survives)
                    yield from within(node, f"{prefix}{name}/")

        return dict(within(self._top, ""))

    def _name(self, node: _Node, place: _Place) -> None:
        self._now[place] = node
        self._namings.append(_Naming(node, place, place[0]))

    def _place(self, path: Path) -> _Place:
        return self._node(path.parent), path.name

    def _node(self, path: Path) -> _Node:
        return self._top if path == self._folder else self._now[self._place(path)]
