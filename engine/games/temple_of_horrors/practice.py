"""The rulebook's Melee Example, as a fight to try the combat board on."""

from engine.game import MAP_SWITCH, Lesson
from engine.games.temple_of_horrors.capacity import place
from engine.games.temple_of_horrors.state import CREATURES_SEGMENT, MELEE_SEGMENT, Hero, Temple
from engine.games.temple_of_horrors.stock import starting_pools

PRACTICE = "Practice fight"
LESSON = Lesson(
    throw="Your Cleric fights 3 Spectres. Flick a few cubes onto the board, then press ok.",
    verdict="Where the cubes land gives damage to deal, and dodge to stop the blows that come back.",
)


def stage_melee_example(state: Temple) -> None:
    cleric = Hero(
        id="cleric",
        classes=["Cleric"],
        born_as=["Cleric"],
        colour="blue",
        hp=6,
        max_hp=6,
        slots=2,
        styles=["melee"],
        pools=starting_pools(),
        room=state.new_room(),
    )
    state.switches = [one for one in state.switches if one != MAP_SWITCH]
    state.adventure, state.heroes = PRACTICE, [cleric]
    state.hour, state.round = 1, 1
    state.initiative = [MELEE_SEGMENT, cleric.id, CREATURES_SEGMENT]
    # Marked as done, so that the fight ends without a question about the Hour board.
    state.quests = {"4": ["Spectres"]}
    place(state, cleric.room, "adventure", "spectre", ["minion"] * 3)
