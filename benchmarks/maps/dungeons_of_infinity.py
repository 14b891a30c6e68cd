"""Dungeons of Infinity: the Lord finds the closest hero, and Charges across a square Dungeon."""

from collections.abc import Callable
from math import isqrt

from engine.games.dungeons_of_infinity.map import hunt
from engine.games.dungeons_of_infinity.state import START, Dungeon, Hero, Tile
from engine.maps.grid import SQUARE, cell_key

TILES_IN_THE_BOX = 31


def prepare(scale: int) -> Callable[[], object]:
    count = TILES_IN_THE_BOX * scale
    width = isqrt(count)
    places = [cell_key((at % width, -(at // width))) for at in range(count)]
    state = Dungeon(switches=["map"])
    state.tiles = {place: Tile(label=place, doors=list(SQUARE.sides)) for place in places}
    state.heroes = [Hero(seat=seat, name=f"Hero {seat}", place=places[-1 - seat]) for seat in range(4)]

    def move() -> object:
        goal = hunt.routes_from(state, START).nearest(hero.place for hero in state.heroes)[0]
        rule, answer = hunt.pursue(state, START, goal, 3), None
        try:
            while True:
                prompt = rule.send(answer).build()
                assert prompt.type == "choose"
                answer = prompt.options[0].id
        except StopIteration as walked:
            return walked.value

    return move
