"""Hands for the simulated table. What they throw reaches the game only as pixels."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import sample
from typing import TYPE_CHECKING, Literal, cast

from fastapi import APIRouter, HTTPException, Response

from device.camera.at_a_menu import MenuReading
from device.errors import TablesideError
from device.page.camera import as_picture, jpeg
from device.page.site import Body, Site, TheSite
from engine.prompts import Cubes, Order, Roll
from vision.readings import Colour, Face, Picture

if TYPE_CHECKING:
    from device.simulator import SimulatedTable

router = APIRouter(prefix="/page/simulator")


class Act(Body):
    act: Literal[
        "throw",
        "flick",
        "cube on green",
        "scatter",
        "hand",
        "bump",
        "dark",
        "light",
        "clear",
        "board",
        "learn",
        "new card",
        "same card",
    ]
    kind: str | None = None
    """A die to throw in place of what the device waits for."""


@dataclass(frozen=True)
class Wanted:
    """What the device waits for."""

    kind: str
    count: int
    colours: list[str]
    begun: bool = False

    @classmethod
    def at(cls, site: Site) -> "Wanted":
        prompt, pool, watch = site.play.prompt, site.appliance.reader.dice, site.appliance.watcher.watch
        if isinstance(reading := site.appliance.reader.reading, MenuReading):
            prompt, pool = reading.on_throw.roll, None
        if site.appliance.in_menu or not isinstance(prompt, Roll | Order):
            return cls((watch and watch.kind) or "d20", 1, [])
        if isinstance(prompt, Order):
            return cls("d20", 1, [option.colour for option in prompt.options if option.colour])
        owed = (pool.owed if pool else []) or list(range(prompt.count))
        colours = [prompt.colours[slot] for slot in owed if prompt.colours]
        return cls(prompt.die.kind, len(owed), colours, len(owed) < prompt.count)


def _table(site: Site) -> "SimulatedTable":
    if site.table is None:
        raise HTTPException(404, "This table is a real one.")
    return site.table


async def _learn_everything(site: Site, table: "SimulatedTable") -> None:
    from device.simulator import SYMBOL_FACES
    from vision.board import learn_board

    watcher = site.appliance.watcher

    def untaught() -> list[tuple[str, Face, Picture]]:
        kinds = [kind for kind in SYMBOL_FACES if kind not in watcher.taught]
        return [(kind, face, picture) for kind in kinds for face, picture in table.examples(kind)]

    for example in await asyncio.to_thread(untaught):
        await site.on_loop(partial(watcher.taught.add, *example))
    if not await site.on_loop(lambda: watcher.has_board):
        board = await asyncio.to_thread(
            lambda: learn_board(table.empty_board(), table.board_corners, table.board_size_mm, table.fov_deg)
        )
        await site.on_loop(lambda: watcher.use_board(board))
    await site.on_loop(site.refresh_oled)


@router.post("/act", status_code=204)
async def act(body: Act, site: TheSite) -> None:
    from vision.render.cards import made_up_card

    table = _table(site)
    if body.act == "learn":
        await _learn_everything(site, table)
        if not isinstance(await site.on_loop(lambda: site.play.awaited), Cubes):
            return
    for _ in range(60):
        if not table.busy:
            break
        await asyncio.sleep(0.1)
    else:
        raise TablesideError(site.appliance.faults.get("camera", "Wait until the table is still."))
    wanted = Wanted(body.kind, 1, []) if body.kind else await site.on_loop(lambda: Wanted.at(site))
    colours = cast(list[Colour], wanted.colours or ["red", "green", "blue"])
    site.simulated_cards += body.act == "new card"
    acts: dict[str, Callable[[], object]] = {
        "throw": lambda: table.throw(
            wanted.kind,
            wanted.count,
            wanted.colours if len(wanted.colours) == wanted.count else None,
            pick_up=not wanted.begun,
        ),
        "flick": table.flick,
        "cube on green": partial(table.flick, ["green"]),
        "scatter": lambda: table.scatter(sample(colours, len(colours))),
        "hand": table.pass_hand,
        "bump": table.bump,
        "dark": lambda: table.lights(False),
        "light": lambda: table.lights(True),
        "clear": table.clear,
        "board": table.lay_board,
        "learn": table.lay_board,
        "new card": lambda: table.lay_cards([made_up_card(site.simulated_cards)]),
        "same card": lambda: table.lay_cards([made_up_card(site.simulated_cards)]),
    }
    await asyncio.to_thread(acts[body.act])
    site.simulated_acts += 1
    site.feed.wake()


@router.get("/table.jpg")
async def picture(site: TheSite) -> Response:
    table = _table(site)
    moving = table.busy and site.appliance.camera.works
    response = as_picture(await asyncio.to_thread(lambda: jpeg(table.picture()[::2, ::2])))
    response.headers["x-moving"] = str(int(moving))
    return response
