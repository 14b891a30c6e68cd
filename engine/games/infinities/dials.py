"""The numbers that players can adjust, and what follows when they do."""

from engine.dials import Dial
from engine.game import task
from engine.games.infinities.decks import CARD_DECKS, CHAPTERS, ICON_LABELS, LEADERS, QUESTS, UNITS
from engine.games.infinities.leader import level, spare_tokens
from engine.games.infinities.map.tiles import match_walls
from engine.games.infinities.modes.skirmish import (
    MAX_SCORE,
    final_score,
    is_full,
    length_reached,
    score_card,
)
from engine.games.infinities.players import to_act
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
from engine.games.infinities.units import find_unit, full_hp, hit_points, hp, usual_target
from engine.kit.numbers import Numbers
from engine.prompts import CardRef
from engine.state import Task

EXPIRIES = {"check": "next check", "round": "this round"}
GOALS = {"cards": "Cards to score", "points": "Point target", "tutorial": "Rounds to play"}


def _acting(state: Infinities) -> Player | None:
    return state.player(state.actor) if state.actor else None


def _unit_dials(state: Infinities, owner: Player, unit: Unit) -> list[Dial]:
    numbers, dials = Numbers(unit.id, f"{unit.name} ({owner.name})"), []
    if full_hp(state, unit):
        dials.append(numbers.health("hp", "HP", hit_points(state, owner, unit, _acting(state))))
    if (printed := UNITS.known(state, unit.name, "defense")) is not None:
        dials.append(numbers.printed(unit.changes, "defense", "DEF", printed, timed=True))
    return dials


def _player_dials(state: Infinities, player: Player) -> list[Dial]:
    def bonus(name: str, label: str, most: int) -> Dial:
        return player.numbers.field(player.extras, name, label, -most, most, timed=True)

    dials = (
        [player.numbers.field(player, "triggers", "Triggers", high=MAX_TRIGGERS)] if state.tracking else []
    )
    if state.counts_tiles and not state.mapped and state.round:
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
    found = [
        dial for one in state.group_owners for unit in one.group for dial in _unit_dials(state, one, unit)
    ]
    if target := state.order and usual_target(state, to_act(state)):
        found.sort(key=lambda dial: dial.id != Numbers(target[1].id).id("hp"))
    found += [dial for player in state.in_order for dial in _player_dials(state, player)]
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
        state.tell(
            "The unit is destroyed" if state.actor else "Destroyed. If by an enemy, its owner may React"
        )
        state.cut_in()
    elif owner in ("score", "goal") and (skirmish := state.skirmish):
        can_end = skirmish.length in ("points", "cards") and not skirmish.breaking_tie
        if can_end and length_reached(state):
            _queue(state, task(final_score))
    elif name.startswith("tiles/"):
        player, icon = state.player(owner), name.removeprefix("tiles/")
        if icon in ATTRIBUTES:
            state.tell(f"{player.name} {icon.title()} is level {level(state, player, icon)}")
        _hold_to_the_limits(state)


def after_card_change(state: Infinities, card: CardRef) -> None:
    for owner in state.group_owners:
        for unit in [unit for unit in owner.group if not hp(state, unit)]:
            hit_points(state, owner, unit, _acting(state)).write(0)
            state.tell(f"{unit.name} destroyed")
            state.cut_in()
    _hold_to_the_limits(state)
    for at, dealt in enumerate(state.skirmish.cards if state.skirmish else []):
        if is_full(state, dealt):
            _queue(state, task(score_card, at))
    if card.field == "walls" and any(tile.name == card.name for tile in state.tiles.values()):
        _queue(state, task(match_walls, card.name))
    if _is_read_once(card):
        state.cut_in()
    story = state.story
    if story and story.objectives and (deck := QUESTS if story.solo else CHAPTERS).name == card.deck:
        value = deck.known(state, story.saga.chapter, card.field)
        if card.name == story.saga.chapter and card.field == "objectives":
            story.objectives = int(value or 1)
        elif card.name == story.saga.chapter and not state.mapped:
            state.rift = value == "yes"


def _is_read_once(card: CardRef) -> bool:
    """Whether the open step may hold the old value, and so must begin again."""
    has_effects = any(deck.name == card.deck for deck in (LEADERS, *CARD_DECKS.values()))
    return card.field == "boxes" or (has_effects and card.field not in ("defense", "hp"))


def _hold_to_the_limits(state: Infinities) -> None:
    if any(over_a_limit(state, player) for player in state.in_order):
        state.cut_in(task(enforce_limits))


def _queue(state: Infinities, consequence: Task) -> None:
    if consequence not in state.agenda:
        state.cut_in(consequence)
