"""The open step's start and moves, kept so that it can be played again with a corrected card."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.journal import Move
from engine.prompts import CardRef, Notice
from engine.state import CardValue


@dataclass
class StepSoFar:
    snapshot: str
    moves: list[tuple[Move, CardRef | None]] = field(default_factory=list)
    """Each with the card's field that it gave, if any."""

    def knowing(self, card: CardRef, value: CardValue) -> "StepSoFar":
        """As if the match had had this value before the step began."""
        state = json.loads(self.snapshot)
        state["cards"].setdefault(card.deck, {}).setdefault(card.name, {})[card.field] = value
        return StepSoFar(json.dumps(state), [one for one in self.moves if one[1] != card])


def same_outcomes(old: Sequence[Notice], new: Sequence[Notice]) -> bool:
    """Whether the players, who have acted on the old ones, need change no more than a number."""
    return [one.verdict for one in old if not one.quiet] == [one.verdict for one in new if not one.quiet]
