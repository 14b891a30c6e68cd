"""What players may do at any prompt. It comes at once at the action menu or an attack's roll."""

from engine.asking import Rule
from engine.game import MAP_SWITCH, Interruption, task
from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.abilities.using import use_ability
from engine.games.dungeons_of_infinity.actions.handling import drop
from engine.games.dungeons_of_infinity.exploring.card_text import Card, card_effects
from engine.games.dungeons_of_infinity.hero import inventory
from engine.games.dungeons_of_infinity.map.editing import edit_map
from engine.games.dungeons_of_infinity.objective import concede, declare_objective
from engine.games.dungeons_of_infinity.state import Dungeon, Hero
from engine.games.dungeons_of_infinity.steps import step
from engine.kit.cutting_in import out_of_turn
from engine.kit.figures import pick


def _whose(state: Dungeon, key: str, way_back: str = "") -> Rule[Hero]:
    heroes = sorted(state.heroes, key=lambda hero: hero.seat != state.active)
    return (
        yield from pick(
            state,
            key,
            "Which hero?",
            heroes,
            places.hero_option,
            default=str(heroes[0].seat),
            assume=way_back,
        )
    )


@step
def play_card_effect(state: Dungeon) -> Rule[None]:
    hero = yield from _whose(state, "effect/who", "" if state.active is None else "Another hero's card")
    yield from card_effects(Card(state, hero, hero.place))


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


def offered_now(state: Dungeon) -> list[Interruption]:
    if not state.round or state.mode == "practice":
        return []
    offered = [
        out_of_turn("effect", "Card effect", task(play_card_effect)),
        out_of_turn("ability", "Ability out of turn", task(ability_out_of_turn)),
    ]
    if inventory.is_kept(state):
        offered.append(out_of_turn("drop", "Drop Items", task(drop_out_of_turn)))
    if state.mapped:
        offered.append(out_of_turn("edit-map", "Edit the map", task(edit_map)))
        offered.append(out_of_turn("drop-map", "Stop using the map", task(drop_map), weight=0.15))
    offered.append(Interruption("objective", "Objective met", task(declare_objective), 0.2, ends_game=True))
    offered.append(Interruption("concede", "Scenario lost", task(concede), 0.1, ends_game=True))
    return offered
