"""Teaching a die: name the face of each die that the camera last saw."""

import asyncio
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from fastapi import APIRouter, HTTPException, Request, Response

from device.camera.symbol_dice import what_face_shows
from device.camera.watcher import STANDARD_KINDS
from device.errors import TablesideError
from device.page.approving import approve
from device.page.camera import as_picture, jpeg
from device.page.site import Body, TheSite
from device.store import Store
from engine.dice import Die, numbered
from engine.games import installed_titles, load_game

router = APIRouter(prefix="/page/dice")

PICTURES_SHOWN = 12


class Naming(Body):
    kind: str
    face: str
    picture: str


class Forgetting(Body):
    kind: str
    example: str | None = None


@router.get("")
async def dice(site: TheSite) -> dict[str, Any]:
    def describe(store: Store) -> dict[str, Any]:
        from vision.teaching import EXAMPLES_WANTED

        def entry(die: Die, about: str, notes: dict[str, str | None]) -> dict[str, Any]:
            taught = site.appliance.watcher.taught.kind(die.kind)
            examples = taught.faces if taught else {}
            faces = [
                {
                    "name": face,
                    "note": notes.get(face),
                    "examples": [one.id for one in examples.get(face, ())[-PICTURES_SHOWN:]],
                }
                for face in map(str, die.distinct_faces)
            ]
            return {"kind": die.kind, "about": about, "faces": faces, "standard": die.kind in STANDARD_KINDS}

        offered = []
        for game in map(load_game, installed_titles()):
            for die in game.symbol_dice:
                if not die.deck:
                    offered.append(entry(die, game.title, {}))
                    continue
                deck, cards = game.deck(die.deck), store.library(game.id).cards(die.deck)
                notes = {face: what_face_shows(deck, face, card) for face, card in cards.items()}
                offered.append(entry(die, game.title, notes) | {"game": game.id, "deck": deck.name})
        offered += [
            entry(numbered(int(kind[1:])), "an ornate one", {}) for kind in STANDARD_KINDS if kind != "d4"
        ]
        listed = {one["kind"] for one in offered}
        offered += [
            entry(Die(kind=kind.name, faces=tuple(kind.faces)), "your own", {}) | {"own": True}
            for kind in site.appliance.watcher.taught.kinds()
            if kind.name not in listed
        ]
        return {
            "dice": offered,
            "wanted": EXAMPLES_WANTED,
            "corrections": len(site.appliance.watcher.evidence),
        }

    return await site.reading(describe)


@router.get("/seen.jpg")
async def seen_die(picture: str, site: TheSite) -> Response:
    if (die := site.appliance.watcher.picture_of(picture)) is None:
        raise HTTPException(404, "That picture is no longer kept.")
    left, top, right, bottom = die.box
    return as_picture(jpeg(die.picture, [(left, top), (right, top), (right, bottom), (left, bottom)]))


@router.get("/example.jpg")
async def example(kind: str, id: str, site: TheSite) -> Response:
    taught = await asyncio.to_thread(lambda: site.appliance.watcher.taught.kind(kind))
    for examples in taught.faces.values() if taught else ():
        if found := next((one for one in examples if one.id == id), None):
            return as_picture(jpeg(found.picture))
    raise HTTPException(404, "There is no such picture.")


@router.get("/corrections.zip")
async def corrections(site: TheSite) -> Response:
    def packed() -> bytes:
        with ZipFile(archive := BytesIO(), "w") as folder:
            for name, content in site.appliance.watcher.evidence.files():
                folder.writestr(f"tableside-corrections/{name}", content)
        return archive.getvalue()

    headers = {"content-disposition": 'attachment; filename="tableside-corrections.zip"'}
    return Response(await asyncio.to_thread(packed), media_type="application/zip", headers=headers)


@router.post("/teach", status_code=204)
async def teach(body: Naming, site: TheSite) -> None:
    watcher = site.appliance.watcher
    if (die := watcher.picture_of(body.picture)) is None:
        raise TablesideError("That picture is no longer kept. Throw the die again.")
    # Naming the same picture again replaces the earlier name.
    await site.on_loop(
        lambda: watcher.taught.add(body.kind, body.face, die.picture, die.box, body.picture, die.lean)
    )


@router.post("/forget", status_code=204)
async def forget(body: Forgetting, request: Request, site: TheSite) -> None:
    if not body.example:
        await approve(site, request, f"Forget the {body.kind} die?", "Forget it")
    watcher = site.appliance.watcher
    await site.on_loop(
        lambda: watcher.taught.remove(body.example) if body.example else watcher.taught.forget(body.kind)
    )
