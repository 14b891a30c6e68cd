"""What each game gives the page to explain itself, and to tell players apart."""

import re
from random import Random

import pytest

from device.diagnostics.selfplay.bot import random_answer
from engine.games import TITLES, load_game
from engine.journal import MemoryJournal
from engine.library import MemoryLibrary
from engine.match import Match

ONE_LINE = 110


@pytest.mark.parametrize("game_id", TITLES)
def test_heroes_can_be_picked_get_their_turns_and_have_their_numbers_explained(game_id):
    game, rng = load_game(game_id), Random(2)
    tracking = [one.id for one in game.switches if one.label.startswith(("Track every", "Count cubes"))]
    turns, labels = set(), set()
    for _ in range(3):
        match = Match(game, MemoryJournal(), MemoryLibrary(), switches=tracking)
        for _ in range(80):
            if match.prompt is None:
                break
            match.answer(match.prompt_id, random_answer(match.prompt, rng), "buttons")
            view = game.view(match.state)
            pieces = [one for panel in view.panels for row in panel.rows for one in row if one and one.player]
            players = [one.player for one in pieces]
            assert len(set(players)) == len(players) and view.turn in ["", *players]
            turns.add(view.turn)
            labels |= {stat.label for one in pieces for stat in one.stats}
    assert len(turns - {""}) > 1
    term = re.compile(rf"\b({'|'.join(game.glossary)})s?\b", re.IGNORECASE)
    assert [label for label in labels if not term.search(label)] == []
    assert max(map(len, game.glossary.values())) <= ONE_LINE
