"""Reacting to an enemy's action that destroyed cards or tokens."""

from engine.asking import Rule, choose
from engine.game import task
from engine.games.infinities.actions.effects import resolve_effects
from engine.games.infinities.checks import make_check, roll_check, tell_check
from engine.games.infinities.decks import BASICS, GENERAL
from engine.games.infinities.leader import change_triggers, choose_player, has_trigger
from engine.games.infinities.state import Infinities
from engine.games.infinities.steps import step
from engine.games.infinities.tableau import enforce_limits
from engine.kit.cutting_in import pausable

BASIC_BONUS = 2
REACTIONS = {
    "none": "No reaction",
    "basic+check": "Basic, with check",
    "unique+check": "Unique, with check",
    "basic": "Basic, no check",
    "unique": "Unique, no check",
}


@step
def finish_action(state: Infinities) -> None:
    losses, state.losses, state.actor = state.losses, [], None
    state.do_next(task(enforce_limits), *(task(offer_reaction, one) for one in losses if one in state.order))


@step
@pausable
def claim_reaction(state: Infinities) -> Rule[None]:
    """To a loss that the device did not see."""
    player = yield from choose_player(state, "react/who", "Who reacts?")
    if has_trigger(state, player):
        state.do_next(task(offer_reaction, player.id))
    else:
        state.tell(f"{player.name} has no Trigger to react with", tone="warning")


@step
@pausable
def offer_reaction(state: Infinities, player_id: str) -> Rule[None]:
    player = state.player(player_id)
    if not has_trigger(state, player):
        state.note(f"{player.name} has no Trigger to react with")
        return
    chosen = yield from choose(
        f"react/{player_id}",
        f"{player.name}: react?",
        REACTIONS,
        text="Costs 1 Trigger.",
        default=state.habits.get(f"{player_id}/reaction"),
    )
    state.habits[f"{player_id}/reaction"] = chosen
    if chosen == "none":
        return
    kind, _, checking = chosen.partition("+")
    difficulty = (yield from BASICS.number(state, GENERAL, f"{kind}_reaction")) if checking else 0
    paid = change_triggers(state, player, -1)
    if kind == "basic":
        state.tell(f"{player.name} draws 2 cards", working=[paid])
        if checking:
            state.do_next(task(empower_basic_reaction, player_id, difficulty))
        return
    state.tell(f"{player.name} reacts", working=[paid])
    state.do_next(task(resolve_effects, player_id, "Unique reaction"))
    if checking:
        state.do_next(task(make_check, player_id, "agility", difficulty))


@step
@pausable
def empower_basic_reaction(state: Infinities, player_id: str, difficulty: int) -> Rule[None]:
    player = state.player(player_id)
    result = yield from roll_check(state, player, "agility", "reaction", lambda: difficulty)
    if result.passed:
        tell_check(state, result, change_triggers(state, player, BASIC_BONUS), "PASSED")
    else:
        tell_check(state, result, "No Triggers gained", "FAILED")
