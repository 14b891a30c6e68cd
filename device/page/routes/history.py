"""Past games, their logs, and the dice's histograms."""

import asyncio
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Path, Request, Response

from device.history import log_as_csv, log_lines
from device.page.approving import approve
from device.page.downloads import download
from device.page.routes.api import LARGEST_NUMBER
from device.page.site import Body, TheSite
from device.recap import recap_of
from device.store import Store
from engine.game import JUST_DICE
from engine.games import plug_ins, title_of
from engine.journal import Journal

router = APIRouter(prefix="/page")

LINES_A_PAGE = 100
MatchId = Annotated[int, Path(ge=0, le=LARGEST_NUMBER)]


class Naming(Body):
    name: str


def _journal(store: Store, match_id: int) -> Journal:
    if store.matches.get(match_id) is None:
        raise HTTPException(404, "There is no such saved game.")
    return store.matches.journal(match_id)


@router.get("/matches")
async def matches(site: TheSite) -> list[dict[str, Any]]:
    await asyncio.to_thread(plug_ins)
    return [
        {
            "id": saved.id,
            "title": title_of(saved.game),
            "name": saved.name,
            "started": saved.started,
            "practice": saved.practice,
            "just_dice": saved.game.endswith(JUST_DICE),
            "moves": saved.moves,
            "headline": saved.headline,
            "ending": saved.ending and saved.ending.title,
            "campaign": bool(saved.ending and saved.ending.campaign),
        }
        for saved in await site.reading(lambda store: store.matches.saved())
    ]


@router.get("/matches/{match_id}/log")
async def log(match_id: MatchId, site: TheSite, before: int | None = None) -> list[dict[str, Any]]:
    return await site.reading(lambda store: log_lines(_journal(store, match_id), LINES_A_PAGE, before))


@router.get("/matches/{match_id}/log.csv")
async def export(match_id: MatchId, site: TheSite) -> Response:
    text = await site.reading(lambda store: log_as_csv(_journal(store, match_id)))
    return download(text, f"tableside-game-{match_id}.csv")


@router.get("/matches/{match_id}/recap")
async def recap(match_id: MatchId, site: TheSite) -> dict[str, Any]:
    if (found := await site.reading(lambda store: recap_of(_journal(store, match_id)))) is None:
        raise HTTPException(404, "That game is not over.")
    return asdict(found)


@router.post("/matches/{match_id}/name", status_code=204)
async def name(match_id: MatchId, body: Naming, site: TheSite) -> None:
    await site.on_loop(lambda: site.play.store.matches.name(match_id, body.name))


@router.post("/matches/{match_id}/open", status_code=204)
async def open_match(match_id: MatchId, site: TheSite) -> None:
    def resume() -> None:
        site.play.open(match_id)
        site.restart_oled(at_home=False)

    await site.on_loop(resume)


@router.post("/matches/{match_id}/delete", status_code=204)
async def delete(match_id: MatchId, request: Request, site: TheSite) -> None:
    await approve(site, request, f"Delete game {match_id}?", "Delete it")
    await site.on_loop(lambda: site.play.delete(match_id))


@router.get("/histograms")
async def histograms(site: TheSite) -> list[dict[str, Any]]:
    return list(map(asdict, await site.reading(site.dice_tally.histograms)))
