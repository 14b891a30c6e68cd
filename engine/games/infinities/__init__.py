"""Infinities: Defiance of Fate."""

from engine.game import Game, task
from engine.games.infinities import dials, interruptions, invariants, view
from engine.games.infinities.decks import ACTION_DIE, DECKS
from engine.games.infinities.glossary import GLOSSARY
from engine.games.infinities.just_dice import JUST_DICE
from engine.games.infinities.migrations import MIGRATIONS
from engine.games.infinities.practice import LESSON, set_up_practice
from engine.games.infinities.setup import TABLE_KEYS, choose_mode
from engine.games.infinities.state import Infinities
from engine.games.infinities.steps import step
from engine.games.infinities.switches import SWITCHES

GAME = Game(
    id="infinities",
    title="Infinities",
    state_type=Infinities,
    steps=step,
    first_task=task(choose_mode),
    migrations=MIGRATIONS,
    view=view.view,
    dials=dials.dials,
    expiries=dials.EXPIRIES,
    decks=DECKS,
    switches=SWITCHES,
    symbol_dice=(ACTION_DIE,),
    interruptions=interruptions.interruptions,
    after_adjustment=dials.after_adjustment,
    after_card_change=dials.after_card_change,
    check=invariants.check,
    table_keys=TABLE_KEYS,
    just_dice=JUST_DICE,
    glossary=GLOSSARY,
    practice=task(set_up_practice),
    lesson=LESSON,
)
