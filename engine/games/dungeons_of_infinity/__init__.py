"""Dungeons of Infinity: one to five heroes explore a Dungeon while its Lord wakes."""

from engine.game import Game, task
from engine.games.dungeons_of_infinity.decks import DECKS
from engine.games.dungeons_of_infinity.dials import EXPIRIES, after_adjustment, all_dials
from engine.games.dungeons_of_infinity.glossary import GLOSSARY
from engine.games.dungeons_of_infinity.interruptions import offered_now
from engine.games.dungeons_of_infinity.invariants import check
from engine.games.dungeons_of_infinity.just_dice import JUST_DICE
from engine.games.dungeons_of_infinity.migrations import MIGRATIONS
from engine.games.dungeons_of_infinity.practice import LESSON
from engine.games.dungeons_of_infinity.settling import after_card_change
from engine.games.dungeons_of_infinity.setup import TABLE_KEYS, set_up
from engine.games.dungeons_of_infinity.state import Dungeon
from engine.games.dungeons_of_infinity.steps import step
from engine.games.dungeons_of_infinity.switches import SWITCHES
from engine.games.dungeons_of_infinity.view import view

GAME = Game(
    id="dungeons-of-infinity",
    title="Dungeons of Infinity",
    state_type=Dungeon,
    steps=step,
    first_task=task(set_up),
    practice=task(set_up, practice=True),
    lesson=LESSON,
    migrations=MIGRATIONS,
    view=view,
    dials=all_dials,
    expiries=EXPIRIES,
    decks=DECKS,
    switches=SWITCHES,
    interruptions=offered_now,
    after_adjustment=after_adjustment,
    after_card_change=after_card_change,
    check=check,
    table_keys=TABLE_KEYS,
    just_dice=JUST_DICE,
    glossary=GLOSSARY,
)
