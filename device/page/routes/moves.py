"""Starting games, and the moves that are no answer. Each names the prompt that its maker saw."""

import asyncio
from typing import Any

from fastapi import APIRouter
from pydantic import JsonValue

from device.page.routes.api import Answering, AtPrompt
from device.page.site import Body, TheSite
from device.store import Store
from engine.games import installed_titles, load_game
from engine.match import Correction
from engine.prompts import Cubes

router = APIRouter(prefix="/page")


class NewGame(Body):
    game: str
    practice: bool = False
    continues: int | None = None
    same_table: bool = False
    just_dice: bool = False


class Adjusting(AtPrompt):
    dial: str
    change: int
    until: str | None = None


class Interrupting(AtPrompt):
    interruption: str


class Correcting(AtPrompt):
    position: int
    value: JsonValue


@router.get("/games")
async def games(site: TheSite) -> list[dict[str, Any]]:
    loaded = await asyncio.to_thread(lambda: [load_game(game_id) for game_id in installed_titles()])

    last = await site.on_loop(lambda: site.play.last_table)

    def describe(store: Store) -> list[dict[str, Any]]:
        return [
            {
                "id": game.id,
                "title": game.title,
                "practice": game.practice is not None,
                "just_dice": bool(game.just_dice),
                "same_table": last is not None and last.game == game.id,
                "switches": game.switches,
                "switched_on": store.library(game.id).switches(),
                "campaigns": [
                    {"match": saved.id, "label": saved.ending.campaign.label}
                    for saved in store.matches.campaigns(game.id)
                    if saved.ending and saved.ending.campaign
                ],
            }
            for game in loaded
        ]

    return await site.reading(describe)


@router.post("/start", status_code=204)
async def start(body: NewGame, site: TheSite) -> None:
    await asyncio.to_thread(load_game, body.game)

    def begin() -> None:
        if body.just_dice:
            site.play.start_just_dice(body.game)
            site.restart_oled(at_home=False)
        elif body.same_table:
            site.play.start_same_table()
        else:
            site.play.start(body.game, continues=body.continues, practice=body.practice)

    await site.on_loop(begin)


@router.post("/roll", status_code=204)
async def roll(body: AtPrompt, site: TheSite) -> None:
    await site.on_loop(lambda: site.play.roll_for_the_players(body.id))


@router.post("/preview")
async def preview(body: Answering, site: TheSite) -> dict[str, Any] | None:
    def score() -> dict[str, Any] | None:
        if not isinstance(prompt := site.play.prompt, Cubes):
            return None
        prompt.check(body.value)
        notice = site.play.open_match.preview(body.value)
        return notice.model_dump(mode="json") if notice else None

    return await site.at_prompt(body.id, score)


@router.get("/dials")
async def dials(site: TheSite) -> dict[str, Any]:
    def describe() -> dict[str, Any]:
        match = site.play.open_match
        return {
            "id": match.prompt_id,
            "expiries": dict(match.game.expiries),
            "dials": [
                {
                    "id": dial.id,
                    "group": dial.group,
                    "label": dial.label,
                    "value": dial.value(match.state),
                    "low": dial.low + match.state.bonus(dial.id),
                    "high": dial.high + match.state.bonus(dial.id),
                    "timed": dial.timed,
                }
                for dial in match.game.dials(match.state)
            ],
        }

    return await site.on_loop(describe)


@router.post("/adjust", status_code=204)
async def adjust(body: Adjusting, site: TheSite) -> None:
    await site.at_prompt(body.id, lambda: site.play.adjust(body.dial, body.change, body.until))


@router.post("/interrupt", status_code=204)
async def interrupt(body: Interrupting, site: TheSite) -> None:
    await site.at_prompt(body.id, lambda: site.play.interrupt(body.interruption))


def _planned(body: Correcting, site: TheSite) -> Correction:
    return site.play.open_match.plan_correction(body.position, body.value, "page")


@router.post("/correction/plan")
async def plan_correction(body: Correcting, site: TheSite) -> dict[str, Any]:
    plan = await site.at_prompt(body.id, lambda: _planned(body, site))
    notices = [notice.model_dump(mode="json") for notice in plan.notices]
    return {"summary": plan.summary, "dropped": plan.dropped, "notices": notices, "then_asks": plan.then_asks}


@router.post("/correction", status_code=204)
async def correct(body: Correcting, site: TheSite) -> None:
    await site.at_prompt(body.id, lambda: site.play.correct(_planned(body, site)))
