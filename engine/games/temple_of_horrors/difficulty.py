"""What a difficulty changes. The rulebook's numbers are Normal; the rest are in the owner's booklet."""

from engine.asking import Rule
from engine.cards import Deck, NumberField
from engine.games.temple_of_horrors.state import Temple
from engine.games.temple_of_horrors.steps import step

EASY, NORMAL, HARDEST_OFFERED = 1, 2, 5
_HELP = "Change from Normal, or 0."


def difficulty_name(level: int) -> str:
    return ("Super-Easy", "Easy", "Normal")[level] if level <= NORMAL else f"Normal +{level - NORMAL}"


DIFFICULTIES = Deck(
    "difficulties",
    "Difficulty",
    (
        NumberField("minions", "Minions in an Encounter", -3, 4, typical=(-1, 1), help=_HELP),
        NumberField("hp", "Creature HP", -9, 20, typical=(-1, 1), help=_HELP),
        NumberField("damage", "Creature damage", -3, 9, typical=(-1, 1), help=_HELP),
        NumberField("risk", "Encounter Risk", -2, 5, typical=(-1, 1), help=_HELP),
        NumberField("xp", "Starting XP", -9, 20, typical=(-1, 2), help=_HELP),
    ),
    fixed=tuple(difficulty_name(level) for level in range(HARDEST_OFFERED + 1) if level != NORMAL),
)


@step
def read_difficulty(state: Temple) -> Rule[None]:
    if state.difficulty != NORMAL:
        for field in DIFFICULTIES.fields:
            yield from DIFFICULTIES.number(state, difficulty_name(state.difficulty), field.name)


def harder(state: Temple, field: str) -> int:
    return int(DIFFICULTIES.known(state, difficulty_name(state.difficulty), field) or 0)
