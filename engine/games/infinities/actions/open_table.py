"""The Action phase untracked: the players take their turns, and call on the device when it helps."""

from engine.asking import Rule, choose, instruct
from engine.game import task
from engine.games.infinities.actions.effects import resolve_effects
from engine.games.infinities.actions.movement import move
from engine.games.infinities.actions.reactions import claim_reaction, finish_action
from engine.games.infinities.checks import call_check, icons_in_words
from engine.games.infinities.control import control_a_tile
from engine.games.infinities.leader import choose_player
from engine.games.infinities.modes.objectives import objective_option, objective_task
from engine.games.infinities.state import Infinities
from engine.games.infinities.steps import step
from engine.games.infinities.units import attack
from engine.kit.cutting_in import pausable
from engine.prompts import Option

WHO = {
    "attack": "Who attacks?",
    "move": "Who moves?",
    "control": "Who takes control?",
    "empower": "Whose card?",
    "effect": "Whose effect?",
}


@step
@pausable
def show_dice(state: Infinities) -> Rule[None]:
    """A check borrows the locked dice, which then have to be set again."""
    faces = [f"{player.name}: {icons_in_words(player.dice)}" for player in state.in_order]
    yield from instruct("table/dice", "Locked this round", "\n".join(faces))


@step
@pausable
def open_table(state: Infinities) -> Rule[None]:
    options = [
        Option(id="end", label="All dice are spent", weight=2),
        Option(id="attack", label="Attack", weight=2),
        Option(id="move", label="Move", weight=4)
        if state.mapped
        else Option(id="control", label="Control a tile", weight=2),
        Option(id="empower", label="Empower a card"),
        Option(id="effect", label="Card effect"),
        Option(id="react", label="React", weight=0.3),
        objective_option(state),
        Option(id="dice", label="Show the locked dice", weight=0.1),
    ]
    text = ", ".join(player.name for player in state.in_order)
    action = yield from choose(
        "table",
        f"Round {state.round}: Action",
        options,
        text=text,
        default=state.habits.get("table", "attack"),
    )
    if action == "end":
        return
    asides = {"react": task(claim_reaction), "objective": objective_task(state), "dice": task(show_dice)}
    if action in asides:
        state.do_next(asides[action], task(open_table))
        return
    who = (yield from choose_player(state, f"table/{action}", WHO[action])).id
    tasks = {
        "attack": task(attack, who),
        "move": task(move, who),
        "control": task(control_a_tile, who),
        "empower": task(call_check, who, "energy"),
        "effect": task(resolve_effects, who, "Card effect"),
    }
    state.actor = state.last_actor = who
    state.habits["table"] = action
    state.do_next(tasks[action], task(finish_action), task(open_table))
