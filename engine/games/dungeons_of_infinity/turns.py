"""A turn and its maintenance."""

from engine.game import task
from engine.games.dungeons_of_infinity.actions.menu import choose_action
from engine.games.dungeons_of_infinity.combat.volley import enemy_volley
from engine.games.dungeons_of_infinity.state import Dungeon, step


@step
def begin_turn(state: Dungeon, seat: int) -> None:
    state.active = seat
    state.heroes[seat].turn_over = False
    state.do_next(task(choose_action, seat), task(enemy_volley, seat), task(close_turn, seat))


@step
def close_turn(state: Dungeon, seat: int) -> None:
    state.heroes[seat].spent = state.heroes[seat].forgiven = 0
    state.expire("turn")
