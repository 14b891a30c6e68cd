"""The numbers that players can adjust, and what follows when they do."""

from engine.dials import Dial
from engine.game import task
from engine.games.infinities.decks import ICON_LABELS, UNITS
from engine.games.infinities.leader import spare_tokens
from engine.games.infinities.modes.skirmish import MAX_SCORE, final_score, target_reached
from engine.games.infinities.state import (
    ATTRIBUTES,
    MAX_TRIGGERS,
    TILES_IN_A_STACK,
    WORLDS,
    Infinities,
    Player,
    Unit,
)
from engine.games.infinities.tableau import enforce_limits, over_a_limit
from engine.games.infinities.units import find_unit, full_hp, hit_points
from engine.kit.numbers import Numbers

EXPIRIES = {"check": "next check", "round": "this round"}
GOALS = {"cards": "Cards to score", "points": "Point target", "tutorial": "Rounds to play"}


def _unit_dials(state: Infinities, owner: Player, unit: Unit) -> list[Dial]:
    numbers, dials = Numbers(unit.id, f"{unit.name} ({owner.name})"), []
    if full_hp(state, unit):
        dials.append(numbers.health("hp", "HP", hit_points(state, owner, unit)))
    if (printed := UNITS.known(state, unit.name, "defense")) is not None:
        dials.append(numbers.printed(unit.changes, "defense", "DEF", printed, timed=True))
    return dials


def _player_dials(state: Infinities, player: Player) -> list[Dial]:
    def bonus(name: str, label: str, most: int) -> Dial:
        return player.numbers.field(player.extras, name, label, -most, most, timed=True)

    dials = (
        [player.numbers.field(player, "triggers", "Triggers", high=MAX_TRIGGERS)] if state.tracking else []
    )
    if not state.mapped and state.round:
        spare = spare_tokens(state, player)
        for icon, label in ICON_LABELS.items():
            most = player.held.get(icon, 0) + spare
            dials.append(
                player.numbers.field(player.held, icon, f"{label} tiles", high=most, name=f"tiles/{icon}")
            )
    for attribute in ATTRIBUTES:
        dials.append(bonus(f"{attribute}/sum", f"{attribute.title()} sum bonus", 20))
        dials.append(bonus(f"{attribute}/dice", f"{attribute.title()} extra dice", 4))
    return [*dials, bonus("reach", "Reach bonus", 9)]


def dials(state: Infinities) -> list[Dial]:
    found = [dial for player in state.in_order for dial in _player_dials(state, player)]
    found += [
        dial for one in state.group_owners for unit in one.group for dial in _unit_dials(state, one, unit)
    ]
    if not state.round:
        return found
    if skirmish := state.skirmish:
        found += [
            Dial.on(skirmish.scores, team, f"score/{team}", state.team_name(team), "Score", high=MAX_SCORE)
            for team in state.teams
        ]
        if skirmish.length in GOALS:
            found.append(Dial.on(skirmish, "goal", "goal", "Table", GOALS[skirmish.length], 1, MAX_SCORE))
    if state.mapped:
        found += [
            Dial.on(state.stacks, world, f"stack/{world}", name, "Tiles left", high=TILES_IN_A_STACK)
            for world, name in WORLDS.items()
        ]
    else:
        read, write = lambda: int(state.rift), lambda value: setattr(state, "rift", bool(value))
        found.append(Dial("rift", "Table", "Rift in play", read, write, high=1))
    return [*found, Dial.on(state, "round", "round", "Table", "Round", 1, 999)]


def after_adjustment(state: Infinities, dial: str) -> None:
    owner, _, name = dial.partition("/")
    if name == "hp" and not find_unit(state, owner):
        state.tell("The unit is destroyed")
        state.cut_in()
    elif owner in ("score", "goal") and target_reached(state):
        if task(final_score) not in state.agenda:
            state.cut_in(task(final_score))
    elif name.startswith("tiles/") and over_a_limit(state, state.player(owner)):
        state.cut_in(task(enforce_limits))
