"""Moving standees and flipping single tiles, with or without the map."""

from engine.asking import Rule, choose, number
from engine.game import task
from engine.games.infinities.control import (
    flipped_options,
    lift_token,
    offer_control,
    place_token,
    type_options,
)
from engine.games.infinities.decks import DECKS
from engine.games.infinities.leader import all_levels, has_event, level_changes, tell_moves
from engine.games.infinities.map.moves import Arrival, step_on_map, warp_on_map
from engine.games.infinities.map.tiles import flip_on_map
from engine.games.infinities.players import concerned
from engine.games.infinities.state import Infinities, Player
from engine.games.infinities.steps import step
from engine.kit.cutting_in import pausable
from engine.kit.effects import Line, StoredLine
from engine.prompts import Option

BASIC_SPACES = 2


def _step_without_map(state: Infinities, player: Player, key: str, text: str) -> Rule[Arrival | None]:
    options = type_options()
    if has_event(state, player, "agility"):
        options.append(Option(id="warp", label="Warp in reach", hint="Agility event"))
    options.append(Option(id="stop", label="Stop here", weight=2))
    chosen = yield from choose(key, f"{player.name} enters", options, text=f"Which type of tile? {text}")
    if chosen == "stop":
        return None
    how = "entry"
    if chosen == "warp":
        how, chosen = "warp", (yield from choose(f"{key}/warp", "Warp to which type?", type_options()))
    player.tile_type = chosen
    return Arrival(chosen, how)


@step
def move(state: Infinities, player_id: str, spaces: int = BASIC_SPACES, basic: bool = True) -> None:
    """Only the basic action has the half move."""
    state.path, state.reason = [], ""
    state.do_next(task(move_one_space, player_id, spaces, basic), task(report_move))


@step
@pausable
def move_one_space(state: Infinities, player_id: str, left: int, half_move: bool) -> Rule[None]:
    player, key, text = state.player(player_id), f"move/{player_id}/{left}", f"Spaces left: {left}"
    if state.mapped:
        arrival = yield from step_on_map(state, player, key, text, half_move)
    else:
        arrival = yield from _step_without_map(state, player, key, text)
    if arrival:
        if left > 1 and not arrival.ends_move:
            state.do_next(task(move_one_space, player_id, left - 1, False))
        state.do_next(task(offer_control, player_id, arrival.spot, arrival.how))


@step
def report_move(state: Infinities) -> None:
    if state.reason:
        state.tell(state.reason)


@step
@pausable
def move_by_card(state: Infinities, player_id: str, line: StoredLine = None) -> Rule[None]:
    card = Line.restored(line, DECKS)
    mover = yield from concerned(state, f"move/{player_id}/who", "Move whom?", player_id, card)
    how_far = number(f"move/{player_id}/spaces", "How many spaces?", 1, 9, typical=(1, 2))
    spaces = yield from card.says(state, "amount", how_far)
    state.do_next(task(move, mover.id, spaces, False))


@step
@pausable
def warp_by_card(state: Infinities, player_id: str, line: StoredLine = None) -> Rule[None]:
    card = Line.restored(line, DECKS)
    mover = yield from concerned(state, f"warp/{player_id}/who", "Warp whom?", player_id, card)
    state.path, state.reason = [], ""
    if state.mapped:
        arrival = yield from warp_on_map(state, mover, state.player(player_id))
    else:
        mover.tile_type = yield from choose(f"warp/{mover.id}", "Warp to which type?", type_options())
        arrival = Arrival(mover.tile_type)
    if arrival:
        state.do_next(task(report_move), task(offer_control, mover.id, arrival.spot, arrival.how))


@step
@pausable
def flip_by_card(state: Infinities, player_id: str) -> Rule[None]:
    if state.mapped:
        yield from flip_on_map(state, state.player(player_id))
        return
    key = f"flip/{player_id}"
    was = yield from choose(f"{key}/was", "Its type before?", type_options())
    now = yield from choose(f"{key}/now", "Its type now?", flipped_options(was))
    holders = {one.id: one.name for one in state.in_order if one.held.get(was)}
    standing = {one.id: one.name for one in state.in_order if state.tracking and one.tile_type == was}
    nobody = {"nobody": "Nobody"}
    holder = holders and (yield from choose(f"{key}/token", "Who controls it?", nobody | holders))
    stander = standing and (yield from choose(f"{key}/standee", "Who stands on it?", nobody | standing))
    before = all_levels(state)
    for player in state.in_order:
        if player.id == holder and player.held.get(was):
            lift_token(state, player, was)
            place_token(state, player, now)
        if player.id == stander:
            player.tile_type = now
    tell_moves(state, "Tile flipped", *level_changes(state, before))
