"""The page's one stream, with the game and the device as they stand, and the device's own controls."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from typing import Any, Literal

from fastapi import APIRouter, HTTPException, Request, Response

from device.history import log_lines
from device.page.approving import needs_approval, only_at_the_device
from device.page.camera import as_picture
from device.page.device_state import DeviceNow, as_json
from device.page.site import Body, Site, TheSite
from device.page.state import GameNow
from engine.errors import RefusalError

router = APIRouter(prefix="/page")

LOG_LINES = 40
AT_THE_DEVICE = "The device is asking something that only its own buttons can answer."


class Press(Body):
    button: Literal["up", "down", "ok", "back", "undo"]


class Reply(Body):
    turn: int
    button: Literal["ok", "back"] = "ok"
    choice: int | None = None


class Place(Body):
    home: bool


async def _game(site: Site) -> dict[str, Any]:
    now = await site.on_loop(lambda: GameNow.of(site.play))
    match_id = now.match_id
    log = (
        await site.reading(lambda store: log_lines(store.matches.journal(match_id), LOG_LINES))
        if match_id
        else []
    )
    return now.for_the_page() | {"log": log}


async def _device(site: Site, device: DeviceNow) -> dict[str, Any]:
    return as_json(device) | {
        "simulator": site.appliance.pairing is None,
        "simulated_acts": site.simulated_acts if site.table else None,
    }


@router.get("/live")
async def live(request: Request, site: TheSite) -> Response:
    sent: dict[str, object] = {}

    async def news(device: DeviceNow) -> AsyncIterator[bytes]:
        for name, version, make in (
            ("game", device.published.prompt_id, partial(_game, site)),
            ("device", (device, site.simulated_acts), partial(_device, site, device)),
        ):
            if sent.get(name) != version:
                sent[name] = version
                yield await site.feed.shared(name, version, make)

    return site.feed.stream(lambda: site.admits(request), news)


@router.get("/paired", status_code=204)
async def paired() -> None:
    """The guards give the answer, which a browser's stream keeps to itself."""


@router.get("/reading.jpg")
async def last_reading(site: TheSite) -> Response:
    if site.feed.device is None or (reading := site.feed.device.picture) is None:
        raise HTTPException(404, "The camera has read nothing yet.")
    return as_picture(await asyncio.to_thread(lambda: reading.encoded))


@router.post("/press", status_code=204)
async def press(body: Press, request: Request, site: TheSite) -> None:
    daemon, guarded = site.daemon, needs_approval(site, request)

    def refused() -> bool:
        return guarded and only_at_the_device(daemon.panel, body.button)

    if guarded and await site.on_loop(refused):
        raise HTTPException(403, AT_THE_DEVICE)
    # Asked again, since another press may have opened such a question meanwhile.
    daemon.post(lambda: None if refused() else daemon.pressed(body.button, "page"))


@router.post("/reply", status_code=204)
async def reply(body: Reply, request: Request, site: TheSite) -> None:
    def answer() -> None:
        if needs_approval(site, request) and only_at_the_device(site.daemon.panel, body.button):
            raise RefusalError(AT_THE_DEVICE)
        site.feed.state.reply(body.turn, body.button, body.choice)

    await site.on_loop(answer)


@router.post("/oled", status_code=204)
async def send_the_oled(body: Place, site: TheSite) -> None:
    """To its home menu, where throws count for nothing, or back to the game."""
    await site.on_loop(lambda: site.restart_oled(at_home=body.home))
