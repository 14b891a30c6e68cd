"""Playing cards, and the menu through which any card's text reaches the device."""

from dataclasses import replace
from functools import partial

from engine.asking import Rule, choose, number, yes_no
from engine.game import task
from engine.games.infinities.actions.movement import flip_by_card, move_by_card, warp_by_card
from engine.games.infinities.checks import call_check, roll_check, tell_check
from engine.games.infinities.control import control_a_tile, destroy_token
from engine.games.infinities.decks import CARD_DECKS, DECKS, EFFECTS, EMPOWERED, ICON_LABELS, LENGTHS, NUMBERS
from engine.games.infinities.leader import change_triggers
from engine.games.infinities.map.tiles import destroy_tile, place_tile, warp_tile
from engine.games.infinities.players import choose_player, concerned
from engine.games.infinities.state import MAX_TRIGGERS, Infinities
from engine.games.infinities.steps import step
from engine.games.infinities.tableau import (
    CARD_KINDS,
    add_to_group,
    enforce_limits,
    prepare_card,
    remove_card,
)
from engine.games.infinities.units import affect_hp, attack, choose_unit
from engine.kit.cutting_in import pausable
from engine.kit.effects import DONE, UNNAMED, VARIES, Effect, Line, StoredLine, play_effect
from engine.kit.numbers import Numbers
from engine.prompts import Option
from engine.state import Task


def _first_step(who: str, effect: str, line: StoredLine) -> Task:
    return {
        "damage": task(affect_hp, who, "damage", line),
        "heal": task(affect_hp, who, "heal", line),
        "attack": task(attack, who),
        "check": task(call_check, who, line=line),
        "bonus": task(change_number, who, line),
        "move": task(move_by_card, who, line),
        "warp": task(warp_by_card, who, line),
        "control": task(control_a_tile, who),
        "destroy-token": task(destroy_token, who),
        "destroy-card": task(remove_card, who, True),
        "remove-card": task(remove_card, who, False),
        "play": task(play_card, who),
        "prepare": task(prepare_card, who),
        "convert": task(convert_by_card, who, line),
        "triggers": task(triggers_by_card, who, line),
        "flip": task(flip_by_card, who),
        "place-tile": task(place_tile, who),
        "warp-tile": task(warp_tile, who),
        "destroy-tile": task(destroy_tile, who),
    }[effect]


def _is_followed(state: Infinities, effect: str) -> bool:
    if effect in ("move", "warp"):
        return state.tracking or state.mapped
    if effect in ("prepare", "convert", "triggers"):
        return state.tracking
    if effect in ("control", "destroy-token", "flip"):
        return state.counts_tiles
    return state.mapped or not effect.endswith("-tile")


@step
@pausable
def resolve_effects(
    state: Infinities, player_id: str, source: str, line: StoredLine = None, more: bool = False
) -> Rule[None]:
    """One line of a card at a time. A card with no name is taken to have one, unless the players say."""
    this, habit = Line.restored(line, DECKS), f"{player_id}/effect"
    tasks: list[Task] = []

    def begin(effect: str, line: Line) -> None:
        state.habits[habit] = effect
        tasks.extend([_first_step(player_id, effect, line.stored), task(enforce_limits)])

    def effects() -> list[Effect]:
        return [
            Effect(id, label, partial(begin, id), _is_followed(state, id)) for id, label in EFFECTS.items()
        ]

    question = (
        "what else?"
        if more
        else "empowered, so give all its effects."
        if EMPOWERED in this.prefix
        else "any effect?"
    )
    following = yield from play_effect(
        state,
        f"effect/{player_id}",
        source,
        effects,
        this,
        text=f"{state.player(player_id).name}: {question}",
        done="Done",
        default=DONE if more else VARIES if this.deck else state.habits.get(habit, "damage"),
        assume="Another effect" if more else "",
    )
    if following:
        rest = task(resolve_effects, player_id, source, following.stored, more=following is not UNNAMED)
        state.do_next(*tasks, rest)


@step
@pausable
def empower(
    state: Infinities, player_id: str, attribute: str, difficulty: int, source: str, line: StoredLine
) -> Rule[None]:
    player, card = state.player(player_id), Line.restored(line, DECKS)
    if card.deck and card.deck in CARD_DECKS.values():
        # The card may have been corrected since it was played.
        difficulty = yield from card.deck.number(state, card.card, "empower")
    if difficulty:
        result = yield from roll_check(state, player, attribute, attribute, lambda: difficulty)
        tell_check(state, result, "Empowered" if result.passed else "Not empowered")
        if result.passed:
            card = replace(card, prefix=card.prefix + EMPOWERED)
    state.do_next(task(resolve_effects, player_id, source, card.stored))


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
    line = Line(CARD_DECKS[kind], name).stored
    whether = yes_no(f"empower/{player_id}", "Empower it?", text=text, default=True, throws=True)
    if difficulty and (yield from whether):
        state.do_next(task(empower, player_id, "energy", difficulty, name, line))
    else:
        state.do_next(task(resolve_effects, player_id, name, line))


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
def convert_by_card(state: Infinities, player_id: str, line: StoredLine = None) -> Rule[None]:
    card = Line.restored(line, DECKS)
    owner = yield from concerned(state, f"convert/{player_id}/whose", "Whose die?", player_id, card)
    state.do_next(task(convert_die, owner.id))


@step
@pausable
def triggers_by_card(state: Infinities, player_id: str, line: StoredLine = None) -> Rule[None]:
    card, key = Line.restored(line, DECKS), f"triggers/{player_id}"
    owner = yield from concerned(state, f"{key}/whose", "Whose Triggers?", player_id, card)
    by = number(f"{key}/{owner.id}", "Gain or lose", -MAX_TRIGGERS, MAX_TRIGGERS, default=1)
    change = yield from card.says(state, "amount", by)
    state.tell(f"{owner.name} {change_triggers(state, owner, change)}")


@step
@pausable
def change_number(state: Infinities, player_id: str, line: StoredLine = None) -> Rule[None]:
    card, key = Line.restored(line, DECKS), f"bonus/{player_id}"
    name = yield from card.says(state, "kind", choose(key, "Which number?", NUMBERS))
    by = number(f"{key}/amount", "By how much?", -9, 9, default=1, typical=(-1, 2))
    amount = yield from card.says(state, "amount", by)
    length = yield from card.says(state, "length", choose(f"{key}/length", "For how long?", LENGTHS))
    if name == "defense":
        _, unit = yield from choose_unit(state, state.player(player_id), name, state.group_owners)
        numbers, lasting, what = Numbers(unit.id), unit.changes, f"{unit.name} DEF"
    else:
        owner = yield from concerned(state, f"{key}/whose", "Whose?", player_id, card)
        numbers, lasting, what = owner.numbers, owner.extras, f"{owner.name} {NUMBERS[name]}"
    if length == "always":
        lasting[name] = lasting.get(name, 0) + amount
    else:
        numbers.modify(state, name, amount, length, card.card or "card")
    state.tell(f"{what} {amount:+}, {LENGTHS[length].lower()}")
