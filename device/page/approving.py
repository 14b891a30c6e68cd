"""What destroys data waits for somebody at the device, if a browser asks for it."""

import asyncio
from concurrent.futures import Future

from fastapi import HTTPException, Request

from device.page.site import Site
from device.panel.approval import Approval
from device.panel.panel import Panel
from engine.errors import RefusalError

WAIT_S = 60.0
LOOK_S = 0.2


def needs_approval(site: Site, request: Request) -> bool:
    """Programs were promised routes that act at once. A browser sends an Origin, and no bearer token."""
    if site.appliance.pairing is None:
        return False
    from_a_browser = "origin" in request.headers and "authorization" not in request.headers
    return from_a_browser or site.appliance.settings.page.programs_need_ok


async def approve(site: Site, request: Request, title: str, yes: str) -> None:
    """Returns once it may go ahead. The request's body must have been read."""
    if not needs_approval(site, request):
        return
    panel, decision = site.daemon.panel, Future[bool]()
    approval = Approval(title, yes, request.headers.get("x-screen", "")[:40], decision.set_result)

    def ask() -> None:
        if panel.approval:
            raise RefusalError("The device is asking about something else. Answer that first.")
        panel.approval = approval

    def withdraw() -> None:
        if panel.approval is approval:
            panel.approval = None

    clock = site.appliance.clock
    deadline = clock() + WAIT_S
    try:
        await site.on_loop(ask)
        while not decision.done() and clock() < deadline and not await request.is_disconnected():
            await asyncio.sleep(LOOK_S)
    finally:
        site.daemon.post(withdraw)
    if not decision.done():
        raise HTTPException(403, "Nobody gave an ok on the device, so nothing changed.")
    if not decision.result():
        raise HTTPException(403, "That was cancelled, and nothing changed.")


def only_at_the_device(panel: Panel, button: str) -> bool:
    """For the loop. The page has the device's buttons too, but may only back out of such a question."""
    return button != "back" and bool(panel.approval or (panel.widget and panel.widget.destroys))
