"""What the routes share, and their two ways to the data: the loop, or a read-only store."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING, Annotated, TypeVar

from fastapi import Depends, Request
from pydantic import BaseModel, ConfigDict

from device.history import DiceTally
from device.loop.daemon import Daemon
from device.page.camera import Viewfinder
from device.page.feed import Feed
from device.page.guards import token_of
from device.store import Store
from vision.card_looks import Look

if TYPE_CHECKING:
    from device.simulator import SimulatedTable

T = TypeVar("T")


class Body(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)


class Site:
    """It belongs to the page's thread."""

    def __init__(self, daemon: Daemon, table: "SimulatedTable | None") -> None:
        self.daemon = daemon
        self.appliance = daemon.appliance
        self.play = daemon.appliance.play
        self.table = table
        self.feed = Feed(daemon)
        self.viewfinder = Viewfinder(daemon.appliance)
        self.dice_tally = DiceTally()
        self.simulated_acts = 0
        self.simulated_cards = 0
        self.found_cards: OrderedDict[str, Look] = OrderedDict()
        """Read from photos, and waiting for the owner to check them."""
        self.reading_a_photo = asyncio.Lock()

    async def on_loop(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self.daemon.call(work))

    async def at_prompt(self, prompt_id: int, work: Callable[[], T]) -> T:
        """Refuses if play has moved on since the client saw this prompt."""

        def run() -> T:
            self.play.expect(prompt_id)
            return work()

        return await self.on_loop(run)

    def restart_oled(self, *, at_home: bool) -> None:
        """For the loop. Dice thrown meanwhile were not meant for the game."""
        self.appliance.at_home = at_home
        self.appliance.reader.forget_early_throw()
        self.daemon.panel.clear()
        self.daemon.panel.restart()

    def refresh_oled(self) -> None:
        """For the loop, once the camera has learnt something that the open prompt can use."""
        if not self.appliance.in_menu:
            self.daemon.panel.restart()

    async def reading(self, read: Callable[[Store], T]) -> T:
        """For reads that could hold the loop up. They see the store as it stood at one moment."""

        def run() -> T:
            store = Store(self.appliance.home.store, read_only=True)
            with closing(store), store.database.transaction():
                return read(store)

        return await asyncio.to_thread(run)

    def admits(self, request: Request) -> bool:
        """For streams, which outlive the guards' check."""
        pairing = self.appliance.pairing
        return pairing is None or pairing.admits(token_of(request))


async def _site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site_of)]
