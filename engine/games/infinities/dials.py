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
from engine.games.infinities.steps import cut_in
from engine.games.infinities.tableau import enforce_limits, over_a_limit
from engine.games.infinities.units import find_unit, full_hp, hp, remove_unit

EXPIRIES = {"check": "next check", "round": "this round"}
GOALS = {"cards": "Cards to score", "points": "Point target", "tutorial": "Rounds to play"}


def _unit_dials(state: Infinities, owner: Player, unit: Unit) -> list[Dial]:
    group, dials = f"{unit.name} ({owner.name})", []
    if full := full_hp(state, unit):

        def read() -> int:
            return hp(state, unit) if find_unit(state, unit.id) else 0

        def write(value: int) -> None:
            unit.damage = full - value
            if not value:
                remove_unit(state, owner, unit)

        dials.append(Dial(f"{unit.id}/hp", group, "HP", read, write, high=full))
    if (known := UNITS.known(state, unit.name, "defense")) is not None:
        printed = int(known)
        dials.append(
            Dial(
                f"{unit.id}/defense",
                group,
                "DEF",
                lambda: printed + unit.defense_change,
                lambda value: setattr(unit, "defense_change", value - printed),
                timed=True,
            )
        )
    return dials


def _player_dials(state: Infinities, player: Player) -> list[Dial]:
    def bonus(name: str, label: str, most: int) -> Dial:
        return Dial.on(player.extras, name, player.dial(name), player.name, label, -most, most, timed=True)

    dials = []
    if state.tracking:
        dials.append(
            Dial.on(player, "triggers", player.dial("triggers"), player.name, "Triggers", high=MAX_TRIGGERS)
        )
    if not state.mapped and state.round:
        spare = spare_tokens(state, player)
        for icon, label in ICON_LABELS.items():
            dial, most = player.dial(f"tiles/{icon}"), player.held.get(icon, 0) + spare
            dials.append(Dial.on(player.held, icon, dial, player.name, f"{label} tiles", high=most))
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
        cut_in(state)
    elif owner in ("score", "goal") and target_reached(state):
        if task(final_score) not in state.agenda:
            cut_in(state, task(final_score))
    elif name.startswith("tiles/") and over_a_limit(state, state.player(owner)):
        cut_in(state, task(enforce_limits))
