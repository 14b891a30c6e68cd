"""AxianQuest Infinite Dungeon. One match is one quest."""

from engine.game import Game, task
from engine.games.axianquest.campaign import begin
from engine.games.axianquest.decks import DECKS, EXPIRIES
from engine.games.axianquest.dials import after_adjustment, after_card_change, dials
from engine.games.axianquest.dice import COMBAT_DIE
from engine.games.axianquest.glossary import GLOSSARY
from engine.games.axianquest.interruptions import interruptions
from engine.games.axianquest.invariants import check
from engine.games.axianquest.just_dice import JUST_DICE
from engine.games.axianquest.migrations import MIGRATIONS
from engine.games.axianquest.practice import LESSON, set_up_practice
from engine.games.axianquest.state import Quest
from engine.games.axianquest.steps import step
from engine.games.axianquest.switches import SWITCHES
from engine.games.axianquest.view import view

GAME = Game(
    id="axianquest",
    title="AxianQuest",
    state_type=Quest,
    steps=step,
    first_task=task(begin),
    migrations=MIGRATIONS,
    view=view,
    dials=dials,
    expiries=EXPIRIES,
    decks=DECKS,
    switches=SWITCHES,
    symbol_dice=(COMBAT_DIE,),
    interruptions=interruptions,
    after_adjustment=after_adjustment,
    after_card_change=after_card_change,
    check=check,
    table_keys=(
        "mode",
        "party/new",
        "party/hero/",
        "map/board",
        "map/mat",
        "setup/start",
        "setup/doors",
        "order/",
    ),
    just_dice=JUST_DICE,
    glossary=GLOSSARY,
    practice=task(set_up_practice),
    lesson=LESSON,
)
