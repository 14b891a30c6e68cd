"""The order of a melee: deploy, round-start abilities, the heroes' actions, then every blow at once."""

from engine.asking import Rule
from engine.game import task
from engine.games.temple_of_horrors.killing import settle
from engine.games.temple_of_horrors.melee.actions import melee_action
from engine.games.temple_of_horrors.melee.blows import take_blows
from engine.games.temple_of_horrors.melee.deploying import close_ranks, deploy
from engine.games.temple_of_horrors.moving import arrive, way_out
from engine.games.temple_of_horrors.saving_throws import use_abilities
from engine.games.temple_of_horrors.state import Exchange, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.switches import ONE_ACTION_PER_ROUND


@step
def fight_in(state: Temple, room: str) -> None:
    """A hero who has fled here from an earlier melee has had this round's action."""
    resting = state.switched_on(ONE_ACTION_PER_ROUND)
    heroes = [hero for hero in state.heroes_in(room) if not hero.fought and not (resting and hero.acted)]
    if not heroes or room not in state.melee_rooms:
        return
    state.clash = room
    for hero in heroes:
        hero.exchange, hero.fought, hero.main_used = Exchange(), True, False
    state.do_next(
        task(deploy, room),
        task(use_abilities, room),
        task(settle),
        task(close_ranks, room),
        *(task(melee_action, hero.id) for hero in heroes),
        *(task(take_blows, hero.id) for hero in state.heroes_in(room)),
        task(break_off, room),
    )


@step
def break_off(state: Temple, room: str) -> None:
    heroes = state.heroes_in(room)
    feuding = {
        name
        for hero in heroes
        if hero.exchange and hero.exchange.rival
        for name in (hero.id, hero.exchange.rival)
    }
    leaving = []
    for hero in heroes:
        hero.stance.feuding = hero.id in feuding
        if exchange := hero.exchange:
            hero.stance.charged = False
            if exchange.leaving and hero.hp:
                leaving.append(task(leave_melee, hero.id, exchange.jumps_to))
    for creature in state.creatures_in(room):
        # A creature rolls nothing, so its attack stands for its "next roll".
        if not creature.paralysed:
            creature.numbers.expire(state, "roll")
    for hero in state.heroes:
        hero.exchange = None
    for creature in state.creatures:
        creature.falling = False
    state.clash = None
    state.do_next(*leaving, task(settle))


@step
def leave_melee(state: Temple, hero_id: str, room: str | None) -> Rule[None]:
    hero = state.hero(hero_id)
    if hero.alive:
        state.do_next(task(arrive, hero.id, (yield from way_out(state, hero)) if room is None else room))
