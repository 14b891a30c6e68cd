"""A step, argument or stored field that a release had changes only with a migration."""

import inspect
import json
import re
from dataclasses import replace

import pytest
from pydantic import ValidationError

from engine.game import Steps
from engine.games import load_game
from engine.state import GameState
from tests.engine.duel import GAME as DUEL
from tests.formats.released import each_released_game, migrations_file, recorded
from tests.formats.shape import breaks, shape_of


def answered_for(name, edits):
    """By an edit that names it, a part that holds it, or a pattern that matches it."""
    return any(
        f"{name}.".startswith(f"{about}.") or (about.strip("*.") == about and re.fullmatch(about, name))
        for edit in edits
        for about in edit.about
    )


def tasks_in(value):
    if isinstance(value, dict) and value.keys() == {"step", "args", "kwargs"}:
        yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from tasks_in(item)


@each_released_game
def test_every_change_of_shape_has_a_migration(version, game_id):
    game = load_game(game_id)
    edits = game.migrations.since(version)
    lacking = [
        f"{change}: use {cure}"
        for name, change, cure in breaks(recorded(version, game_id)["shape"], shape_of(game))
        if not answered_for(name, edits)
    ]
    if lacking:
        advice = f"Saved games would not open. Add an edit for each to {migrations_file(game_id)}:"
        pytest.fail("\n  ".join([advice, *lacking]), pytrace=False)


@each_released_game
def test_the_migrations_carry_every_stored_snapshot_to_the_shape_of_today(version, game_id):
    game, faults = load_game(game_id), set()
    positions = recorded(version, game_id)["positions"]
    for snapshot in {entry["snapshot"] for one in positions for entry in one["entries"]} - {None}:
        migrated = game.migrations.snapshot(snapshot, version)
        try:
            game.state_type.model_validate_json(migrated)
        except ValidationError as error:
            for fault in error.errors():
                path = ".".join("*" if isinstance(part, int) else part for part in fault["loc"])
                faults.add(f"{path}: {fault['msg']}")
        for task in tasks_in(json.loads(migrated)):
            try:
                inspect.signature(game.steps.by_name[task["step"]]).bind(
                    None, *task["args"], **task["kwargs"]
                )
            except (KeyError, TypeError) as error:
                faults.add(f"the step {task['step']}: {error!r}")
    if faults:
        advice = f"The edits in {migrations_file(game_id)} leave these wrong:"
        pytest.fail("\n  ".join([advice, *sorted(faults)[:40]]), pytrace=False)


@each_released_game
def test_the_positions_reached_every_step_of_their_release(version, game_id):
    released = recorded(version, game_id)
    assert released["steps_reached"] == sorted(released["shape"]["steps"])


def test_the_guard_sees_each_kind_of_change():
    class Changed(GameState):
        monster: int = 0
        wounds: int = 0
        luck: int
        mood: str = ""

    step = Steps()

    @step
    def fight(state, first, turn):
        pass

    changed = replace(DUEL, state_type=Changed, steps=step, decks=(), expiries={})
    found = {name for name, *_ in breaks(shape_of(DUEL), shape_of(changed))}
    assert found == {"meet", "fight", "monster", "skill", "luck", "monsters.health", "round"}
