"""Temple of Horrors: 18 Hours in a dungeon, with combat flicked on a board."""

from engine.game import Game, task
from engine.games.temple_of_horrors.card_changes import after_card_change
from engine.games.temple_of_horrors.cards.decks import ITEMS, POWERS
from engine.games.temple_of_horrors.decks import (
    ADVENTURES,
    BOARDS,
    BOSSES,
    CLASSES,
    MAP_CARDS,
    QUESTS,
    TRACKS,
)
from engine.games.temple_of_horrors.dials import after_adjustment, dials
from engine.games.temple_of_horrors.difficulty import DIFFICULTIES
from engine.games.temple_of_horrors.glossary import GLOSSARY
from engine.games.temple_of_horrors.interruptions import interruptions
from engine.games.temple_of_horrors.invariants import check
from engine.games.temple_of_horrors.just_dice import JUST_DICE
from engine.games.temple_of_horrors.migrations import MIGRATIONS
from engine.games.temple_of_horrors.practice import LESSON
from engine.games.temple_of_horrors.setup import TABLE_KEYS, set_up
from engine.games.temple_of_horrors.state import EXPIRIES, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.switches import SWITCHES
from engine.games.temple_of_horrors.view import view

GAME = Game(
    id="temple-of-horrors",
    title="Temple of Horrors",
    state_type=Temple,
    steps=step,
    first_task=task(set_up),
    migrations=MIGRATIONS,
    view=view,
    dials=dials,
    expiries=EXPIRIES,
    decks=(CLASSES, POWERS, ITEMS, BOSSES, ADVENTURES, BOARDS, TRACKS, QUESTS, MAP_CARDS, DIFFICULTIES),
    switches=SWITCHES,
    interruptions=interruptions,
    after_adjustment=after_adjustment,
    after_card_change=after_card_change,
    check=check,
    practice=task(set_up, practice=True),
    lesson=LESSON,
    table_keys=TABLE_KEYS,
    just_dice=JUST_DICE,
    glossary=GLOSSARY,
)
