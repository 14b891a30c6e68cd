"""Games that a release saved at many points of play open, show the same numbers and log, undo and go on.

A difference that a mended rule explains is declared in `explained/GAME.toml`, as `'pattern' = "why"`.
"""

import os
import re
import tomllib
from pathlib import Path
from random import Random

import pytest

from device.diagnostics.selfplay.bot import random_answer
from device.diagnostics.selfplay.games import MAX_PROMPTS
from engine.games import load_game
from engine.journal import Adjust, Entry, MemoryJournal, Resume
from engine.library import MemoryLibrary
from engine.match import Match
from engine.state import Campaign
from tests.formats.released import each_released_game, migrations_file, recorded

MOVES_ON = 8
ONE_TO_THE_END_IN = 1 if os.environ.get("TABLESIDE_THOROUGH") else 40


def opened(game, position):
    entries = [Entry.model_validate(entry) for entry in position["entries"]]
    return Match(game, MemoryJournal(entries), MemoryLibrary(), release="new")


def changed_numbers(game, version, state, before):
    now = {dial.id: dial.value(state) for dial in game.dials(state)}
    for dial, value in before.items():
        renamed = game.migrations.move(Adjust(dial=dial, change=0), version).dial
        if now.get(renamed) != value:
            yield f"{dial} was {value} and is {now.get(renamed)}"


def differences(match, version, position, shown):
    """From what the release showed. Where a question is no longer asked, play has rightly moved on."""
    game, old = match.game, position["entries"][: shown["moves"]]
    kept = [entry for entry in match.journal.entries if not isinstance(entry.move, Resume)]
    assert kept == [Entry.model_validate(entry) for entry in old], "the log has changed"
    game.view(match.state)
    game.check(match.state)
    asked = match.prompt and match.prompt.key
    told = " ".join(notice.text for notice in match.carried_over if "rules were updated" in notice.text)
    step_start = max(at for at, entry in enumerate(old) if entry["snapshot"])
    for entry in old[step_start + 1 :]:
        thrown = entry["asked"] and entry["asked"]["type"] != "number"
        if thrown and (match.step_restarted or entry["summary"] in told):
            yield f"the throw at {entry['move']['key']} is lost; now asked: {asked}"
    key = shown["key"] and game.migrations.question(shown["key"], version)
    if key == asked:
        yield from (
            f"at {key}, {one}" for one in changed_numbers(game, version, match.state, shown["numbers"])
        )


def fail_unless_explained(game_id, found):
    file = Path(__file__).with_name("explained") / f"{game_id}.toml"
    explained = tomllib.loads(file.read_text()) if file.exists() else {}
    if left := [one for one in found if not any(re.search(pattern, one) for pattern in explained)]:
        advice = (
            f"{len(left)} differences from the release. Mend them in {migrations_file(game_id)} or, if a"
            f" rule was mended, add 'pattern' = \"why\" to tests/formats/explained/{file.name}:"
        )
        pytest.fail("\n  ".join([advice, *left[:40]]), pytrace=False)


def play_on(match, moves):
    rng = Random(0)
    for _ in range(moves):
        if match.prompt is None:
            return
        match.answer(match.prompt_id, random_answer(match.prompt, rng), "device")
        match.game.check(match.state)


@each_released_game
def test_a_migrated_snapshot_holds_the_same_numbers(version, game_id):
    game, found = load_game(game_id), []
    for position in recorded(version, game_id)["positions"]:
        snapshot = next(one["snapshot"] for one in reversed(position["entries"]) if one["snapshot"])
        state = game.state_type.model_validate_json(game.migrations.snapshot(snapshot, version))
        changed = changed_numbers(game, version, state, position["stored_numbers"])
        found += [f"position {position['name']}: stored {one}" for one in changed]
    fail_unless_explained(game_id, found)


@each_released_game
def test_each_position_opens_as_it_was_left_and_undoes_into_its_old_moves(version, game_id):
    game, found = load_game(game_id), []
    for position in recorded(version, game_id)["positions"]:
        match = opened(game, position)
        for undone, shown in enumerate(position["shown"]):
            if undone:
                match.undo()
            where = f"position {position['name']}, {undone} undone"
            found += [f"{where}: {one}" for one in differences(match, version, position, shown)]
    fail_unless_explained(game_id, found)


@each_released_game
def test_each_position_plays_on(version, game_id):
    """With TABLESIDE_THOROUGH set, every one is played to its ending."""
    game = load_game(game_id)
    for number, position in enumerate(recorded(version, game_id)["positions"]):
        match = opened(game, position)
        play_on(match, MOVES_ON)
        again = Match(game, match.journal, match.library, release="new")
        assert (again.state.model_dump(), again.carried_over) == (match.state.model_dump(), ())
        if number % ONE_TO_THE_END_IN == 0:
            play_on(match, MAX_PROMPTS)
            assert match.state.ending, position["name"]


@each_released_game
def test_each_campaign_goes_on(version, game_id):
    game, campaigns = load_game(game_id), recorded(version, game_id)["campaigns"]
    assert campaigns
    for campaign in campaigns:
        match = Match(game, MemoryJournal(), MemoryLibrary(), campaign=Campaign.model_validate(campaign))
        play_on(match, 80)
        assert match.state.campaign.version == game.migrations.version
