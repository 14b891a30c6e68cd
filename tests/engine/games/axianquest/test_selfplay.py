from random import Random

import pytest

from device.diagnostics.selfplay.games import play_game, play_games
from engine.games.axianquest import GAME


@pytest.mark.parametrize(("use_map", "games"), [(False, 12), (True, 4)])
def test_bot_games_finish(use_map, games):
    report = play_games(GAME, games, seed=1, use_map=use_map)
    assert (report.errors, report.finished) == ([], games)


@pytest.mark.parametrize("switches", [(), ("tracking",), ("map",)])
def test_restoring_at_every_prompt_ends_as_straight_play_does(switches):
    straight, _ = play_game(GAME, Random(4), switches)
    restored, _ = play_game(GAME, Random(4), switches, restoring=True)
    assert restored.state.model_dump() == straight.state.model_dump()
