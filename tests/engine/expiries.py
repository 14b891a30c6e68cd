"""Holds a game's timed changes to what they say, over seeded play by the bot."""

import re
from dataclasses import dataclass
from random import Random

from device.diagnostics.selfplay.bot import random_answer
from engine.journal import MemoryJournal
from engine.library import MemoryLibrary
from engine.match import Match

MOST_PROMPTS = 600


@dataclass(frozen=True)
class Move:
    """One answer, with all that followed before the next question."""

    before: object
    after: object
    prompt: object
    steps: list[str]
    """The steps that began."""


def _kind(dial):
    """The same for one number of any figure."""
    return re.split(r"[/.]", dial.id)[-1], dial.label


def check_expiries(game, is_over, *, seeds, switches=(), kind=_kind):
    """`is_over(modifier, move)` is True if the move must end it, False if it must not, and None if either.

    Every kind of timed dial is changed for every length of time, and each such pair must be seen to run out.
    """
    offered, ran_out = set(), set()
    for seed in seeds:
        rng, steps = Random(seed), []
        match = Match(game, MemoryJournal(), MemoryLibrary(), switches=switches, on_step=steps.append)
        watched = {}
        for _ in range(MOST_PROMPTS):
            if match.prompt is None:
                break
            dials = {dial.id: dial for dial in game.dials(match.state) if dial.timed}
            for dial in dials.values():
                for until in game.expiries:
                    offered.add((kind(dial), until))
                    if (kind(dial), until) not in ran_out and (dial.id, until) not in watched:
                        # By nothing, so that play goes as it would have.
                        dial.turn(match.state, 0, until)
                        watched[dial.id, until] = kind(dial), match.state.modifiers[-1]
            before, prompt = match.state.model_copy(deep=True), match.prompt
            steps.clear()
            match.answer(match.prompt_id, random_answer(prompt, rng), "device")
            move = Move(before, match.state, prompt, list(steps))
            in_play = {dial.id for dial in game.dials(match.state)} if match.prompt else set()
            for key, (its_kind, modifier) in list(watched.items()):
                gone = not any(one is modifier for one in match.state.modifiers)
                due = is_over(modifier, move) if modifier.dial in in_play else None
                assert due is None or gone == due, (
                    f"{modifier} {'ended early' if gone else 'did not end'} at {prompt.key}, seed {seed}"
                )
                if gone:
                    del watched[key]
                if gone and modifier.dial in in_play:
                    ran_out.add((its_kind, modifier.until))
    assert offered, "the game has no timed dial"
    assert offered == ran_out, f"never seen to run out: {sorted(offered - ran_out)}"
