"""The map as the page draws it."""

from engine.games.infinities.decks import TYPE_LABELS, deck_of
from engine.games.infinities.leader import type_of
from engine.games.infinities.state import COLOUR_NAMES, WORLDS, Infinities, Player, Tile
from engine.maps.grid import HEX, cell_of
from engine.view import MapCell, MapView, Token

TYPE_COLOURS = {"agility": "green", "energy": "blue", "power": "red", "boost": "yellow", "will": "purple"}


def colour_of(state: Infinities, player: Player) -> str:
    """A player who is named after a colour has it. The others take what is left, by seat."""
    named = [one.name.capitalize() for one in state.players]
    seat = state.players.index(player)
    if named[seat] in COLOUR_NAMES:
        return named[seat].lower()
    left = [colour for colour in COLOUR_NAMES if colour not in named]
    return left[sum(name not in COLOUR_NAMES for name in named[:seat])].lower()


def _mark(player: Player) -> str:
    """The seat number keeps two players with one initial apart."""
    return player.name[0].upper() + player.id.removeprefix("p")


def _cell(state: Infinities, key: str, tile: Tile) -> MapCell:
    tokens = [
        Token(label=_mark(one), name=one.name, colour=colour_of(state, one))
        for one in state.players
        if one.at == key
    ]
    if tile.owner:
        owner = state.player(tile.owner)
        colour = colour_of(state, owner)
        tokens.append(Token(label=f"*{owner.id[1:]}", name=f"{owner.name}'s token", colour=colour))
    kind, influence = type_of(state, tile), deck_of(tile).known(state, tile.name, f"{tile.side}_influence")
    return MapCell(
        cell=cell_of(key),
        sides=tuple("wall" if side in tile.walls else "open" for side in HEX.sides),
        label=f"{TYPE_LABELS[kind]} {influence or ''}".strip() if tile.world else tile.name,
        colour=TYPE_COLOURS.get(kind, "grey"),
        note=f"{tile.name}, {WORLDS[tile.world]}, {tile.side} side" if tile.world else "",
        tokens=tuple(tokens),
    )


def map_view(state: Infinities) -> MapView:
    cells = tuple(_cell(state, key, tile) for key, tile in state.tiles.items())
    key = {colour: TYPE_LABELS[kind] for kind, colour in TYPE_COLOURS.items()}
    return MapView(grid="hex", cells=cells, path=tuple(state.path), reason=state.reason, key=key)
