"""Cards from the phone's camera or a scan, and their pictures."""

import asyncio
import secrets
from collections import OrderedDict
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response

from device import content
from device.camera.card_names import names_to_offer
from device.card_numbers import places_in_use, values_to_offer
from device.errors import TablesideError
from device.page.camera import as_picture
from device.page.routes.cards import Card, FilledCard
from device.page.site import TheSite
from device.store import Store
from engine.games import load_game
from vision.card_looks import Look

router = APIRouter(prefix="/page/cards")

MOST_BYTES = 4_000_000
MOST_PIXELS = 2_000_000
"""The page scales a photo down to this, since the device has no memory to spare for a larger one."""
MOST_WAITING = 60
UPLOAD_LIMITS = {"/page/cards/photo": MOST_BYTES}


class Keeping(FilledCard):
    found: str


def _wait(waiting: OrderedDict[str, Look], look: Look) -> str:
    waiting[token := secrets.token_hex(8)] = look
    while len(waiting) > MOST_WAITING:
        waiting.popitem(last=False)
    return token


@router.post("/photo")
async def read_photo(request: Request, site: TheSite, game: str, deck: str) -> dict[str, Any]:
    """What is in the picture. Nothing is kept until the owner has checked it."""
    rules = await asyncio.to_thread(load_game, game)
    chosen, data = content.find_deck(rules, deck), await request.body()

    def read(store: Store) -> list[tuple[Look, dict[str, Any]]]:
        from device.content.pictures import PictureReader
        from vision.pictures import decode_small

        library = store.library(game)
        known, found = [*library.names(chosen.name), *chosen.shipped_names], []
        picture = decode_small(data, MOST_PIXELS)
        for card in PictureReader(library.looks).read(
            picture, places_in_use(library, chosen), surely_one=True
        ):
            guesses, stored = (
                [card.guess.name] if card.guess else [],
                library.looks.get(card.guess.id) if card.guess else None,
            )
            names = (
                guesses
                if card.sure
                else names_to_offer(card.look, stored, guesses, known, library.looks.of_deck(chosen.name))
            )
            name = next(iter(names), "")
            described = {
                "name": name,
                "known_in": card.guess.deck if card.guess and card.sure else None,
                "fields": values_to_offer(library, chosen, name, card.look.numerals or ()),
            }
            found.append((card.look, described))
        return found

    async with site.reading_a_photo:
        cards = await site.reading(read)
    return {"cards": [described | {"found": _wait(site.found_cards, look)} for look, described in cards]}


@router.get("/found.jpg")
async def found_picture(site: TheSite, found: str) -> Response:
    if found not in site.found_cards:
        raise HTTPException(404, "There is no such picture.")
    return as_picture(site.found_cards[found].jpeg)


@router.post("/keep", status_code=204)
async def keep(body: Keeping, site: TheSite) -> None:
    from device.content.pictures import add_look

    rules = await asyncio.to_thread(load_game, body.game)
    if (look := site.found_cards.get(body.found)) is None:
        raise TablesideError("That picture is no longer waiting. Add it again.")

    def save() -> None:
        content.save_card(site.play, rules, body.deck, body.name, body.fields)
        add_look(site.play, rules, body.deck, body.name, look)

    await site.on_loop(save)
    site.found_cards.pop(body.found, None)


@router.get("/look.jpg")
async def look_picture(site: TheSite, game: str, look: int) -> Response:
    if (
        not 0 < look < 2**63
        or (jpeg := await site.reading(lambda store: store.library(game).looks.jpeg(look))) is None
    ):
        raise HTTPException(404, "There is no such picture.")
    return as_picture(jpeg)


@router.post("/forget-looks", status_code=204)
async def forget_looks(body: Card, site: TheSite) -> None:
    await site.on_loop(lambda: site.play.store.library(body.game).looks.forget(body.deck, body.name))
