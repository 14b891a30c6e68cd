"""Backups, which pass through the disk and never lie whole in memory."""

import asyncio
from collections.abc import AsyncIterator
from typing import BinaryIO

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from device.errors import TablesideError
from device.loop.restoring import restore_into
from device.page.approving import approve
from device.page.site import TheSite
from device.store import backup
from device.store.archive import MAX_BYTES
from device.store.disk import draft_folder
from device.store.home import Home

router = APIRouter(prefix="/page")

UPLOAD_LIMITS = {"/page/restore": MAX_BYTES}
CHUNK_BYTES = 65_536


def _fresh_backup(home: Home) -> tuple[BinaryIO, int]:
    """The file has no name by the time it is returned, so a broken download leaves nothing behind."""
    with draft_folder(home.root) as folder:
        backup.write_backup(home, target := folder / "backup.zip")
        return target.open("rb"), target.stat().st_size


@router.get("/backup")
async def download(site: TheSite) -> Response:
    file, size = await asyncio.to_thread(_fresh_backup, site.appliance.home)

    async def chunks() -> AsyncIterator[bytes]:
        with file:
            while chunk := await asyncio.to_thread(file.read, CHUNK_BYTES):
                yield chunk

    headers = {
        "content-disposition": 'attachment; filename="tableside-backup.zip"',
        "content-length": str(size),
    }
    return StreamingResponse(chunks(), media_type="application/zip", headers=headers)


@router.post("/restore")
async def restore(request: Request, site: TheSite) -> dict[str, str]:
    try:
        with draft_folder(site.appliance.home.root) as folder:
            with (archive := folder / "backup.zip").open("wb") as file:
                async for chunk in request.stream():
                    await asyncio.to_thread(file.write, chunk)
            await approve(site, request, "Replace everything with a backup?", "Restore it")
            kept = await asyncio.to_thread(restore_into, site.daemon, archive)
    except OSError as error:
        raise TablesideError(f"Cannot take the backup in: {error.strerror}. Check the disk.") from error
    return {"kept": kept.parent.name}
