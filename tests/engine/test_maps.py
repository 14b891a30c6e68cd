from random import Random

import pytest

from engine.maps.grid import HEX, SQUARE
from engine.maps.search import Routes


def every_path(path, exits):
    yield path
    for there in exits[path[-1]]:
        if there not in path:
            yield from every_path([*path, there], exits)


@pytest.mark.parametrize("grid", [SQUARE, HEX], ids=["square", "hex"])
@pytest.mark.parametrize("seed", range(25))
def test_the_search_agrees_with_brute_force(grid, seed):
    rng = Random(seed)
    toll = {(x, y): rng.choice((1, 1, 2)) for x in range(4) for y in range(3)}
    exits = {
        cell: [there for _, there in grid.around(cell) if there in toll and rng.random() < 0.65]
        for cell in toll
    }
    routes = Routes((0, 0), exits.__getitem__, cost=lambda here, there: toll[there])
    paths = list(every_path([(0, 0)], exits))

    def price(path):
        return sum(toll[cell] for cell in path[1:])

    assert set(routes.distance) == {path[-1] for path in paths}
    for goal, distance in routes.distance.items():
        assert distance == min(price(path) for path in paths if path[-1] == goal)
        cheapest = [path for path in paths if path[-1] == goal and price(path) == distance]
        assert routes.path_to(goal) in cheapest
        two_out = {cell for path in cheapest for at, cell in enumerate(path) if price(path[: at + 1]) == 2}
        assert set(routes.on_the_way(goal, 2)) == two_out


def test_ties_are_all_kept_and_a_limit_stops_the_search():
    routes = Routes((0, 0), lambda cell: (there for _, there in SQUARE.around(cell)), limit=2)
    assert routes.nearest([(2, 0), (0, 1), (1, 0), (5, 5)]) == [(0, 1), (1, 0)]
    assert routes.path_to((3, 0)) == []


def test_a_path_in_words():
    assert SQUARE.in_words([(0, 0), (1, 0), (2, 0), (2, -1), (7, 7)]) == "2 east, 1 north, jump"
