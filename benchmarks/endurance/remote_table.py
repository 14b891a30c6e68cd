"""The simulated table in a process of its own. Its renderer is no part of the appliance's memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.managers import BaseManager
from typing import Any

from drivers.camera import FixedCamera, Frame
from vision.readings import Picture


class _Table:
    def __init__(self) -> None:
        from device.simulator import SimulatedTable

        self._table = SimulatedTable(realtime=True)

    def frame(self) -> tuple[int, float, Picture]:
        frame = self._table.read()
        return frame.number, frame.time, frame.small

    def ask(self, name: str, *arguments: object) -> Any:
        """Calls a method of the table, or reads a property."""
        found = getattr(self._table, name)
        return found(*arguments) if callable(found) else found


class _Manager(BaseManager):
    pass


_Manager.register("Table", _Table)


class RemoteTable(FixedCamera):
    def __init__(self, table: _Table) -> None:
        self.ask = table.ask
        self.frames = 0
        self._table = table

    def read(self) -> Frame:
        self.frames += 1
        return Frame(*self._table.frame(), lambda: self.ask("picture"), straight_down=True)


@contextmanager
def remote_table() -> Iterator[RemoteTable]:
    with _Manager(ctx=get_context("spawn")) as manager:
        yield RemoteTable(manager.Table())  # type: ignore[attr-defined]
