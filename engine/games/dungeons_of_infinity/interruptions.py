"""What players may do at any prompt. Each waits for the open step, unless that is the action menu."""

from engine.asking import Rule
from engine.game import MAP_SWITCH, Interruption, task
from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.abilities.using import use_ability
from engine.games.dungeons_of_infinity.actions.handling import drop
from engine.games.dungeons_of_infinity.exploring.card_text import card_effects
from engine.games.dungeons_of_infinity.hero import inventory
from engine.games.dungeons_of_infinity.map.editing import edit_map
from engine.games.dungeons_of_infinity.objective import concede, declare_objective
from engine.games.dungeons_of_infinity.state import Dungeon, Hero
from engine.games.dungeons_of_infinity.steps import step
from engine.state import Task


def _whose(state: Dungeon, key: str) -> Rule[Hero]:
    heroes = sorted(state.heroes, key=lambda hero: hero.seat != state.active)
    return (yield from places.pick_hero(key, "Which hero?", heroes))


@step
def play_card_effect(state: Dungeon) -> Rule[None]:
    hero = yield from _whose(state, "effect/who")
    yield from card_effects(state, hero, hero.place)


@step
def ability_out_of_turn(state: Dungeon) -> Rule[None]:
    """Its points come off the hero's next turn, since they refresh only at a turn's end."""
    state.do_next(task(use_ability, (yield from _whose(state, "ability/who")).seat))


@step
def drop_out_of_turn(state: Dungeon) -> Rule[None]:
    state.do_next(task(drop, (yield from _whose(state, "drop/who")).seat))


@step
def drop_map(state: Dungeon) -> None:
    state.switches = [switch for switch in state.switches if switch != MAP_SWITCH]
    state.lord_path, state.ice_path = [], []
    for tile in state.tiles.values():
        tile.risk = ""
    state.tell("The map is off. The device will ask instead")


@step
def queue_interruption(state: Dungeon, name: str) -> None:
    if not state.at_menu:
        state.tell("That comes next, after this step")
    if not any(pending.step == name for pending in state.agenda):
        state.do_soon(Task(step=name))


def _later(interruption: str, label: str, then: Task, weight: float) -> Interruption:
    return Interruption(interruption, label, task(queue_interruption, then.step), weight)


def offered_now(state: Dungeon) -> list[Interruption]:
    if not state.round or state.mode == "practice":
        return []
    offered = [
        _later("effect", "Card effect", task(play_card_effect), 1),
        _later("ability", "Ability out of turn", task(ability_out_of_turn), 1),
    ]
    if inventory.is_kept(state):
        offered.append(_later("drop", "Drop Items", task(drop_out_of_turn), 1))
    if state.mapped:
        offered.append(_later("edit-map", "Edit the map", task(edit_map), 1))
        offered.append(_later("drop-map", "Stop using the map", task(drop_map), 0.15))
    offered.append(Interruption("objective", "Objective met", task(declare_objective), 0.2))
    offered.append(Interruption("concede", "Scenario lost", task(concede), 0.1))
    return offered
