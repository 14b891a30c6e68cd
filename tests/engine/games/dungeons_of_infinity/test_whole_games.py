from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from device.diagnostics.selfplay.bot import random_answer
from device.diagnostics.selfplay.games import play_game, play_games
from engine.games.dungeons_of_infinity import GAME
from engine.games.dungeons_of_infinity.view import headline
from engine.testing import Table


@pytest.mark.parametrize("use_map", [False, True])
def test_the_bot_finishes_its_games(use_map):
    report = play_games(GAME, 4, seed=1, use_map=use_map)
    assert (report.finished, report.errors) == (4, [])


@pytest.mark.parametrize("switches", [[], ["map", "inventory"]])
def test_a_match_restored_at_every_prompt_ends_as_one_played_straight(switches):
    straight, _ = play_game(GAME, Random(3), switches)
    restored, _ = play_game(GAME, Random(3), switches, restoring=True)
    assert restored.state == straight.state


@pytest.mark.parametrize("seed", range(12))
def test_the_practice_fight_never_asks_for_a_card(seed):
    match, _ = play_game(replace(GAME, first_task=GAME.practice), Random(seed), ["map", "inventory"])
    assert not any(getattr(entry.move, "card", None) for entry in match.journal.entries)
    assert not any(match.library.names(deck.name) for deck in GAME.decks)


@settings(max_examples=8)
@given(st.integers(0, 999), st.booleans())
def test_undo_walks_back_through_every_state(seed, use_map):
    rng, table, seen = Random(seed), Table(GAME, switches=["map"] * use_map), []
    while table.prompt and len(seen) < 120:
        seen.append((table.state.model_dump_json(), table.prompt.key))
        table.say(random_answer(table.prompt, rng))
    for expected in reversed(seen):
        table.match.undo()
        assert (table.state.model_dump_json(), table.prompt.key) == expected


def test_the_oled_can_show_every_prompt_and_outcome():
    rng = Random(5)
    for switches in ([], ["map", "inventory"]):
        table = Table(GAME, switches=switches)
        while prompt := table.prompt:
            assert (prompt.title + prompt.text).isascii() and len(getattr(prompt, "target", "")) <= 10
            assert len(headline(table.state)) <= 21
            table.say(random_answer(prompt, rng))
        assert all(notice.text.isascii() and len(notice.verdict) <= 10 for notice in table.notices)
    assert all(len(switch.label) <= 18 for switch in GAME.switches)
