from random import Random

import pytest

from device.diagnostics.selfplay.bot import random_answer
from device.diagnostics.selfplay.games import play_game, play_games
from device.panel.canvas import abbreviated
from engine.games.temple_of_horrors import GAME
from engine.testing import Table


@pytest.mark.parametrize("use_map", [False, True])
def test_bot_games_finish(use_map):
    report = play_games(GAME, 4, seed=1, use_map=use_map)
    assert (report.errors, report.finished) == ([], 4)


@pytest.mark.parametrize("switches", [[], ["map", "inventory"]])
def test_a_game_restored_at_every_prompt_ends_the_same(switches):
    straight, restored = (play_game(GAME, Random(3), switches, restoring=flag)[0] for flag in (False, True))
    assert straight.state.model_dump() == restored.state.model_dump()


@pytest.mark.parametrize("seed", range(4))
def test_cubes_are_conserved_and_undo_restores_every_state(seed):
    rng, table = Random(seed), Table(GAME, switches=["count-cubes", *["map"] * (seed % 2)])
    history = []
    while table.prompt and len(history) < 150:
        history.append(table.state.model_dump_json())
        table.say(random_answer(table.prompt, rng))
        for hero in table.state.heroes:
            for element in ("action", "mana"):
                gained = sum(
                    int(gain[0]) for gains in hero.tracks.values() for gain in gains if gain.endswith(element)
                )
                pool = hero.pools[element]
                assert pool.stock + pool.reserve + pool.on_map == 8 + gained
    for before in reversed(history):
        table.match.undo()
        assert table.state.model_dump_json() == before


def test_titles_and_labels_fit_the_oled():
    for seed in range(6):
        rng, table = Random(seed), Table(GAME, switches=["inventory", *["map"] * (seed % 2)])
        for _ in range(200):
            if not (prompt := table.prompt):
                break
            lines = [prompt.title, *(one.label for one in getattr(prompt, "options", ()))]
            assert all(len(abbreviated(line)) <= 21 and line.isascii() for line in lines), lines
            table.say(random_answer(prompt, rng))
        assert all(len(notice.verdict) <= 10 for notice in table.notices)
    assert all(len(switch.label) <= 18 for switch in GAME.switches)
