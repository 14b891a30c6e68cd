"""The `tableside` command. Each command imports its heavy modules when it runs, so start-up stays quick."""

import os
import sys
from io import TextIOWrapper

import typer

from device.cli import board, cards, mount
from device.cli.backup import backup, finish_any_restore, restore
from device.cli.bench import bench
from device.cli.corrections import corrections
from device.cli.doctor import doctor
from device.cli.play import play
from device.cli.read import read
from device.cli.run import run
from device.cli.selfplay import selfplay
from device.cli.teach import teach
from device.cli.watch import watch
from device.errors import TablesideError
from engine.errors import RefusalError

app = typer.Typer(
    help="Reads dice and adjudicates board games at the table.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.callback()(finish_any_restore)
app.command()(run)
app.command()(play)
app.command()(watch)
app.command()(teach)
app.command()(bench)
app.command()(read)
app.command()(selfplay)
app.add_typer(board.app, name="board")
app.add_typer(cards.app, name="cards")
app.add_typer(mount.app, name="mount")
app.command()(backup)
app.command()(restore)
app.command()(corrections)
app.command()(doctor)


def main() -> None:
    # Idle BLAS threads spin, which doubles the cost of a throw. It is read when numpy is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, TextIOWrapper):
        # A file's name need not be UTF-8, and is printed as it is.
        sys.stdout.reconfigure(errors="surrogateescape")
    try:
        app(prog_name="tableside")
    except (TablesideError, RefusalError) as error:
        sys.exit(f"tableside: {error}")
