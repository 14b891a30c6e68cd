"""What whole evenings cost at the table. The counts do not depend on the machine."""

from functools import cache

import pytest

from benchmarks.playtest import moments
from benchmarks.playtest.evening import REMEMBERED, baseline, play_evenings
from engine.games import TITLES

DUNGEONS, TEMPLE, AXIANQUEST, INFINITIES = TITLES


@cache
def evenings(game):
    """The first, with names spelt, and the next. Each raises if the game parts from its story."""
    return play_evenings(game, spells=True, times=2)


@pytest.mark.parametrize("game", TITLES)
def test_every_throw_of_the_story_is_made(game):
    assert {one.totals()["throws"] for one in evenings(game)} == {baseline(game)[REMEMBERED]["throws"]}


@pytest.mark.parametrize("game", [DUNGEONS, TEMPLE])
def test_losing_2_health_takes_4_presses(game):
    assert moments.lose_health(game) <= 4
