"""An attack, judged with no quest set up."""

from collections.abc import Mapping
from functools import partial

from engine.asking import Rule
from engine.cards import NumberField
from engine.game import LooseRoll
from engine.games.axianquest.combat import loose_attack
from engine.games.axianquest.decks import MOST_DICE
from engine.state import GameState
from engine.working import Sum

_POOLS = (
    NumberField("attack", "AD", low=1, high=MOST_DICE, default=2, typical=(1, 4)),
    NumberField("defend", "DD", high=MOST_DICE, default=2, typical=(0, 4)),
)


def _attack(side: str, state: GameState, pools: Mapping[str, int]) -> Rule[None]:
    return loose_attack(
        state,
        f"dice/{side}/roll",
        side,
        lambda: Sum.of(pools["attack"]),
        lambda: Sum.of(pools["defend"]),
        "apart",
    )


JUST_DICE = (
    LooseRoll("hero", "Hero attacks", _POOLS, partial(_attack, "hero")),
    LooseRoll("monster", "Monster attacks", _POOLS, partial(_attack, "monster")),
)
