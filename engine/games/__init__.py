"""One folder a game. Each offers `GAME`, and is imported only when it is played."""

from importlib import import_module

from engine.errors import RefusalError
from engine.game import AnyGame

TITLES = {
    "dungeons-of-infinity": "Dungeons of Infinity",
    "temple-of-horrors": "Temple of Horrors",
    "axianquest": "AxianQuest",
    "infinities": "Infinities",
}


def load_game(game_id: str) -> AnyGame:
    if game_id not in TITLES:
        raise RefusalError(f"There is no game called {game_id!r}. The games are: {', '.join(TITLES)}")
    game: AnyGame = import_module(f"{__name__}.{game_id.replace('-', '_')}").GAME
    return game
