"""The map as plain data to draw."""

from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.map import layout
from engine.games.dungeons_of_infinity.state import Dungeon
from engine.maps.grid import SQUARE, cell_of
from engine.view import MapCell, MapView, Side, Token

HAZARD_COLOURS = {"lava": "red", "flood": "blue", "chasm": "black"}
SHORT_NAMES = {"start": "Start", "armory": "Arm", "training": "Train", "medical": "Med", "teleporter": "Tele"}


def _side(state: Dungeon, place: str, side: int) -> Side:
    token = layout.token_on(state, place, side)
    if not (layout.joined(state, place, side) or side in layout.unexplored(state, place)):
        return "wall"
    return "door" if not token else "wall" if token.kind == "wall" else "closed"


def _tokens(state: Dungeon, place: str) -> tuple[Token, ...]:
    enemies = [enemy for formation in state.formations_at(place) for enemy in formation.enemies]
    others = [enemy.name for enemy in enemies if not enemy.is_lord]
    tokens = [Token(label="L", name=enemy.name, hostile=True) for enemy in enemies if enemy.is_lord]
    if others:
        tokens.append(Token(label=str(len(others)), name=", ".join(others), hostile=True))
    heroes = [hero for hero in state.heroes if hero.place == place]
    return (*tokens, *(Token(label=hero.name[:3], name=hero.name, colour=hero.colour) for hero in heroes))


def map_view(state: Dungeon) -> MapView:
    cells = tuple(
        MapCell(
            cell=cell_of(place),
            sides=tuple(_side(state, place, side) for side in SQUARE.sides),
            label=SHORT_NAMES.get(tile.kind, str(tile.number)),
            colour=HAZARD_COLOURS.get(
                layout.hazard_at(state, place), "white" if place in state.ice_path else None
            ),
            note=", ".join(places.features(tile) + (["Ice"] if place in state.ice_path else [])),
            tokens=_tokens(state, place),
        )
        for place, tile in state.tiles.items()
    )
    path = tuple(cell_of(place) for place in state.lord_path)
    return MapView(grid="square", cells=cells, path=path, reason=state.lord_reason)
