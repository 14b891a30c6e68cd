"""Gives a card another name in a match, whose state may hold that name anywhere."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError

from engine.cards import ChoiceField
from engine.errors import RefusalError
from engine.game import AnyGame, S
from engine.journal import Answer, Entry, Move, Resume
from engine.replaying import OpenStep
from engine.runner import Runner
from engine.state import GameState


@dataclass(frozen=True)
class Rename:
    deck: str
    old: str
    new: str

    def concerns(self, game: AnyGame, state: GameState) -> bool:
        """The name is in the match, and means nothing else there."""
        in_campaign = state.campaign and json.dumps(self.old) in json.dumps(state.campaign.data)
        if not (in_campaign or self.old in state.cards.get(self.deck, {})):
            return False
        others = [names for deck, names in state.cards.items() if deck != self.deck]
        choices = [one.choices for deck in game.decks for one in deck.fields if isinstance(one, ChoiceField)]
        return not any(self.old in names for names in (*others, *choices, game.steps.by_name))

    def in_state(self, snapshot: str) -> dict[str, Any]:
        state = json.loads(snapshot)
        cards = state.pop("cards")
        if (fields := cards.get(self.deck, {}).pop(self.old, None)) is not None:
            cards[self.deck][self.new] = fields | cards[self.deck].get(self.new, {})
        return {**self._within(state, cards), "cards": cards}

    def in_move(self, move: Move, state: GameState) -> Move:
        return TypeAdapter[Move](Move).validate_python(
            self._within(move.model_dump(mode="json"), state.cards)
        )

    def _within(self, value: Any, cards: dict[str, Any]) -> Any:
        """The name counts where it is a whole text, a part of a key, or a figure's, as in "Orc 2"."""
        name = re.compile(rf"(?<![^/]){re.escape(self.old)}( \d+)?(?![^/])")

        def renamed(found: re.Match[str]) -> str:
            another_card = found[1] and any(found[0] in names for names in cards.values())
            return found[0] if another_card else self.new + (found[1] or "")

        return _with_texts(value, lambda text: name.sub(renamed, text))

    def blurred(self, value: Any) -> Any:
        """With neither name, so that sentences about the card compare as equal."""
        either = "|".join(map(re.escape, sorted((self.old, self.new), key=len, reverse=True)))
        return _with_texts(value, lambda text: re.sub(either, "?", text))


def _with_texts(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {change(key): _with_texts(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_texts(item, change) for item in value]
    return change(value) if isinstance(value, str) else value


def renamed(rename: Rename, step: OpenStep[S], state: S) -> tuple[Runner[S], Entry] | None:
    """The open step played again under the new name. None if that does not come to the same `state`."""
    try:
        runner = Runner(step.game, json.dumps(rename.in_state(step.snapshot)), step.release)
        moves = [rename.in_move(move, state) for move in step.moves]
        played = [runner.play(move).move for move in moves if not _is_known(move, runner)]
    except (RefusalError, ValidationError):
        return None
    runner.state.take_notices()
    reached, wanted = runner.state.model_dump(mode="json"), rename.in_state(state.model_dump_json())
    if rename.blurred(reached) != rename.blurred(wanted) or runner.steps_begun > 1:
        return None
    summary = f"{rename.old} is now called {rename.new}"
    return runner, runner.resuming_entry(Resume(moves=tuple(played)), ()).model_copy(
        update={"summary": summary}
    )


def _is_known(move: Move, runner: Runner[S]) -> bool:
    """After a merge, the match may have a value already that it once asked for."""
    return isinstance(move, Answer) and bool(move.card and runner.prompt and runner.prompt.key != move.key)
