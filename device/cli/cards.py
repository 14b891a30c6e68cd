"""`tableside cards`."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from device.cli import card_pictures
from device.errors import TablesideError
from device.store.home import Home

app = typer.Typer(help="Import, export and show a game's cards.", no_args_is_help=True)
app.command()(card_pictures.show)
app.command()(card_pictures.read)


@app.command("import")
def import_file(
    game: str,
    file: Path,
    deck: Annotated[str | None, typer.Option(help="Needed if the columns fit several.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would change.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="At a terminal, do not ask first.")] = False,
) -> None:
    """Add the cards of an Excel, CSV or TOML file to the library, after showing what changes."""
    from device.content import MAX_BYTES, ContentError, describe_import, import_cards, read_cards
    from device.play import Play
    from device.store import Store
    from engine.games import load_game

    rules = load_game(game)
    notes: list[str] = []
    try:
        with file.open("rb") as opened:
            cards = read_cards(rules, opened.read(MAX_BYTES + 1), file.name, deck, notes)
    except OSError as error:
        raise TablesideError(f"Cannot read {file}: {error.strerror}.") from error
    except ContentError as error:
        raise TablesideError(f"{file.name}: {error}. Nothing was imported.") from error
    with closing(Store(Home.find().store, set_aside_if_unusable=False)) as store:
        changes = "\n".join([*describe_import(rules, store.library(rules.id), cards), *notes])
        print(changes, file=sys.stdout if dry_run else sys.stderr)
        if dry_run:
            return
        if sys.stdin.isatty() and sys.stdout.isatty() and not yes:
            typer.confirm("Import them?", default=True, abort=True, err=True)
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
