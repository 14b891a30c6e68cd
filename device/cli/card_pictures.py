"""`tableside cards show` and `tableside cards read`."""

import json
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from device.errors import TablesideError
from device.store.home import Home
from vision.errors import VisionError

if TYPE_CHECKING:
    from device.content.pictures import PicturedCard

Files = Annotated[list[str], typer.Argument(metavar="FILE...", help="Photos or scans.")]


def show(
    game: str,
    files: Files,
    deck: Annotated[str, typer.Option(help="The deck that the cards belong to.")],
    name: Annotated[str | None, typer.Option(help="The card's name, in place of the file's.")] = None,
) -> None:
    """Remember the look of the one card in each picture."""
    from device.content import find_deck
    from device.content.pictures import add_look
    from device.play import Play
    from device.store import Store
    from engine.games import load_game
    from vision.cards import look_of, the_card_in
    from vision.pictures import load_picture

    rules = load_game(game)
    chosen, refused = find_deck(rules, deck), 0
    with closing(Store(Home.find().store, set_aside_if_unusable=False)) as store:
        for file in files:
            try:
                picture = load_picture(Path(file))
                look = look_of(picture, the_card_in(picture))
                kept = add_look(
                    Play(store), rules, chosen.name, Path(file).stem if name is None else name, look
                )
                print(f"{file}: {kept}")
            except (VisionError, TablesideError) as error:
                refused += 1
                print(f"tableside: {error if file in str(error) else f'{file}: {error}'}", file=sys.stderr)
    if refused:
        raise TablesideError(f"{refused} of {len(files)} pictures were not remembered.")


def read(
    game: str,
    files: Files,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each picture.")] = False,
) -> None:
    """Find the cards in pictures: name those that were shown, and read the titles of the rest."""
    from device.content.pictures import PictureReader
    from device.store import Store
    from engine.games import load_game
    from vision.pictures import load_scaled

    rules = load_game(game)
    with closing(Store(Home.find().store, set_aside_if_unusable=False)) as store:
        reader = PictureReader(store.library(rules.id).looks)
        for file in files:
            try:
                picture, scale = load_scaled(Path(file))
                cards = reader.read(picture)
            except VisionError as error:
                raise TablesideError(str(error)) from error
            if as_json:
                print(json.dumps({"file": file, "cards": list(map(partial(_as_json, scale=scale), cards))}))
            else:
                print(f"{file}: {', '.join(map(_as_text, cards)) or 'no cards'}")


def _as_json(card: "PicturedCard", scale: int) -> dict[str, Any]:
    return {
        "name": card.guess and card.guess.name,
        "deck": card.guess and card.guess.deck,
        "sure": card.sure,
        "title": card.look.title,
        "box": [scale * edge for edge in card.box],
    }


def _as_text(card: "PicturedCard") -> str:
    if card.guess:
        return f"{card.guess.name}{'' if card.sure else '?'} ({card.guess.deck})"
    return f'a new card, "{card.look.title}"' if card.look.title else "a new card"
