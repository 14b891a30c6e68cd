"""Puts the routes, the guards and the static files together, and serves them."""

import asyncio
import logging
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

import uvicorn
from anyio.to_thread import current_default_thread_limiter
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from device.loop.daemon import EXPLAINED, Daemon
from device.page.guards import Guards, refusal
from device.page.routes import ROUTERS, UPLOAD_LIMITS
from device.page.site import Site
from device.store import StoreError
from device.store.pairing import TooManyGuessesError, WrongCodeError
from engine.errors import StalePromptError

if TYPE_CHECKING:
    from device.simulator import SimulatedTable

WORKERS = 3
MOST_CONNECTIONS = 200
STATUSES: dict[type[Exception], int] = {
    StalePromptError: 409,
    WrongCodeError: 403,
    TooManyGuessesError: 429,
    StoreError: 507,
}


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(error.status_code, error.detail)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return refusal(400, f"{'.'.join(map(str, first['loc'][1:])) or 'body'}: {first['msg']}")
    if isinstance(error, EXPLAINED):
        return refusal(
            next((code for kind, code in STATUSES.items() if isinstance(error, kind)), 400), str(error)
        )
    return refusal(500, "That failed, and nothing changed. Try another way, or undo.")


def build(site: Site) -> Guards:
    app = FastAPI(openapi_url=None)
    app.state.site = site
    for kind in (*EXPLAINED, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _explain)
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return Guards(app, site.appliance.pairing, UPLOAD_LIMITS)


def run_until(
    stopping: threading.Event, daemon: Daemon, listener: socket.socket, table: "SimulatedTable | None"
) -> None:
    async def serve() -> None:
        # Every thread costs memory, of which a Pi has little.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(WORKERS, "page-work"))
        current_default_thread_limiter().total_tokens = 2
        site = Site(daemon, table)
        config = uvicorn.Config(
            build(site),
            log_config=None,
            log_level=logging.WARNING,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MOST_CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        server = uvicorn.Server(config)
        running = asyncio.create_task(server.serve([listener]))
        while not stopping.is_set() and not running.done():
            await asyncio.wait([running], timeout=0.2)
        site.feed.close()
        server.should_exit = True
        await running

    asyncio.run(serve())
