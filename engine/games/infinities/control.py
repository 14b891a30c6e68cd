"""Control tokens. A token's spot is a cell's key with the map on, and just a tile type without it."""

from engine.asking import Rule, choose, choose_from, number
from engine.game import task
from engine.games.infinities.decks import ICON_LABELS, TYPE_LABELS
from engine.games.infinities.leader import (
    all_levels,
    change_triggers,
    has_trigger,
    level_changes,
    record_loss,
    spare_tokens,
    tell_moves,
    tiles_held,
)
from engine.games.infinities.map.geometry import in_reach, tile_option
from engine.games.infinities.players import choose_player
from engine.games.infinities.state import NO_TYPE, Infinities, Player
from engine.games.infinities.steps import step
from engine.games.infinities.switches import FREE_WARP_CONTROL
from engine.kit.cutting_in import pausable
from engine.prompts import Option


def type_options() -> list[Option]:
    return [
        Option(id=icon, label=label, weight=0.05 if icon == NO_TYPE else 1)
        for icon, label in TYPE_LABELS.items()
    ]


def flipped_options(was: str) -> list[Option]:
    """A tile's other side is seldom of the same type."""
    return sorted(type_options(), key=lambda option: option.id == was)


def token_spots(state: Infinities, owner: Player) -> list[Option]:
    if state.mapped:
        return [tile_option(state, key) for key, tile in state.tiles.items() if tile.owner == owner.id]
    return [Option(id=icon, label=f"{TYPE_LABELS[icon]} tile") for icon, count in owner.held.items() if count]


def lift_token(state: Infinities, owner: Player, spot: str) -> None:
    if state.mapped:
        state.tiles[spot].owner = None
    else:
        owner.held[spot] = max(0, owner.held.get(spot, 0) - 1)


def place_token(state: Infinities, owner: Player, spot: str) -> None:
    if state.mapped:
        state.tiles[spot].owner = owner.id
    else:
        owner.held[spot] = owner.held.get(spot, 0) + 1


def free_a_token(state: Infinities, player: Player) -> Rule[None]:
    """With none to spare, one comes off a tile."""
    while not spare_tokens(state, player) and (spots := token_spots(state, player)):
        held = tiles_held(state, player).total()
        spot = yield from choose_from(
            f"token/{player.id}/pick-up", "Out of tokens", spots, lambda spot: spot, text="Pick up which?"
        )
        lift_token(state, player, spot.id)
        if tiles_held(state, player).total() < held:
            state.tell(f"{player.name} picks up the token from {spot.label}")
            return


def _holders(state: Infinities, player: Player, spot: str) -> list[Player]:
    """Who might have a token on this tile."""
    others = [other for other in state.in_order if other is not player]
    if state.mapped:
        return [other for other in others if other.id == state.tiles[spot].owner]
    return [other for other in others if other.held.get(spot)]


@step
@pausable
def offer_control(state: Infinities, player_id: str, spot: str, how: str) -> Rule[None]:
    """`how` is "entry", "warp", "card", or "told" of a move that the device did not follow.

    An entry cannot replace a token.
    """
    player = state.player(player_id)
    if spot not in (state.tiles if state.mapped else TYPE_LABELS):
        return
    owner = state.tiles[spot].owner if state.mapped else None
    free = how == "warp" and state.switched_on(FREE_WARP_CONTROL.id)
    if owner == player_id or (owner and how == "entry"):
        return
    if how != "card" and not free and not has_trigger(state, player):
        return
    options = [] if owner else [Option(id="open", label="Control it", hint="It has no token", weight=4)]
    if how != "entry":
        options += [Option(id=one.id, label=f"Take from {one.name}") for one in _holders(state, player, spot)]
    if how in ("entry", "warp"):
        options.append(Option(id="no", label="Leave it"))
    key, title = f"control/{player_id}/{spot}", f"{player.name}: control?"
    text = "" if how == "card" else "For free." if free else "Costs 1 Trigger."
    chosen = yield from choose_from(
        key,
        title,
        options,
        lambda option: option,
        text=text,
        default="open",
        assume="It had a token" if how == "told" else "",
    )
    if chosen.id == "no":
        return
    if how == "card":
        free = not state.tracking or (yield from _card_says_free(state, player, key))
    before = all_levels(state)
    yield from free_a_token(state, player)
    if chosen.id != "open":
        lift_token(state, state.player(chosen.id), spot)
        record_loss(state, player, state.player(chosen.id))
    place_token(state, player, spot)
    paid = [] if free else [change_triggers(state, player, -1)]
    tile = state.tiles[spot].name if state.mapped else TYPE_LABELS[spot]
    taken = f"{player.name} controls {tile}"
    state.note(taken)
    tell_moves(state, *(level_changes(state, before) or [taken]), *paid, tone="good")


def _card_says_free(state: Infinities, player: Player, key: str) -> Rule[bool]:
    def options() -> list[Option]:
        warning = "" if has_trigger(state, player) else "No Triggers left"
        return [Option(id="pay", label="Pay 1 Trigger", warning=warning), Option(id="free", label="For free")]

    return (yield from choose(f"{key}/cost", "At what cost?", options)) == "free"


@step
@pausable
def control_a_tile(state: Infinities, player_id: str, how: str = "card") -> Rule[None]:
    player = state.player(player_id)
    # A first tile of a type is worth the most, since level 2 adds to the other checks.
    options = sorted(
        type_options(), key=lambda option: option.id == NO_TYPE or bool(player.held.get(option.id))
    )
    if state.mapped:
        spots = [key for key, tile in state.tiles.items() if tile.owner != player_id]
        options = in_reach(state, player, spots)
    if not options:
        state.tell("No tile to control", tone="warning")
        return
    spot = yield from choose(f"control/{player_id}/which", f"{player.name} controls", options)
    state.do_next(task(offer_control, player_id, spot, how))


@step
@pausable
def destroy_token(state: Infinities, player_id: str) -> Rule[None]:
    player = state.player(player_id)
    owners = [owner for owner in state.in_order if token_spots(state, owner)]
    if not owners:
        state.tell("No token to destroy", tone="warning")
        return
    enemy = next((owner.id for owner in owners if owner.team != player.team), None)
    owner = yield from choose_player(state, f"token/{player_id}/whose", "Whose token?", owners, enemy)
    spots = token_spots(state, owner)
    if state.mapped:
        spots = in_reach(state, player, [spot.id for spot in spots])
    if not spots:
        return
    spot = yield from choose(f"token/{player_id}/{owner.id}", "Destroy which token?", spots)
    before = all_levels(state)
    lift_token(state, owner, spot)
    record_loss(state, player, owner)
    tell_moves(state, f"{owner.name} loses a token", *level_changes(state, before))


@step
@pausable
def recount_tiles(state: Infinities) -> Rule[None]:
    """For tokens that changed hands without the device being told."""
    player = yield from choose_player(state, "recount/who", "Whose tiles?")
    options = {icon: f"{label}: {player.held.get(icon, 0)}" for icon, label in ICON_LABELS.items()}
    icon = yield from choose(f"recount/{player.id}", "Which type?", options)

    def most() -> int:
        return player.held.get(icon, 0) + spare_tokens(state, player)

    count = yield from number(
        f"recount/{player.id}/{icon}",
        f"{ICON_LABELS[icon]} tiles held",
        0,
        most,
        default=player.held.get(icon, 0),
        typical=(0, 4),
    )
    before = all_levels(state)
    player.held[icon] = count
    tell_moves(state, *level_changes(state, before))
