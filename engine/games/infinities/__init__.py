"""Infinities: Defiance of Fate."""

from engine.game import Game, task
from engine.games.infinities import dials, interruptions, invariants, view
from engine.games.infinities.decks import ACTION_DIE, DECKS
from engine.games.infinities.rounds.setup import choose_mode
from engine.games.infinities.state import (
    FREE_WARP_CONTROL,
    MAP,
    TRACKING,
    WILL_FACES_ONLY,
    Z_FIRST,
    Infinities,
)
from engine.games.infinities.steps import step

GAME = Game(
    id="infinities",
    title="Infinities",
    state_type=Infinities,
    steps=step,
    first_task=task(choose_mode),
    view=view.view,
    dials=dials.dials,
    expiries=dials.EXPIRIES,
    decks=DECKS,
    switches=(TRACKING, MAP, WILL_FACES_ONLY, FREE_WARP_CONTROL, Z_FIRST),
    symbol_dice=(ACTION_DIE,),
    interruptions=interruptions.interruptions,
    after_adjustment=dials.after_adjustment,
    check=invariants.check,
)
