"""Without the map: creatures that reached a melee before its red segment, and were not entered in time."""

from engine.asking import Rule, choose
from engine.game import task
from engine.games.temple_of_horrors.killing import settle
from engine.games.temple_of_horrors.melee.deploying import close_ranks, deploy
from engine.games.temple_of_horrors.menus import pack_option
from engine.games.temple_of_horrors.mustering import place_any
from engine.games.temple_of_horrors.packs import move_in
from engine.games.temple_of_horrors.saving_throws import use_abilities
from engine.games.temple_of_horrors.state import Temple
from engine.games.temple_of_horrors.steps import step
from engine.prompts import Option


@step
def reinforce(state: Temple, room: str) -> Rule[None]:
    source = "new"
    if state.free_packs:
        options = [
            *(pack_option(state, one) for one in state.free_packs),
            Option(id="new", label="New creatures"),
        ]
        source = yield from choose(f"reinforce/{room}", "Which come?", options)
    if source == "new":
        yield from place_any(state, room, "adventure")
    else:
        move_in(state, source, room)
    state.do_next(task(deploy, room), task(use_abilities, room), task(settle), task(close_ranks, room))
