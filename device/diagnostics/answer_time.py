"""How long an answer takes to reach the screen, for `tableside bench`."""

import statistics
import time
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from config import Settings
from device.diagnostics.selfplay.bot import random_answer
from device.loop.daemon import Daemon
from device.store.home import Home
from engine.games import TITLES

ANSWERS_A_GAME = 60


def answer_ms() -> float:
    """The median over all the games, from an answer's arrival through the rules and the save to the pixels.

    It counts the processor's time, so the wait for the disk's sync comes on top.
    """
    rng = Random(0)
    times = []
    with (
        TemporaryDirectory() as folder,
        closing(Daemon(Home(Path(folder)), Settings(setup_done=True))) as daemon,
    ):
        daemon.begin()
        for game in TITLES:
            daemon.from_elsewhere(lambda: daemon.appliance.play.start(game))  # noqa: B023
            times += [
                timed_answer(daemon, rng) for _ in range(ANSWERS_A_GAME) if daemon.appliance.play.prompt
            ]
    return statistics.median(times)


def timed_answer(daemon: Daemon, rng: Random) -> float:
    play = daemon.appliance.play
    assert play.prompt
    value = random_answer(play.prompt, rng)
    started = time.thread_time()
    answered = daemon.call(lambda: play.answer(play.prompt_id, value, "buttons"))
    daemon.turn()
    answered.result(0)
    return (time.thread_time() - started) * 1000
