"""The round: Start, Roll, Action and End."""

from engine.asking import Rule, choose, instruct
from engine.game import task
from engine.games.infinities.actions.effects import card_effect
from engine.games.infinities.actions.open_table import open_table
from engine.games.infinities.actions.turns import next_turn
from engine.games.infinities.checks import icon_of, icons_in_words, roll_action_dice
from engine.games.infinities.control import recount_tiles
from engine.games.infinities.decks import ICON_LABELS
from engine.games.infinities.leader import change_triggers, current_type, levels_in_brief, tiles_held
from engine.games.infinities.modes.objectives import concede, objective_option, objective_task
from engine.games.infinities.modes.skirmish import claim_box, is_last_round, score_round
from engine.games.infinities.rounds.rift import roll_the_rift
from engine.games.infinities.rounds.turn_order import LOCK_FIRST, order_options, set_turn_order
from engine.games.infinities.state import NO_TYPE, Infinities
from engine.games.infinities.steps import step
from engine.games.infinities.tableau import enforce_limits, prepare_card
from engine.kit.cutting_in import pausable
from engine.prompts import Option

DETERMINISTIC = "deterministic"
ROLLED_DICE = 3
HAND = 3


@step
def start_round(state: Infinities) -> None:
    state.round += 1
    state.phase = "Start"
    state.do_next(
        task(check_objectives),
        *(task(lock_die, player_id) for player_id in state.order),
        task(roll_phase),
        task(action_phase),
        task(end_phase),
        task(start_round),
    )


@step
@pausable
def check_objectives(state: Infinities) -> Rule[None]:
    """The pause in the Start and End phases. Without the map, leaving the End phase says who goes first."""
    starting = state.phase == "Start"
    onward = [Option(id="on", label="Go on")]
    if not (starting or state.mapped or len(state.order) == 1 or is_last_round(state)):
        onward = order_options(state, state.in_order, "goes first")
    options = [*onward, Option(id="effect", label="Card effect", weight=0.05)]
    if state.counts_tiles and not state.mapped:
        options.append(
            Option(
                id="recount",
                label="Correct the levels",
                hint=levels_in_brief(state, state.in_order),
                weight=0.15,
            )
        )
    if starting:
        options.append(Option(id="concede", label="Concede", weight=0.25 if state.story else 0.05))
    claimants = state.in_order if state.skirmish else []
    claims = [
        Option(id=f"claim/{one.id}", label=f"{one.name}: objective", weight=1 / len(claimants))
        for one in claimants
    ]
    options += claims or [objective_option(state)]

    def text() -> str:
        if starting:
            return "Any objective met? Lock a die to your tile's type."
        if not is_last_round(state):
            return LOCK_FIRST
        return levels_in_brief(state, state.in_order) if state.counts_tiles else "Any objective met?"

    title = f"Round {state.round}: {state.phase}"
    chosen = yield from choose(
        f"phase/{state.phase.lower()}", title, options, text=text, default=onward[0].id, routine=starting
    )
    tasks = {
        "objective": objective_task(state),
        **{f"claim/{one.id}": task(claim_box, one.id) for one in claimants},
        "effect": task(card_effect),
        "recount": task(recount_tiles),
        "concede": task(concede),
    }
    if chosen in tasks:
        state.do_next(tasks[chosen], task(enforce_limits), task(check_objectives))
    elif chosen != "on":
        state.goes_first = chosen


@step
@pausable
def lock_die(state: Infinities, player_id: str) -> Rule[None]:
    player, key = state.player(player_id), f"lock/{player_id}"
    title = f"{player.name} locks"
    if not (state.tracking or state.mapped):
        # The device has not followed the standee, and nothing that it works out needs this die.
        return
    face = current_type(state, player)
    if face == NO_TYPE:
        face = yield from choose(f"{key}/face", title, ICON_LABELS, text="No tile type. Which face?")
    player.dice = [face]


@step
def roll_phase(state: Infinities) -> Rule[None]:
    state.phase = "Roll"
    choosing = DETERMINISTIC in state.variants
    if choosing and not state.tracking:
        faces = [f"{player.name} {icons_in_words(player.dice)}" for player in state.in_order if player.dice]
        locked = ", ".join(faces) or "your tile's die"
        yield from instruct("roll/set", "Set your dice", f"Lock {locked}. In order, set 3 more freely.")
    else:
        state.do_next(*(task(set_dice if choosing else roll_dice, player_id) for player_id in state.order))


@step
@pausable
def roll_dice(state: Infinities, player_id: str) -> Rule[None]:
    player, key = state.player(player_id), f"roll/{player_id}"
    text = f"Lock {icons_in_words(player.dice) or 'a die to your tile'}, roll the rest."
    faces = yield from roll_action_dice(state, key, f"{player.name} rolls", ROLLED_DICE, text)
    # Untracked, the faces are only a reminder, so the next player may throw without a press.
    later = [] if state.tracking else state.in_order[state.order.index(player_id) + 1 :]
    keep = Option(
        id="keep", label=f"Keep; {later[0].name} rolls" if later else "Keep them", throws=bool(later)
    )
    choice = yield from choose(
        f"{key}/keep",
        f"{player.name}: keep?",
        [keep, Option(id="reroll", label="Reroll all three")],
        default="keep",
        text=lambda: icons_in_words([icon_of(state, face) for face in faces]),
    )
    if choice == "reroll":
        faces = yield from roll_action_dice(state, f"{key}/again", f"{player.name} rerolls", ROLLED_DICE)
    player.dice += [icon_of(state, face) for face in faces]
    report = state.tell if choice == "reroll" else state.note
    report(f"{player.name} locks {icons_in_words(player.dice)}")


@step
@pausable
def set_dice(state: Infinities, player_id: str) -> Rule[None]:
    player = state.player(player_id)
    dice = list(player.dice)
    for die in range(2, ROLLED_DICE + 2):
        key, title = f"set/{player_id}/{die}", f"{player.name}: die {die}"
        dice.append((yield from choose(key, title, ICON_LABELS, text=icons_in_words(dice))))
    player.dice = dice


@step
def action_phase(state: Infinities) -> None:
    state.phase, state.last_actor = "Action", None
    state.habits.pop("table", None)
    state.do_next(task(next_turn, list(state.order)) if state.tracking else task(open_table))


@step
def end_phase(state: Infinities) -> None:
    state.phase = "End"
    for player in state.players:
        player.dice = []
    state.do_next(
        *(task(prepare_card, player_id) for player_id in state.order if state.tracking),
        task(reset_hands),
        task(roll_the_rift),
        task(enforce_limits),
        task(check_objectives),
        *([task(score_round)] if state.skirmish else []),
        task(set_turn_order),
        task(end_round),
    )


@step
@pausable
def reset_hands(state: Infinities) -> Rule[None]:
    """Boost tiles pay before the Rift can flip them."""
    first = "In order: discard" if state.tracking else "In order: prepare up to 1, discard"
    income = "" if state.counts_tiles else " Boost tiles give 1 Trigger."
    yield from instruct("end/hands", "Reset hands", f"{first} your hand, draw {HAND}.{income}", routine=True)
    incomes = [(player, tiles_held(state, player)["boost"]) for player in state.in_order]
    if paid := [f"{one.name} {change_triggers(state, one, count)}" for one, count in incomes if count]:
        gains = ", ".join(f"{one.name} +{count}" for one, count in incomes if count)
        state.tell(f"Triggers: {gains}", working=["From Boost tiles", *paid], tone="good")


@step
def end_round(state: Infinities) -> None:
    state.expire("round")
