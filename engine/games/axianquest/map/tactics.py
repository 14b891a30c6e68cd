"""Whom a monster goes for and where it stops. Every answer keeps its ties."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TypeVar

from engine.games.axianquest.map.terrain import Exits, Terrain, distances_from
from engine.maps.search import Routes
from engine.prompts import Cell

T = TypeVar("T")

NO_ROUTE = 10**9


def _least(items: Iterable[T], measure: Callable[[T], tuple[int, ...]]) -> list[T]:
    measured = [(measure(item), item) for item in items]
    best = min((amount for amount, _ in measured), default=None)
    return [item for amount, item in measured if amount == best]


class Tactics:
    """One monster's choices. It may pass other monsters, but not stop on one, and it opens no door."""

    def __init__(
        self, terrain: Terrain, start: Cell, heroes: Mapping[str, Cell], move: int, passes: str
    ) -> None:
        self.terrain = terrain
        self.start = start
        self.heroes = heroes
        self.goes_for_farthest = passes != "nothing"
        self._move = move
        self._through_walls = passes in ("walls", "both")
        barred = set() if passes in ("heroes", "both") else set(heroes.values())
        self._exits = terrain.exits(barred, through_walls=self._through_walls)
        self._routes = Routes(start, self._exits)

    def path_to(self, square: Cell) -> list[Cell]:
        return self._routes.path_to(square)

    def melee_targets(self) -> list[str]:
        """The nearest heroes with a free square beside them, or the farthest for a monster that passes."""
        distances = self._melee[0]
        return _least(
            distances, lambda hero: (-distances[hero] if self.goes_for_farthest else distances[hero],)
        )

    def approaches(self, hero: str) -> list[Cell]:
        """The squares that leave it least far from attacking that hero, by the shortest walk."""
        left = distances_from(self._attack_squares(hero), self._melee[1])
        return _least(self._stops, lambda stop: (left.get(stop, NO_ROUTE), self._routes.distance[stop]))

    def reaches(self, square: Cell, hero: str) -> bool:
        return square in self.terrain.beside(self.heroes[hero])

    def nearest_in_sight(self, square: Cell) -> list[str]:
        if not (seen := self._in_sight(square)):
            return []
        walk = Routes(square, self.terrain.exits()).distance
        return _least(seen, lambda hero: (walk.get(self.heroes[hero], NO_ROUTE),))

    def retreats(self) -> list[Cell]:
        return self._farthest(self._stops)

    def vantage_points(self) -> list[Cell]:
        return self._farthest([stop for stop in self._stops if self._in_sight(stop)])

    def _in_sight(self, square: Cell) -> list[str]:
        return [
            hero for hero, cell in self.heroes.items() if self.terrain.sees(square, cell, vacated=self.start)
        ]

    def _farthest(self, squares: list[Cell]) -> list[Cell]:
        """From the nearest hero, as the heroes would walk it."""
        away = distances_from(self.heroes.values(), self.terrain.exits()) if squares else {}
        return _least(squares, lambda square: (-away.get(square, NO_ROUTE), self._routes.distance[square]))

    @cached_property
    def _stops(self) -> list[Cell]:
        return [
            cell
            for cell, distance in self._routes.distance.items()
            if distance <= self._move and (cell == self.start or self.terrain.free(cell))
        ]

    def _attack_squares(self, hero: str) -> list[Cell]:
        beside = self.terrain.beside(self.heroes[hero])
        return [cell for cell in beside if cell == self.start or self.terrain.free(cell)]

    @cached_property
    def _melee(self) -> tuple[dict[str, int], Exits]:
        """The walk to each hero who qualifies. If heroes bar every way, it queues up as if they did not."""
        if distances := self._walks(self._routes):
            return distances, self._exits
        unbarred = self.terrain.exits(through_walls=self._through_walls)
        return self._walks(Routes(self.start, unbarred)), unbarred

    def _walks(self, routes: Routes[Cell]) -> dict[str, int]:
        nearest = {hero: routes.nearest(self._attack_squares(hero)) for hero in self.heroes}
        return {hero: routes.distance[squares[0]] for hero, squares in nearest.items() if squares}
