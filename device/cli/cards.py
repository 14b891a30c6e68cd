"""`tableside cards`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from device.errors import TablesideError
from device.store.home import Home

app = typer.Typer(help="Import and export a game's cards.", no_args_is_help=True)


@app.command("import")
def import_file(
    game: str,
    file: Path,
    deck: Annotated[str | None, typer.Option(help="Needed if the columns fit several.")] = None,
) -> None:
    """Add the cards of a CSV or TOML file to the library."""
    from device.content import MAX_BYTES, ContentError, import_cards, read_cards
    from device.play import Play
    from device.store import Store
    from engine.games import load_game

    rules = load_game(game)
    try:
        with file.open("rb") as opened:
            cards = read_cards(rules, opened.read(MAX_BYTES + 1), file.name, deck)
    except OSError as error:
        raise TablesideError(f"Cannot read {file}: {error.strerror}.") from error
    except ContentError as error:
        raise TablesideError(f"{file.name}: {error}. Nothing was imported.") from error
    with closing(Store(Home.find().store, set_aside_if_unusable=False)) as store:
        print(
            f"Imported {import_cards(Play(store), rules, cards)} cards into {', '.join(cards) or 'no deck'}."
        )


@app.command()
def export(
    game: str, deck: Annotated[str | None, typer.Option(help="Print this deck as CSV.")] = None
) -> None:
    """Print all of a game's cards as TOML, or one deck as CSV."""
    from device.content import export_csv, export_toml, find_deck
    from device.store import Store
    from engine.games import load_game

    rules = load_game(game)
    with closing(Store(Home.find().store, set_aside_if_unusable=False)) as store:
        library = store.library(game)
        print(export_csv(find_deck(rules, deck), library) if deck else export_toml(rules, library), end="")
