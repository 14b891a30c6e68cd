"""The games that can be played: one folder each for ours, and any that are installed as plug-ins."""

from importlib import import_module

from engine.errors import RefusalError
from engine.game import JUST_DICE, AnyGame
from engine.just_dice import loose_rolls
from engine.plug_ins import PlugIns, find_plug_ins

TITLES = {
    "dungeons-of-infinity": "Dungeons of Infinity",
    "temple-of-horrors": "Temple of Horrors",
    "axianquest": "AxianQuest",
    "infinities": "Infinities",
}
"""Our own games. Each folder offers `GAME`, and is imported only when it is played."""


def plug_ins() -> PlugIns:
    return find_plug_ins(frozenset(TITLES))


def installed_titles() -> dict[str, str]:
    """The id and title of every game that can be played, ours first."""
    return TITLES | {game.id: game.title for game in plug_ins().games.values()}


def title_of(game_id: str) -> str:
    """For a saved game, whose plug-in may be gone."""
    return installed_titles().get(game_id.removesuffix(JUST_DICE), game_id)


def load_game(game_id: str) -> AnyGame:
    if game_id.endswith(JUST_DICE):
        game = load_game(game_id.removesuffix(JUST_DICE))
        if not game.just_dice:
            raise RefusalError(f"{game.title} has no rolls to judge by themselves")
        return loose_rolls(game)
    if game_id in TITLES:
        ours: AnyGame = import_module(f"{__name__}.{game_id.replace('-', '_')}").GAME
        return ours
    if game_id in plug_ins().games:
        return plug_ins().games[game_id]
    raise RefusalError(
        plug_ins().problems.get(game_id)
        or f"There is no game called {game_id!r}. The games are: {', '.join(installed_titles())}"
    )
