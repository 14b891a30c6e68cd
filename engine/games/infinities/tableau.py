"""Groups and timelines: adding cards, taking them away, and the limits on both."""

from collections.abc import Sequence

from engine.asking import Rule, choose
from engine.games.infinities.decks import CARD_DECKS
from engine.games.infinities.leader import limit, record_loss
from engine.games.infinities.map.geometry import reach_warning
from engine.games.infinities.state import Infinities, Player, Prepared, Unit
from engine.games.infinities.steps import step
from engine.games.infinities.units import find_unit, new_unit, remove_unit
from engine.kit.cutting_in import pausable
from engine.prompts import Option

CARD_KINDS = {"unit": "A unit card", "action": "An action card"}


def _draw_back(key: str, title: str, cards: Sequence[Unit | Prepared]) -> Rule[int]:
    options = {str(at): card.name for at, card in enumerate(cards)}
    return int((yield from choose(key, title, options, text="Take which card back into your hand?")))


def _position(key: str, names: Sequence[str]) -> Rule[int]:
    if not names:
        return 0
    options = {str(at): f"Before {name}" for at, name in enumerate(names)}
    end = str(len(names))
    places = {end: "At the end", **options}
    return int((yield from choose(key, "Where in the row?", places, default=end, assume="Place in the row")))


def add_to_group(state: Infinities, player: Player, name: str) -> Rule[None]:
    staying, drawn = list(player.group), None
    if len(staying) >= limit(state, player, "agility"):
        drawn = staying.pop((yield from _draw_back(f"group/{player.id}/full", "Group is full", staying)))
    at = yield from _position(f"group/{player.id}/position", [unit.name for unit in staying])
    if drawn:
        remove_unit(state, player, drawn)
    player.group.insert(at, new_unit(state, name))
    state.note(f"{name} joins {player.name}'s group")


def add_to_timeline(state: Infinities, player: Player, kind: str) -> Rule[None]:
    name = yield from CARD_DECKS[kind].pick(state, f"timeline/{player.id}/name", f"Which {kind}?")
    staying = list(player.timeline)
    if len(staying) >= limit(state, player, "energy"):
        staying.pop((yield from _draw_back(f"timeline/{player.id}/full", "Timeline is full", staying)))
    at = yield from _position(f"timeline/{player.id}/position", [card.name for card in staying])
    if (yield from CARD_DECKS[kind].word(state, name, "prepared")) != "none":
        yield from CARD_DECKS[kind].number(state, name, "prepared_by")
    staying.insert(at, Prepared(kind=kind, name=name))
    player.timeline = staying


@step
@pausable
def prepare_card(state: Infinities, player_id: str) -> Rule[None]:
    player = state.player(player_id)
    options = {"none": "Nothing", **CARD_KINDS}
    kind = yield from choose(f"timeline/{player_id}/prepare", f"{player.name} prepares", options)
    if kind != "none":
        yield from add_to_timeline(state, player, kind)


def over_a_limit(state: Infinities, player: Player) -> bool:
    over_group = len(player.group) > limit(state, player, "agility")
    return state.tracking and (over_group or len(player.timeline) > limit(state, player, "energy"))


@step
@pausable
def enforce_limits(state: Infinities) -> Rule[None]:
    for player in state.in_order:
        while over_a_limit(state, player):
            if len(player.group) > limit(state, player, "agility"):
                at = yield from _draw_back(f"limit/{player.id}/group", f"{player.name}: group", player.group)
                remove_unit(state, player, player.group[at])
            else:
                title = f"{player.name}: timeline"
                player.timeline.pop(
                    (yield from _draw_back(f"limit/{player.id}/timeline", title, player.timeline))
                )


@step
@pausable
def remove_card(state: Infinities, player_id: str, destroying: bool) -> Rule[None]:
    """A card leaves a group or timeline: destroyed, or merely drawn or discarded."""
    player, options = state.player(player_id), []
    for owner in state.group_owners:
        warning = reach_warning(state, player, owner)
        places = [(unit.id, unit.name, "group") for unit in owner.group]
        places += [(f"{owner.id}/{at}", card.name, "timeline") for at, card in enumerate(owner.timeline)]
        options += [
            Option(id=card_id, label=name, hint=f"{owner.name}'s {area}", warning=warning)
            for card_id, name, area in places
        ]
        if destroying and not state.tracking:
            options.append(Option(id=f"{owner.id}/", label=f"{owner.name}: other", warning=warning))
    if not options:
        state.tell("No card is in play", tone="warning")
        return
    chosen = yield from choose(f"remove/{player_id}", "Which card?", options)
    if found := find_unit(state, chosen):
        owner, name = found[0], found[1].name
        remove_unit(state, *found)
    else:
        owner_id, at = chosen.split("/")
        owner = state.player(owner_id)
        name = owner.timeline.pop(int(at)).name if at else "card"
    if destroying:
        record_loss(state, player, owner)
    state.note(f"{owner.name}'s {name} {'is destroyed' if destroying else 'leaves play'}")
