"""Tells the streams that something changed. Nothing is queued for a client, so a slow one skips ahead."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from itertools import count
from typing import Any

from fastapi import HTTPException
from fastapi.responses import StreamingResponse

from device.loop.daemon import Daemon
from device.page.device_state import DeviceNow, DeviceState
from device.play import Happened

MOST_STREAMS = 64
HEARTBEAT_S = 10


def message(name: str, data: Any, number: int | None = None) -> bytes:
    """One server-sent event."""
    numbered = "" if number is None else f"id: {number}\n"
    return f"{numbered}event: {name}\ndata: {json.dumps(data, separators=(',', ':'))}\n\n".encode()


class Feed:
    def __init__(self, daemon: Daemon) -> None:
        self.state = DeviceState(daemon)
        self._loop = asyncio.get_running_loop()
        self._sent: DeviceNow | None = None
        self.device: DeviceNow | None = None
        self._changed = asyncio.Event()
        self._closed = False
        self._streams = 0
        self._making = asyncio.Lock()
        self._made: dict[str, tuple[object, bytes]] = {}
        daemon.post(lambda: daemon.on_change.append(self._look))

    def _look(self, happened: list[Happened]) -> None:
        """On the daemon's loop. Its cost is the same for any number of clients."""
        if not self._closed and (device := self.state.take()) != self._sent:
            self._sent = device
            with suppress(RuntimeError):  # The page's loop closed a moment ago.
                self._loop.call_soon_threadsafe(self.wake, device)

    def wake(self, device: DeviceNow | None = None) -> None:
        self.device = device or self.device
        self._changed.set()
        self._changed = asyncio.Event()

    def close(self) -> None:
        self._closed = True
        self.wake()

    async def shared(self, name: str, version: object, make: Callable[[], Awaitable[Any]]) -> bytes:
        """A message that is made once for all clients."""
        async with self._making:
            if name not in self._made or self._made[name][0] != version:
                self._made[name] = (version, message(name, await make()))
            return self._made[name][1]

    def stream(
        self, admitted: Callable[[], bool], news: Callable[[DeviceNow], AsyncIterator[bytes]]
    ) -> StreamingResponse:
        """Sends what `news` yields, now and after each change."""
        if self._streams >= MOST_STREAMS:
            raise HTTPException(503, f"{MOST_STREAMS} clients are listening already.")

        async def run() -> AsyncIterator[bytes]:
            self._streams += 1
            try:
                yield b"retry: 1000\n\n"
                for beat in count():
                    changed = self._changed
                    if self._closed or not admitted():
                        return
                    if self.device:
                        async for part in news(self.device):
                            yield part
                    try:
                        await asyncio.wait_for(changed.wait(), HEARTBEAT_S)
                    except TimeoutError:
                        yield message("alive", beat)
            finally:
                self._streams -= 1

        return StreamingResponse(run(), media_type="text/event-stream")
