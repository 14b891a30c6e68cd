"""Plays whole games with the bot, which also undoes, adjusts, interrupts and corrects."""

import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

from device.diagnostics.selfplay.bot import random_answer
from engine.errors import RefusalError
from engine.game import MAP_SWITCH, AnyGame
from engine.journal import Answer, Entry, MemoryJournal
from engine.library import MemoryLibrary
from engine.match import Match
from engine.state import Campaign

MAX_PROMPTS = 20_000
MEDDLING = 0.04
SWITCHED_ON = 0.3
CAMPAIGN_CONTINUED = 0.7
RECENT_MOVES = 8


@dataclass
class Report:
    games: int = 0
    finished: int = 0
    prompts: int = 0
    errors: list[str] = field(default_factory=list)
    endings: Counter[str] = field(default_factory=Counter)
    steps: Counter[str] = field(default_factory=Counter)


def play_games(game: AnyGame, games: int, seed: int, *, use_map: bool = False) -> Report:
    """Each game has house rules and cards of its own, and often continues the last one's campaign."""
    report = Report(games=games)
    campaign = None
    for number in range(games):
        rng = Random(f"{seed}/{number}")
        switches = [one.id for one in game.switches if one.id != MAP_SWITCH and rng.random() < SWITCHED_ON]
        switches += [MAP_SWITCH] if use_map else []
        carried, campaign = campaign if rng.random() < CAMPAIGN_CONTINUED else None, None
        try:
            match, prompts = play_game(game, rng, switches, carried, lambda step: report.steps.update([step]))
        except Exception:  # noqa: BLE001 - finding any fault at all is the point
            report.errors.append(f"game {number} of seed {seed}: {traceback.format_exc()}")
            continue
        report.prompts += prompts
        report.finished += 1
        report.endings[match.state.ending.title] += 1
        campaign = match.state.ending.campaign
    return report


def play_game(
    game: AnyGame,
    rng: Random,
    switches: Sequence[str] = (),
    campaign: Campaign | None = None,
    on_step: Callable[[str], None] | None = None,
    *,
    restoring: bool = False,
) -> tuple[Match[Any], int]:
    """With `restoring`, the match is rebuilt from its stored form at every prompt."""
    journal, library = MemoryJournal(), MemoryLibrary()
    match = Match(game, journal, library, switches=switches, campaign=campaign, on_step=on_step)
    for prompts in range(MAX_PROMPTS):
        game.check(match.state)
        if match.prompt is None:
            game.view(match.state)
            return match, prompts
        if restoring:
            journal.entries[-1] = Entry.model_validate_json(journal[-1].model_dump_json())
            match = Match(game, journal, library, on_step=on_step)
            assert not match.step_restarted, "the open step did not replay"
        if rng.random() < MEDDLING:
            game.view(match.state)
            rng.choice((_answer_and_undo, _adjust, _interrupt, _correct, _amend))(match, rng)
        else:
            _answer(match, rng)
    raise RuntimeError(f"no ending after {MAX_PROMPTS} prompts; the last was {match.prompt}")


def _answer(match: Match[Any], rng: Random) -> None:
    prompt = match.prompt
    assert prompt
    if prompt.type == "text":
        # The order of suggestions is a courtesy that a restart need not keep.
        prompt = prompt.model_copy(update={"suggestions": tuple(sorted(prompt.suggestions))})
    value = random_answer(prompt, rng)
    match.preview(value)
    match.answer(match.prompt_id, value, "device")


def _standing(match: Match[Any]) -> tuple[str, str | None]:
    return match.state.model_dump_json(), match.prompt.key if match.prompt else None


def _answer_and_undo(match: Match[Any], rng: Random) -> None:
    before = _standing(match)
    if on_throw := match.on_throw:
        match.take_throw(match.prompt_id)
        assert match.prompt == on_throw.roll, "a throw led to another roll than the menu showed"
        match.undo()
        assert _standing(match) == before, "undo did not take back a throw at the menu"
    _answer(match, rng)
    match.undo()
    assert _standing(match) == before, "undo did not restore the state"


def _adjust(match: Match[Any], rng: Random) -> None:
    if dials := match.game.dials(match.state):
        assert len({dial.id for dial in dials}) == len(dials), "two dials share an id"
        dial = rng.choice(dials)
        until = rng.choice([None, *match.game.expiries]) if dial.timed else None
        # Now and then all the way down, as when a card kills outright.
        change = rng.choice((-2, -1, 1, 2) * 4 + ((dial.low - dial.read(),) if dial.low >= 0 else ()))
        with suppress(RefusalError):
            match.adjust(dial.id, change, until)


def _amend(match: Match[Any], rng: Random) -> None:
    """Corrects a value that this game asked for."""
    moves = (match.journal[at].move for at in range(len(match.journal)))
    if known := [move.card for move in moves if isinstance(move, Answer) and move.card]:
        card = rng.choice(known)
        value = random_answer(match.game.deck(card.deck).field_named(card.field).prompt(card), rng)
        assert isinstance(value, int | str)
        match.amend(card, value)


def _interrupt(match: Match[Any], rng: Random) -> None:
    if offered := match.interruptions:
        chosen = rng.choice(offered)
        if rng.random() < chosen.weight:
            match.interrupt(chosen.id)


def _correct(match: Match[Any], rng: Random) -> None:
    recent = range(max(1, len(match.journal) - RECENT_MOVES), len(match.journal))
    if correctable := [(at, asked) for at in recent if (asked := match.journal[at].asked)]:
        position, asked = rng.choice(correctable)
        before = _standing(match)
        match.correct(match.plan_correction(position, random_answer(asked, rng), "device"))
        if rng.random() < 0.5:
            match.undo()
            assert _standing(match) == before, "undoing a correction did not restore the state"
