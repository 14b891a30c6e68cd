"""Infinities: everywhere that a standee can step, warp and reach."""

from collections.abc import Callable
from itertools import islice
from random import Random

from engine.games.infinities.decks import TILES
from engine.games.infinities.map.geometry import ORIGIN, exits, spaces_in_reach, warp_targets
from engine.games.infinities.state import ICONS, Infinities, Player, Tile
from engine.maps.grid import HEX, cell_key
from engine.maps.search import Routes

TILES_IN_THE_BOX = 47


def prepare(scale: int) -> Callable[[], object]:
    rng, count = Random(0), TILES_IN_THE_BOX * scale
    disc = Routes((0, 0), lambda cell: [one for _, one in HEX.around(cell)], limit=int(count**0.5))
    player = Player(id="p1", name="Red", team="1", at=ORIGIN)
    state = Infinities(switches=["map"], players=[player], order=[player.id])
    state.cards[TILES.name] = {icon: {"top_type": icon} for icon in ICONS}
    for cell in islice(sorted(disc.distance, key=disc.distance.__getitem__), count):
        walls = rng.sample(HEX.sides, rng.randint(0, 2))
        state.tiles[cell_key(cell)] = Tile(name=rng.choice(ICONS), world="varra", walls=walls)
    state.tiles[ORIGIN] = Tile(name="agility", world="varra")
    return lambda: (exits(state, player), warp_targets(state, player), spaces_in_reach(state, player))
