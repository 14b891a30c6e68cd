"""Playing cards, and the menu through which any card's text reaches the device."""

from functools import partial

from engine.asking import Rule, choose, number, yes_no
from engine.game import task
from engine.games.infinities.actions.movement import flip_by_card, move_by_card, warp_by_card
from engine.games.infinities.checks import call_check, make_check
from engine.games.infinities.control import control_a_tile, destroy_token
from engine.games.infinities.decks import CARD_DECKS, ICON_LABELS
from engine.games.infinities.leader import change_triggers, choose_player
from engine.games.infinities.map.tiles import destroy_tile, place_tile, warp_tile
from engine.games.infinities.state import MAX_TRIGGERS, Infinities
from engine.games.infinities.steps import step
from engine.games.infinities.tableau import (
    CARD_KINDS,
    add_to_group,
    enforce_limits,
    prepare_card,
    remove_card,
)
from engine.games.infinities.units import affect_hp, attack
from engine.kit.cutting_in import pausable
from engine.kit.effects import Effect, play_effect
from engine.prompts import Option
from engine.state import Task


def _effects(state: Infinities, who: str, source: str) -> list[Effect]:
    def effect(id: str, label: str, first: Task, possible: bool = True) -> Effect:
        then = task(enforce_limits), task(resolve_effects, who, source)
        return Effect(id, label, lambda line: state.do_next(first, *then), possible)

    placed = state.tracking or state.mapped
    return [
        effect("damage", "Deal damage", task(affect_hp, who, "damage")),
        effect("heal", "Heal", task(affect_hp, who, "heal")),
        effect("attack", "Attack", task(attack, who)),
        effect("check", "Roll a check", task(call_check, who)),
        effect("move", "Move a standee", task(move_by_card, who), placed),
        effect("warp", "Warp a standee", task(warp_by_card, who), placed),
        effect("control", "Control a tile", task(control_a_tile, who)),
        effect("destroy-token", "Destroy a token", task(destroy_token, who)),
        effect("destroy-card", "Destroy a card", task(remove_card, who, True)),
        effect("remove-card", "Take a card back", task(remove_card, who, False)),
        effect("play", "Play a card", task(play_card, who), state.tracking),
        effect("prepare", "Prepare a card", task(prepare_card, who), state.tracking),
        effect("convert", "Convert a die", task(convert_by_card, who), state.tracking),
        effect("triggers", "Change Triggers", task(triggers_by_card, who), state.tracking),
        effect("flip", "Flip a tile", task(flip_by_card, who)),
        effect("place-tile", "Place a tile", task(place_tile, who), state.mapped),
        effect("warp-tile", "Warp a tile", task(warp_tile, who), state.mapped),
        effect("destroy-tile", "Destroy a tile", task(destroy_tile, who), state.mapped),
    ]


@step
@pausable
def resolve_effects(state: Infinities, player_id: str, source: str) -> Rule[None]:
    text = f"{state.player(player_id).name}: any effect?"
    effects = partial(_effects, state, player_id, source)
    yield from play_effect(state, f"effect/{player_id}", source, effects, text=text, done="Done")


@step
@pausable
def card_effect(state: Infinities) -> Rule[None]:
    """An effect outside any action, such as a Prepared card's or a chapter's special rule."""
    player = yield from choose_player(state, "effect/who", "Whose effect?")
    state.do_next(task(resolve_effects, player.id, "Card effect"))


@step
@pausable
def use_card(state: Infinities, player_id: str, kind: str, name: str) -> Rule[None]:
    """The check comes before targets and effects."""
    difficulty = yield from CARD_DECKS[kind].number(state, name, "empower")
    text = f"Energy check ({difficulty})"
    empowering = difficulty and (
        yield from yes_no(f"empower/{player_id}", "Empower it?", text=text, default=True)
    )
    state.do_next(task(resolve_effects, player_id, name))
    if empowering:
        state.do_next(task(make_check, player_id, "energy", difficulty))


@step
@pausable
def play_card(state: Infinities, player_id: str) -> Rule[None]:
    player = state.player(player_id)
    options = [Option(id=kind, label=label, hint="From the hand") for kind, label in CARD_KINDS.items()]
    options += [
        Option(id=str(at), label=card.name, hint="From the timeline", weight=0.5)
        for at, card in enumerate(player.timeline)
    ]
    source = yield from choose(f"play/{player_id}", f"{player.name} plays", options)
    if source in CARD_KINDS:
        kind = source
        name = yield from CARD_DECKS[kind].pick(state, f"play/{player_id}/name", f"Which {kind}?")
    else:
        kind, name = player.timeline[int(source)].kind, player.timeline[int(source)].name
    if kind == "unit":
        yield from add_to_group(state, player, name)
    else:
        state.do_next(task(use_card, player_id, kind, name))
    if source not in CARD_KINDS:
        del player.timeline[int(source)]


@step
@pausable
def convert_die(state: Infinities, player_id: str) -> Rule[None]:
    player = state.player(player_id)
    locked = {icon: ICON_LABELS[icon] for icon in player.dice}
    if not locked:
        state.tell(f"{player.name} has no die to convert", tone="warning")
        return
    old = player.dice[0]
    if len(locked) > 1:
        old = yield from choose(f"convert/{player_id}/from", "Convert which die?", locked)
    faces = {icon: label for icon, label in ICON_LABELS.items() if icon != old}
    new = yield from choose(f"convert/{player_id}/to", f"Turn {locked[old]} to", faces)
    player.dice[player.dice.index(old)] = new
    state.note(f"{player.name}: {locked[old]} -> {faces[new]}")


@step
@pausable
def convert_by_card(state: Infinities, player_id: str) -> Rule[None]:
    owner = yield from choose_player(state, f"convert/{player_id}/whose", "Whose die?", default=player_id)
    state.do_next(task(convert_die, owner.id))


@step
@pausable
def triggers_by_card(state: Infinities, player_id: str) -> Rule[None]:
    key = f"triggers/{player_id}"
    owner = yield from choose_player(state, f"{key}/whose", "Whose Triggers?", default=player_id)
    change = yield from number(f"{key}/{owner.id}", "Gain or lose", -MAX_TRIGGERS, MAX_TRIGGERS, default=1)
    state.tell(owner.name, working=[change_triggers(state, owner, change)])
