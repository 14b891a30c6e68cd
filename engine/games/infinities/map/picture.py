"""The map as the page draws it."""

from engine.games.infinities.decks import TYPE_LABELS, deck_of
from engine.games.infinities.leader import type_of
from engine.games.infinities.state import WORLDS, Infinities, Player, Tile
from engine.maps.grid import HEX, cell_of
from engine.view import MapCell, MapView, Token

TYPE_COLOURS = {"agility": "green", "energy": "blue", "power": "red", "boost": "yellow", "will": "purple"}


def _mark(player: Player) -> str:
    """The seat number keeps two players with one initial apart."""
    return player.name[0].upper() + player.id.removeprefix("p")


def _cell(state: Infinities, key: str, tile: Tile) -> MapCell:
    tokens = [Token(label=_mark(one), name=one.name) for one in state.players if one.at == key]
    if tile.owner:
        owner = state.player(tile.owner)
        tokens.append(Token(label=f"*{owner.id[1:]}", name=f"{owner.name}'s token", colour="grey"))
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
    return MapView(grid="hex", cells=cells, path=tuple(state.path), reason=state.reason)
