"""Laying, flipping, warping and destroying tiles."""

from collections.abc import Sequence

from engine.asking import Rule, choose, choose_from
from engine.games.infinities.decks import TILES, deck_of
from engine.games.infinities.leader import all_levels, level_changes, record_loss, tell_moves
from engine.games.infinities.map.geometry import (
    SIDE_NAMES,
    empty_spaces,
    in_reach,
    occupied,
    spaces_in_reach,
    stacks_open_to,
)
from engine.games.infinities.state import TILES_IN_A_STACK, WORLDS, Infinities, Player, Tile
from engine.games.infinities.steps import step
from engine.kit.cutting_in import pausable
from engine.maps.grid import HEX, cell_of
from engine.prompts import Option


def orientations(layout: str) -> list[list[int]]:
    """Every way that these walls can lie. Mirror images count, as a tile has two sides."""
    walls = [] if layout == "none" else [int(side) for side in layout]
    turned = (
        tuple(sorted((turn + sense * side) % len(HEX.sides) for side in walls))
        for sense in (1, -1)
        for turn in HEX.sides
    )
    return [list(one) for one in dict.fromkeys(turned)]


def _ways_to_lie(state: Infinities, tile: Tile) -> list[list[int]]:
    layout = deck_of(tile).known(state, tile.name, "walls")
    return [tile.walls] if layout is None else orientations(str(layout))


def orient(state: Infinities, tile: Tile, key: str, ways_in: Sequence[int] = ()) -> Rule[None]:
    """One of `ways_in`, if there are any, must be left without a wall."""

    def option(walls: list[int]) -> Option:
        lone = len(walls) == 1
        return Option(
            id="".join(map(str, walls)) or "none",
            label=" ".join(SIDE_NAMES[side] for side in walls) or "No walls",
            warning="A wall is in your path" if ways_in and set(ways_in) <= set(walls) else "",
            cell=cell_of(key) if lone else None,
            side=walls[0] if lone else None,
        )

    def options() -> list[Option]:
        return sorted(map(option, _ways_to_lie(state, tile)), key=lambda one: bool(one.warning))

    yield from deck_of(tile).word(state, tile.name, "walls")
    chosen = options()[0].id
    if len(options()) > 1:
        chosen = yield from choose(f"tile/{key}/walls", "Walls face which way?", options, text=tile.name)
    tile.walls = next(walls for walls in _ways_to_lie(state, tile) if option(walls).id == chosen)


@step
@pausable
def match_walls(state: Infinities, name: str) -> Rule[None]:
    """After a tile's walls were corrected on its card."""
    for key, tile in state.tiles.items():
        if tile.name == name and tile.walls not in _ways_to_lie(state, tile):
            yield from orient(state, tile, key)


def name_tile(state: Infinities, key: str, title: str, text: str = "") -> Rule[str]:
    drawn = [*state.tiles.values(), *(player.first_tile for player in state.players)]
    in_play = [tile.name for tile in drawn if tile]
    options = [
        Option(id="again", label="Choose again"),
        Option(id="twin", label="This is its twin", weight=9),
    ]
    while True:
        name = yield from TILES.pick(state, key, title, text=text, in_play=in_play)
        if name not in in_play:
            return name
        if (yield from choose(f"{key}/twice", name, options, text="It is already in play.")) == "twin":
            return name


def discover(state: Infinities, player: Player, key: str, ways_in: Sequence[int]) -> Rule[None]:
    world = yield from choose_from(
        f"tile/{key}/world",
        "From which stack?",
        stacks_open_to(state, player) or list(WORLDS),
        lambda one: Option(id=one, label=WORLDS[one]),
    )
    name = yield from name_tile(state, f"tile/{key}/name", "Which tile?", f"Draw from {WORLDS[world]}")
    side = yield from choose(f"tile/{key}/side", "Which side is up?", {"top": "Top", "bottom": "Bottom"})
    tile = Tile(name=name, world=world, side="top" if side == "top" else "bottom")
    yield from TILES.word(state, name, f"{side}_type")
    yield from orient(state, tile, key, ways_in)
    state.tiles[key] = tile
    state.stacks[world] = max(0, state.stacks[world] - 1)


def flip(state: Infinities, keys: Sequence[str]) -> Rule[list[str]]:
    """Walls, standees and tokens stay as they are. Returns the levels that changed."""
    tiles = [state.tiles[key] for key in keys]
    for tile in tiles:
        yield from TILES.word(state, tile.name, "bottom_type" if tile.side == "top" else "top_type")
    before = all_levels(state)
    for tile in tiles:
        tile.side = "bottom" if tile.side == "top" else "top"
    return level_changes(state, before)


def _choose_tile(state: Infinities, player: Player, verb: str, keys: Sequence[str]) -> Rule[str | None]:
    if not keys:
        state.tell(f"No tile to {verb}", tone="warning")
        return None
    title = f"{verb.title()} which tile?"
    return (yield from choose(f"tile/{player.id}/{verb}", title, in_reach(state, player, keys)))


def flip_on_map(state: Infinities, player: Player) -> Rule[None]:
    two_sided = [key for key, tile in state.tiles.items() if tile.world]
    if key := (yield from _choose_tile(state, player, "flip", two_sided)):
        changes = yield from flip(state, [key])
        tell_moves(state, f"Flip {state.tiles[key].name}", *changes)


@step
@pausable
def place_tile(state: Infinities, player_id: str) -> Rule[None]:
    if not state.mapped:
        return
    player = state.player(player_id)
    if not stacks_open_to(state, player):
        state.tell("That stack is empty", tone="warning")
        return
    options = in_reach(state, player, empty_spaces(state))
    key = yield from choose(f"tile/{player_id}/place", "Place it where?", options)
    yield from discover(state, player, key, spaces_in_reach(state, player).get(key, []))


@step
@pausable
def warp_tile(state: Infinities, player_id: str) -> Rule[None]:
    player = state.player(player_id)
    if not state.mapped or not (key := (yield from _choose_tile(state, player, "warp", list(state.tiles)))):
        return
    options = in_reach(state, player, empty_spaces(state))
    goal = yield from choose(f"tile/{key}/warp-to", "Warp it where?", options)
    tile = state.tiles[key].model_copy()
    yield from orient(state, tile, goal)
    del state.tiles[key]
    state.tiles[goal] = tile
    for rider in state.players:
        if rider.at == key:
            rider.at = goal
    state.path, state.reason = [cell_of(key), cell_of(goal)], f"{tile.name} warps, with all that is on it"
    state.tell(state.reason)


@step
@pausable
def destroy_tile(state: Infinities, player_id: str) -> Rule[None]:
    player, taken = state.player(player_id), occupied(state)
    vacant = [key for key in state.tiles if key not in taken]
    if not state.mapped or not (key := (yield from _choose_tile(state, player, "destroy", vacant))):
        return
    before = all_levels(state)
    tile = state.tiles.pop(key)
    if tile.world:
        state.stacks[tile.world] = min(TILES_IN_A_STACK, state.stacks[tile.world] + 1)
    else:
        state.rift = False
    if tile.owner:
        record_loss(state, player, state.player(tile.owner))
    state.path, state.reason = [], ""
    tell_moves(state, f"{tile.name} leaves the map", *level_changes(state, before))
