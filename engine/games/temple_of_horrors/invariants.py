"""What holds at every prompt."""

from engine.games.temple_of_horrors.map.dungeon import Dungeon, on_table
from engine.games.temple_of_horrors.state import HOURS, Temple
from engine.maps.grid import SQUARE, cell_of


def _check_map(state: Temple, dungeon: Dungeon) -> None:
    assert all(hero.room in dungeon.tiles for hero in state.living), "a hero is off the map"
    assert all(creature.room in dungeon.tiles for creature in state.creatures), "a creature is off the map"
    for room, tile in dungeon.tiles.items():
        cell = cell_of(room)
        assert on_table(cell), f"{room} lies behind the Start"
        for side, there in SQUARE.around(cell):
            other = dungeon.tile(there)
            if other and not dungeon.edge(cell, side).breach and not (tile.hall and tile.hall == other.hall):
                assert (side in tile.doors) == (SQUARE.opposite(side) in other.doors), f"{room} does not fit"


def check(state: Temple) -> None:
    assert 0 <= state.hour <= HOURS
    for hero in state.heroes:
        assert 0 <= hero.hp <= hero.max_hp
        assert min(hero.xp, hero.coins, hero.shards) >= 0
        for element, pool in hero.pools.items():
            assert min(pool.stock, pool.reserve, pool.on_map) >= 0, f"{hero.name} owes {element}"
            assert pool.stock + pool.reserve + pool.on_map == pool.owned, (
                f"{hero.name}'s {element} is not conserved"
            )
    names = [creature.name for creature in state.creatures]
    assert len(set(names)) == len(names), "two creatures share a name"
    assert set(state.tokens) <= set(state.pack_rooms), "Movement tokens lie in an empty room"
    if state.dungeon:
        _check_map(state, state.dungeon)
