"""A round and its maintenance."""

from engine.asking import Rule
from engine.game import task
from engine.games.dungeons_of_infinity.initiative import turn_order
from engine.games.dungeons_of_infinity.state import Dungeon, step
from engine.games.dungeons_of_infinity.turns import begin_turn


@step
def begin_round(state: Dungeon) -> Rule[None]:
    state.round += 1
    state.expire("round")
    state.order = yield from turn_order(state)
    state.do_next(*(task(begin_turn, seat) for seat in state.order), task(begin_round))
