"""The rulebook's Melee Example, as a fight to try the combat board on."""

from engine.games.temple_of_horrors.capacity import place
from engine.games.temple_of_horrors.state import CREATURES_SEGMENT, MELEE_SEGMENT, Hero, Temple
from engine.games.temple_of_horrors.stock import starting_pools

PRACTICE = "Practice fight"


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
    state.switches, state.adventure, state.heroes = [], PRACTICE, [cleric]
    state.hour, state.round = 1, 1
    state.initiative = [MELEE_SEGMENT, cleric.id, CREATURES_SEGMENT]
    # Marked as done, so that the fight ends without a question about the Hour board.
    state.quests = {"4": ["Spectres"]}
    place(state, cleric.room, "adventure", "spectre", ["minion"] * 3)
