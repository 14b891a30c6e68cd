"""A game's story, played on a new device and then again with its cards remembered."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from benchmarks.playtest.card_player import CardPlayer
from benchmarks.playtest.player import Player
from benchmarks.playtest.record import Record
from benchmarks.playtest.rig import new_rig

SPELT, _, REMEMBERED = RUNS = ("spelt", "default-names", "remembered")
LAID, LAID_AGAIN = CARD_RUNS = ("cards-laid", "cards-laid-again")
BASELINE = Path(__file__).with_name("baseline.json")


@contextmanager
def new_player(game: str, *, spells: bool, lays: bool = False) -> Iterator[Player]:
    """At the home menu of a device with an empty library."""
    cards = import_module(f"benchmarks.playtest.stories.{game.replace('-', '_')}").CARDS
    with new_rig() as rig:
        player = CardPlayer(rig, cards) if lays else Player(rig, cards, spells=spells)
        try:
            yield player
        except Exception as error:
            error.add_note("\n".join(["The last steps:", *(one.what for one in player.record.steps[-15:])]))
            raise


def interpreter_for(game: str, player: Player) -> Any:
    return import_module(f"benchmarks.playtest.interpreters.{game.replace('-', '_')}").Interpreter(player)


def play_evenings(
    game: str, *, spells: bool, times: int, lays: bool = False, switches: Sequence[str] = ()
) -> list[Record]:
    """One after another, on one device."""
    records = []
    with new_player(game, spells=spells, lays=lays) as player:
        player.rig.play.store.library(game).set_switches(switches)
        for _ in range(times):
            player.sit_down()
            interpreter_for(game, player).play()
            records.append(player.get_up())
    return records


def measure(game: str, *, lays: bool = False, switches: Sequence[str] = ()) -> dict[str, Record]:
    play = partial(play_evenings, game, switches=switches)
    spelt, remembered = play(spells=True, times=2)
    (default_names,) = play(spells=False, times=1)
    laid = play(spells=True, times=2, lays=True) if lays else []
    return dict(zip((*RUNS, *CARD_RUNS), (spelt, default_names, remembered, *laid), strict=False))


def baseline(game: str) -> dict[str, dict[str, int]]:
    """Each run's totals on the first release, which could not read cards."""
    totals: dict[str, dict[str, int]] = json.loads(BASELINE.read_text())[game]
    return totals | {LAID: totals[SPELT], LAID_AGAIN: totals[REMEMBERED]}
