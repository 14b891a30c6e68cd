"""Games that are packages of their own, found through an entry point."""

import logging
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from engine.game import AnyGame, Game

log = logging.getLogger(__name__)

GROUP = "tableside.games"


@dataclass(frozen=True)
class PlugIns:
    games: dict[str, AnyGame] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)
    """By id, why an installed game was left out."""


@cache
def find_plug_ins(taken: frozenset[str]) -> PlugIns:
    """Imports them all, once. Whatever is wrong with one, the other games stay playable."""
    offers: dict[str, list[EntryPoint]] = defaultdict(list)
    found = PlugIns()
    try:
        for point in entry_points(group=GROUP):
            offers[point.name].append(point)
    except (TypeError, ValueError, OSError) as error:
        found.problems[GROUP] = f"Added games are left out: a package's entry points cannot be read ({error})"
    for game_id, points in sorted(offers.items()):
        packages = " and ".join(sorted(point.dist.name if point.dist else point.module for point in points))
        try:
            # Neither of two rivals is used, as a saved game could be opened with the wrong one's rules.
            if game_id in taken or len(points) > 1:
                raise ValueError("another game has that id")
            found.games[game_id] = _loaded(points[0])
        except (Exception, SystemExit) as error:
            found.problems[game_id] = f"The game {game_id!r} from {packages} is left out: {error!r}"
            log.debug("Cannot load %s", game_id, exc_info=True)
    for problem in found.problems.values():
        log.warning("%s", problem)
    return found


def _loaded(point: EntryPoint) -> AnyGame:
    game = point.load()
    if not isinstance(game, Game):
        raise TypeError(f"{point.value} is not a Game")
    if game.id != point.name:
        raise ValueError(f"its id is {game.id!r}, but must be its entry point's name")
    # The lists of all games use these, so one game's slip would spoil them for the rest.
    if not isinstance(game.title, str):
        raise TypeError("its title is not text")
    if missing := {die.deck for die in game.symbol_dice if die.deck} - {deck.name for deck in game.decks}:
        raise ValueError(f"a die names the deck {min(missing)!r}, which it lacks")
    return game
