"""The Action phase with every action tracked: one action a turn, until all dice are spent."""

from collections import Counter
from collections.abc import Sequence

from engine.asking import Rule, choose, choose_from, several
from engine.game import task
from engine.games.infinities.actions.effects import convert_die, play_card, resolve_effects, use_card
from engine.games.infinities.actions.movement import move
from engine.games.infinities.actions.reactions import finish_action
from engine.games.infinities.checks import icons_in_words
from engine.games.infinities.decks import ICON_LABELS, LEADERS, UNITS
from engine.games.infinities.leader import change_triggers, has_event, tell_moves
from engine.games.infinities.state import MAX_TRIGGERS, NO_TYPE, Infinities, Player
from engine.games.infinities.steps import step
from engine.games.infinities.units import attack, attack_label, attack_warning, target_health
from engine.kit.cutting_in import pausable
from engine.kit.effects import Line
from engine.kit.figures import usual
from engine.prompts import Option
from engine.state import Task

REST_TRIGGERS = 2
BASIC_DICE = {"move": "agility", "play": "energy", "attack": "power", "convert": "boost"}
BASIC_LABELS = {"move": "Move", "play": "Play a card", "convert": "Convert a die"}
LEADER_ACTIONS = {"one_die": "Leader: 1 die", "two_dice": "Leader: 2 dice"}


@step
def next_turn(state: Infinities, waiting: list[str]) -> None:
    """`waiting` is the turn order, starting with whoever is next."""
    with_dice = [one for one in waiting if state.player(one).dice]
    if with_dice:
        at = waiting.index(with_dice[0]) + 1
        state.do_next(task(take_turn, with_dice[0]), task(next_turn, waiting[at:] + waiting[:at]))


def dice_for(state: Infinities, player: Player, action: str) -> list[str]:
    """The locked faces that can pay for a basic action, the most fitting first."""
    locked = list(dict.fromkeys(player.dice))
    if action not in BASIC_DICE:
        return locked
    fitting = [icon for icon in (BASIC_DICE[action], "will") if icon in locked]
    if action == "play" and has_event(state, player, "energy"):
        return list(dict.fromkeys(fitting + locked))
    return fitting


def _known_cost(state: Infinities, player: Player, action: str) -> list[str]:
    """A leader's or unit's exact dice, as far as they have been given."""
    if action in LEADER_ACTIONS:
        faces = [LEADERS.known(state, player.leader, action), "will" if action == "two_dice" else None]
    else:
        name = next(unit.name for unit in player.group if unit.id == action)
        faces = [UNITS.known(state, name, "die"), UNITS.known(state, name, "second_die")]
    return [str(face) for face in faces if face not in (None, NO_TYPE)]


def _lacking(player: Player, cost: Sequence[str]) -> str:
    return f"Needs {icons_in_words(cost)}" if Counter(cost) - Counter(player.dice) else ""


def _basic_warning(state: Infinities, player: Player, action: str) -> str:
    if not dice_for(state, player, action):
        return f"Needs {ICON_LABELS[BASIC_DICE[action]]} or Will"
    if action == "convert" and len(player.dice) < 2:
        return "No other die"
    return attack_warning(state, player) if action == "attack" else ""


def _options(state: Infinities, player: Player) -> list[Option]:
    labels = {"attack": attack_label(state, player), **BASIC_LABELS}
    options = [
        Option(id=action, label=label, warning=_basic_warning(state, player, action), weight=3)
        for action, label in labels.items()
    ]
    for action, label in (LEADER_ACTIONS | {unit.id: unit.name for unit in player.group}).items():
        cost = _known_cost(state, player, action)
        too_few = "Needs 2 dice" if action == "two_dice" and len(player.dice) < 2 else ""
        warning = _lacking(player, cost) or too_few
        options.append(Option(id=action, label=label, hint=icons_in_words(cost), warning=warning))
    full = "Triggers are full" if player.triggers == MAX_TRIGGERS else ""
    options += [
        Option(id="other", label="Story action" if state.story else "Other action", weight=0.3),
        Option(id="rest", label="Rest", hint="Any die: +2 Triggers", warning=full),
        Option(id="pass", label="Pass", hint="Spends a die", weight=0.3),
    ]
    return sorted(options, key=lambda option: bool(option.warning))


def _any_dice(player: Player, key: str, fewest: int) -> Rule[list[str]]:
    options = {str(at): ICON_LABELS[icon] for at, icon in enumerate(player.dice)}
    picked = yield from several(f"{key}/dice", "Spend which dice?", options, fewest=fewest)
    return [player.dice[int(at)] for at in picked]


def _exact_dice(state: Infinities, player: Player, action: str, key: str, warned: bool) -> Rule[list[str]]:
    """Will stands in for no other face here. Returns no dice if the player thinks again."""
    if action in LEADER_ACTIONS:
        if not player.leader:
            title, chosen = f"{player.name}'s leader", [other.leader for other in state.players]
            player.leader = yield from LEADERS.pick(state, f"leader/{player.id}", title, in_play=chosen)
        yield from LEADERS.word(state, player.leader, action)
    else:
        name = next(unit.name for unit in player.group if unit.id == action)
        yield from UNITS.word(state, name, "die")
        yield from UNITS.word(state, name, "second_die")
    cost = _known_cost(state, player, action)
    if not (lacking := _lacking(player, cost)):
        return cost
    options = [Option(id="back", label="Choose again"), Option(id="on", label="Go ahead", warning=lacking)]
    if warned or (yield from choose(f"{key}/lacking", "Wrong dice", options, text=lacking)) == "on":
        return (yield from _any_dice(player, key, 1))
    return []


def _payment(state: Infinities, player: Player, action: str, warned: bool) -> Rule[list[str]]:
    key = f"turn/{player.id}/{action}"
    if action == "other":
        return (yield from _any_dice(player, key, 1))
    if action not in (*BASIC_DICE, "rest", "pass"):
        return (yield from _exact_dice(state, player, action, key, warned))
    faces = dice_for(state, player, action) or list(dict.fromkeys(player.dice))
    face = yield from choose_from(
        f"{key}/die",
        "Spend which die?",
        faces,
        lambda icon: Option(id=icon, label=ICON_LABELS[icon]),
        default=faces[0],
        assume="Spend another die" if faces[0] == BASIC_DICE.get(action) else "",
    )
    return [face]


def _tasks(player: Player, action: str) -> list[Task]:
    basic = {
        "move": task(move, player.id),
        "play": task(play_card, player.id),
        "attack": task(attack, player.id),
        "convert": task(convert_die, player.id),
        "other": task(resolve_effects, player.id, "Special action"),
    }
    if action in basic:
        return [basic[action]]
    if action in LEADER_ACTIONS:
        return [
            task(
                resolve_effects,
                player.id,
                player.leader,
                Line(LEADERS, player.leader, prefix=f"{action}_").stored,
            )
        ]
    return [task(use_card, player.id, "unit", unit.name) for unit in player.group if unit.id == action]


@step
@pausable
def take_turn(state: Infinities, player_id: str) -> Rule[None]:
    player = state.player(player_id)
    state.last_actor = player_id
    action = yield from choose(
        f"turn/{player_id}",
        f"{player.name}'s turn",
        lambda: _options(state, player),
        text=lambda: f"{icons_in_words(player.dice)}\n{target_health(state, player)}".strip(),
        default=lambda: usual(state, f"{player_id}/action", _options(state, player)),
    )
    warned = any(option.warning for option in _options(state, player) if option.id == action)
    spent = yield from _payment(state, player, action, warned)
    if not spent:
        state.do_next(task(take_turn, player_id))
        return
    for face in spent:
        player.dice.remove(face)
    state.habits[f"{player_id}/action"], state.actor = action, player_id
    state.note(f"{player.name} spends {icons_in_words(spent)}")
    if action == "rest":
        tell_moves(state, f"{player.name} rests", change_triggers(state, player, REST_TRIGGERS))
    state.do_next(*_tasks(player, action), task(finish_action))
