"""The Dungeon Lord's way through the tiles."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.asking import Rule
from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.map import layout
from engine.games.dungeons_of_infinity.state import Dungeon
from engine.maps.search import Routes

RAMPAGE_TILES = 3


def _exits(state: Dungeon, place: str) -> Iterator[str]:
    """Only a Wall stops the Lord."""
    for side in state.tiles[place].doors:
        token = layout.token_on(state, place, side)
        if layout.joined(state, place, side) and not (token and token.kind == "wall"):
            yield layout.beyond(place, side)
    if twin := layout.other_teleporter(state, place):
        yield twin


def routes_from(state: Dungeon, place: str) -> Routes[str]:
    return Routes(place, lambda here: _exits(state, here))


@dataclass
class Walk:
    path: list[str]
    cave_ins: int = 0

    @property
    def place(self) -> str:
        return self.path[-1]

    def enter(self, state: Dungeon, place: str) -> None:
        key = layout.edge(self.place, place)
        if key in state.doorways and state.doorways[key].kind == "cave-in":
            del state.doorways[key]
            self.cave_ins += 1
        self.path.append(place)


def _slide(state: Dungeon, walk: Walk, goal: str) -> Rule[None]:
    """Ice carries the Lord to the far end or, from the middle, to the end nearer its target."""
    ice = state.ice_path
    if walk.place not in ice:
        return
    at = ice.index(walk.place)
    runs = {run[-1]: run[1:] for run in (ice[at:], ice[at::-1]) if len(run) > 1}
    if not runs or (walk.path[-2] in ice and at in (0, len(ice) - 1)):
        return
    ends = routes_from(state, goal).nearest(runs) or list(runs)
    end = yield from places.pick_place(state, f"lord/ice/{len(walk.path)}", "It slides where?", ends)
    for place in runs[end]:
        walk.enter(state, place)


def pursue(state: Dungeon, start: str, goal: str, tiles: int) -> Rule[Walk]:
    """It stops at the first hero it meets, but never in a Hazard short of its target."""
    walk = Walk([start])
    while walk.place != goal and (ways := routes_from(state, walk.place).on_the_way(goal)):
        way = yield from places.pick_place(state, f"lord/way/{len(walk.path)}", "The Lord goes where?", ways)
        walk.enter(state, way)
        yield from _slide(state, walk, goal)
        tiles -= 1
        met = any(hero.place == walk.place and not hero.exhausted for hero in state.heroes)
        circling = walk.path.count(walk.place) > 1
        if (tiles <= 0 or met) and (circling or not layout.hazard_at(state, walk.place)):
            break
    return walk


def rampage(state: Dungeon, start: str, side: int) -> Walk:
    """Straight on, past Teleporters. With no target it bursts no Cave-In."""
    walk = Walk([start])
    while len(walk.path) <= RAMPAGE_TILES or layout.hazard_at(state, walk.place):
        token = layout.token_on(state, walk.place, side)
        if not layout.joined(state, walk.place, side) or (token and token.kind != "closed"):
            break
        walk.enter(state, layout.beyond(walk.place, side))
    return walk
