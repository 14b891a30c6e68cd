"""A game's story, played on a new device and then again with its cards remembered."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from benchmarks.playtest.player import Player
from benchmarks.playtest.record import Record
from benchmarks.playtest.rig import new_rig

SPELT, DEFAULT_NAMES, REMEMBERED = RUNS = ("spelt", "default-names", "remembered")
BASELINE = Path(__file__).with_name("baseline.json")


@contextmanager
def new_player(game: str, *, spells: bool) -> Iterator[Player]:
    """At the home menu of a device with an empty library."""
    cards = import_module(f"benchmarks.playtest.stories.{game.replace('-', '_')}").CARDS
    with new_rig() as rig:
        player = Player(rig, cards, spells=spells)
        try:
            yield player
        except Exception as error:
            error.add_note("\n".join(["The last steps:", *(one.what for one in player.record.steps[-15:])]))
            raise


def interpreter_for(game: str, player: Player) -> Any:
    return import_module(f"benchmarks.playtest.interpreters.{game.replace('-', '_')}").Interpreter(player)


def play_evenings(game: str, *, spells: bool, times: int) -> list[Record]:
    """One after another, on one device."""
    records = []
    with new_player(game, spells=spells) as player:
        for _ in range(times):
            player.sit_down()
            interpreter_for(game, player).play()
            records.append(player.get_up())
    return records


def measure(game: str) -> dict[str, Record]:
    spelt, remembered = play_evenings(game, spells=True, times=2)
    (default_names,) = play_evenings(game, spells=False, times=1)
    return {SPELT: spelt, DEFAULT_NAMES: default_names, REMEMBERED: remembered}


def baseline(game: str) -> dict[str, dict[str, int]]:
    """Each run's totals on the first release."""
    totals: dict[str, dict[str, int]] = json.loads(BASELINE.read_text())[game]
    return totals
