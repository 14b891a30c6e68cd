"""A bot at the daemon's door. Each move follows from the seed and the store's revision, so runs repeat."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from config import Settings
from device.diagnostics.selfplay.bot import random_answer
from device.loop.daemon import Daemon
from device.play import Play
from device.store.home import Home
from engine.errors import RefusalError
from engine.game import MAP_SWITCH
from engine.games import TITLES, load_game
from engine.rules_hash import rules_hash

MEDDLING = 0.1
EVERYTHING_SAVED = (
    "SELECT id, game, continues, revision, length, headline, ending FROM matches ORDER BY 1",
    "SELECT * FROM entries ORDER BY 1, 2",
    "SELECT * FROM cards ORDER BY 1, 2, 3",
    "SELECT * FROM switches ORDER BY 1, 2",
    "SELECT * FROM events ORDER BY 1",
)


def load_the_games() -> None:
    for game in TITLES:
        rules_hash(load_game(game))
        load_game(game).state_type().model_dump_json()


def switched_on(home: Home) -> Daemon:
    daemon = Daemon(home, Settings(setup_done=True))
    daemon.begin()
    return daemon


def revision(daemon: Daemon) -> int:
    return int(daemon.appliance.store.database.scalar("SELECT value FROM counters WHERE name = 'revision'"))


def fingerprint(daemon: Daemon) -> str:
    """Of every row in the store, and of the state and the prompt that the players face."""
    play, database = daemon.appliance.play, daemon.appliance.store.database
    open_game = (play.prompt.key, play.open_match.state.model_dump_json()) if play.prompt else None
    rows = [database.run(query) for query in EVERYTHING_SAVED]
    return hashlib.sha256(repr((open_game, rows)).encode()).hexdigest()


def start(play: Play, game: str, *, use_map: bool) -> None:
    with play.store.database.transaction():
        play.store.library(game).set_switches([MAP_SWITCH] if use_map else [])
        play.start(game)


def next_move(play: Play, rng: Random, games: Sequence[str] = tuple(TITLES), leaving: float = 0) -> None:
    """`leaving` is the chance of starting another game before this one has ended."""
    prompt = play.prompt
    if prompt is None or rng.random() < leaving:
        start(play, rng.choice(games), use_map=rng.random() < 0.5)
        return
    if rng.random() < MEDDLING:
        with suppress(RefusalError):
            rng.choice((_undo, _adjust, _correct))(play, rng)
            return
    if prompt.type == "text":
        # A restart need not keep the order of the suggestions.
        prompt = prompt.model_copy(update={"suggestions": tuple(sorted(prompt.suggestions))})
    play.answer(play.prompt_id, random_answer(prompt, rng), "buttons")


def play_on(daemon: Daemon, seed: str, games: Sequence[str] = tuple(TITLES), leaving: float = 0) -> None:
    rng = Random(f"{seed}/{revision(daemon)}")
    carry_out(daemon, lambda: next_move(daemon.appliance.play, rng, games, leaving))


def carry_out(daemon: Daemon, work: Callable[[], object]) -> None:
    done = daemon.call(work)
    while daemon.turn() and not done.done():
        pass
    done.result(0)


def on_anything_shown(daemon: Daemon, tell: Callable[[], None]) -> None:
    """A sound, the OLED's pixels, or a word to the page and the serial line."""
    daemon.on_cue.append(lambda cue: tell())
    daemon.on_image.append(lambda image: tell())
    daemon.on_change.append(lambda happened: tell())


def _undo(play: Play, rng: Random) -> None:
    play.undo()


def _adjust(play: Play, rng: Random) -> None:
    match = play.open_match
    if not (dials := match.game.dials(match.state)):
        raise RefusalError("Nothing to adjust")
    play.adjust(rng.choice(dials).id, rng.choice((-1, 1)))


def _correct(play: Play, rng: Random) -> None:
    match = play.open_match
    for position in reversed(range(max(1, len(match.journal) - 8), len(match.journal))):
        if asked := match.journal[position].asked:
            play.correct(match.plan_correction(position, random_answer(asked, rng), "buttons"))
            return
    raise RefusalError("Nothing to correct")
