"""The one path search. It keeps every tie, since rulebooks often let the players choose among them."""

from collections.abc import Callable, Hashable, Iterable
from heapq import heappop, heappush
from itertools import count
from typing import Generic, TypeVar

Place = TypeVar("Place", bound=Hashable)


class Routes(Generic[Place]):
    """The cheapest routes from `start` to everywhere within `limit`. Every step costs at least 1."""

    def __init__(
        self,
        start: Place,
        exits: Callable[[Place], Iterable[Place]],
        *,
        cost: Callable[[Place, Place], int] = lambda here, there: 1,
        limit: int | None = None,
    ) -> None:
        self.start = start
        self.distance: dict[Place, int] = {start: 0}
        self._came_from: dict[Place, list[Place]] = {start: []}
        arrival = count(1)
        frontier = [(0, 0, start)]
        while frontier:
            so_far, _, here = heappop(frontier)
            if so_far > self.distance[here]:
                continue
            for there in exits(here):
                total = so_far + cost(here, there)
                best = self.distance.get(there)
                if limit is not None and total > limit:
                    continue
                if best is None or total < best:
                    self.distance[there] = total
                    self._came_from[there] = [here]
                    heappush(frontier, (total, next(arrival), there))
                elif total == best:
                    self._came_from[there].append(here)

    def path_to(self, goal: Place) -> list[Place]:
        """One cheapest route, with both ends; empty if there is none."""
        if goal not in self.distance:
            return []
        path = [goal]
        while before := self._came_from[path[-1]]:
            path.append(before[0])
        return path[::-1]

    def nearest(self, goals: Iterable[Place]) -> list[Place]:
        """All the goals that tie for nearest."""
        reached = [goal for goal in dict.fromkeys(goals) if goal in self.distance]
        least = min((self.distance[goal] for goal in reached), default=0)
        return [goal for goal in reached if self.distance[goal] == least]

    def on_the_way(self, goal: Place, distance: int = 1) -> list[Place]:
        """Every place at `distance` from the start that lies on some cheapest route to `goal`."""
        passed = {goal: None} if goal in self.distance else {}
        pending = list(passed)
        while pending:
            for before in self._came_from[pending.pop()]:
                if before not in passed:
                    passed[before] = None
                    pending.append(before)
        return [place for place in passed if self.distance[place] == distance]
