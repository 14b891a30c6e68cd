"""A whole game of each of the four from empty card data, by turns on the buttons and on a phone's API.

The self-play bot chooses the moves. Mistakes are undone and corrected, and the plug is pulled at a roll.
"""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import httpx
import pytest

from device.diagnostics.selfplay.bot import random_answer
from device.page.server import LOOPBACK, listen, serving
from engine.games import TITLES
from tests.fakes.waiting import PATIENCE_S

MOVES_IN_A_STINT = 12
LONGEST_SCROLL = 12
THROWN = ("roll", "cubes")


@contextmanager
def phone(rig):
    """Yields a POST that keeps the rig's loop turning while the server waits for it."""
    with (
        serving(rig.daemon, listen(LOOPBACK, 0), None),
        httpx.Client(
            base_url=f"http://{LOOPBACK}:{rig.appliance.page_port}", trust_env=False, timeout=PATIENCE_S
        ) as http,
        ThreadPoolExecutor(1) as thread,
    ):

        def post(path, **body):
            sent = thread.submit(http.post, path, json={"id": rig.play.prompt_id, **body})
            while not sent.done():
                rig.daemon.turn(0.002)
            sent.result().raise_for_status()

        yield post


def correct_the_last_roll(rig, rng):
    """Returns whether there was one to correct."""
    journal = rig.play.match.journal
    last = journal[len(journal) - 1]
    if not (rig.prompt and last.asked and last.asked.type in THROWN):
        return False
    faces = random_answer(last.asked, rng)
    position = len(journal) - 1
    rig.read_on()
    rig.press("back")
    rig.pick("Correct a roll")
    rig.press("ok")
    rig.enter(last.asked, faces)
    assert sorted(journal[position].move.value) == sorted(faces)
    return True


def play_until_the_plug_is_pulled(rig, post, rng, done):
    while prompt := rig.prompt:
        if prompt.type in THROWN and done["moves"] > MOVES_IN_A_STINT and not done["restarts"]:
            return
        value = random_answer(prompt, rng)
        long_list = len(getattr(prompt, "options", ())) > LONGEST_SCROLL
        way = "phone" if done["moves"] // MOVES_IN_A_STINT % 2 or long_list else "buttons"
        before = rig.state.model_dump()
        post("/api/answer", value=value) if way == "phone" else rig.answer(value)
        done.update(["moves", way])
        if done["moves"] % 17 == 0:
            post("/api/undo") if way == "phone" else rig.press("undo")
            assert (rig.state.model_dump(), rig.prompt.key) == (before, prompt.key)
            done["undos"] += 1
        elif done["corrections"] < 2:
            done["corrections"] += correct_the_last_roll(rig, rng)


@pytest.mark.parametrize("game", TITLES)
def test_a_new_owner_plays_to_the_end(make_rig, game):
    rig, rng, done = make_rig(camera=False), Random(0), Counter()
    rig.pick("New game", TITLES[game], "Start")
    while rig.prompt:
        with phone(rig) as post:
            play_until_the_plug_is_pulled(rig, post, rng, done)
        if rig.prompt:
            before = (rig.play.prompt_id, rig.prompt, rig.state.model_dump())
            rig.restart()
            assert (rig.play.prompt_id, rig.prompt, rig.state.model_dump()) == before
            done["restarts"] += 1
    rig.read_on()
    assert rig.screen.title == rig.state.ending.title
    assert all(done[part] for part in ("buttons", "phone", "undos", "corrections", "restarts")), done
