"""The ways to win that both modes share: meeting an objective, and outlasting every opponent."""

from engine.asking import Rule, choose
from engine.game import task
from engine.games.infinities.modes.defeat import defeat
from engine.games.infinities.modes.skirmish import claim_box, standings
from engine.games.infinities.modes.story import abandon_story, choose_victory, meet_objective
from engine.games.infinities.state import Infinities
from engine.games.infinities.steps import step
from engine.kit.cutting_in import pausable
from engine.prompts import Option
from engine.state import Ending, Task


def objective_option(state: Infinities) -> Option:
    return Option(id="objective", label="Objective met", weight=0.15 if state.story else 1)


def objective_task(state: Infinities) -> Task:
    return task(meet_objective if state.story else claim_box)


@step
@pausable
def concede(state: Infinities) -> Rule[None]:
    options = {"nobody": "Nobody"} | {player.id: player.name for player in state.in_order}
    chosen = yield from choose("concede", "Who concedes?", options)
    if chosen == "nobody":
        return
    had_opponents = len(state.teams) > 1
    defeat(state, state.player(chosen))
    if not state.teams:
        abandon_story(state)
    elif had_opponents and len(state.teams) == 1:
        (winner,) = state.teams
        if state.story:
            state.do_next(task(choose_victory, winner))
        else:
            text = f"{state.team_name(winner)} wins. {standings(state)}"
            state.ending = Ending(title="Won by concession", text=text)
