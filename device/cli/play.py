"""`tableside play`."""

import sys
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from device.store.home import Home

if TYPE_CHECKING:
    from device.play import Play

MAX_LINE = 4096


def play(
    game: str,
    new: Annotated[bool, typer.Option("--new", help="Start afresh. An unfinished game stays saved.")] = False,
    practice: Annotated[bool, typer.Option("--practice", help="Play the game's practice fight.")] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Speak the serial protocol on stdin and stdout.")
    ] = False,
) -> None:
    """Play a game in the terminal. It goes on from where it was left."""
    from device.play import Play
    from device.serial.terminal import HELP, play_in_terminal, print_notices
    from device.store import Store
    from device.store.backup import finish_restoring
    from engine.games import load_game

    load_game(game)
    home = Home.find()
    with home.claimed():
        finish_restoring(home)
        if as_json:
            _speak_json(home, game, new, practice)
            return
        with closing(Store(home.store)) as store:
            print(store.set_aside_message or "", HELP, sep="\n")
            table = Play(store)
            table.listeners.append(print_notices)
            _open(table, game, new, practice)
            play_in_terminal(table)


def _open(table: "Play", game: str, new: bool, practice: bool) -> None:
    unfinished = [
        one for one in table.store.matches.saved() if one.game == game and not (one.ending or one.practice)
    ]
    if unfinished and not (new or practice):
        table.open(unfinished[0].id)
    else:
        table.start(game, practice=practice)


def _speak_json(home: Home, game: str, new: bool, practice: bool) -> None:
    from config import Settings
    from device.loop.daemon import Daemon
    from device.serial.link import SerialLink

    with closing(Daemon(home, Settings(setup_done=True))) as daemon:
        if message := daemon.appliance.store.set_aside_message:
            print(message, file=sys.stderr)
        link = SerialLink(daemon, lambda line: print(line, flush=True))
        _open(daemon.appliance.play, game, new, practice)
        link.greet()
        daemon.begin(resume=False)
        while line := sys.stdin.buffer.readline(MAX_LINE + 1):
            if len(line) > MAX_LINE:
                link.refused(f"A line has at most {MAX_LINE} bytes")
                while line and not line.endswith(b"\n"):
                    line = sys.stdin.buffer.readline(MAX_LINE)
            else:
                link.received(line.decode(errors="replace"))
            while daemon.turn():
                pass
