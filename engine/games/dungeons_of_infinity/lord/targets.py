"""Whom a Lord Event card sends the Lord after."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.asking import Rule, choose_from
from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.hero import stats
from engine.games.dungeons_of_infinity.map import hunt
from engine.games.dungeons_of_infinity.state import Dungeon, Hero, Tile
from engine.prompts import Option


@dataclass(frozen=True)
class Quarry:
    place: str
    name: str
    why: str
    hero: Hero | None = None


def audible(state: Dungeon, heroes: Sequence[Hero]) -> Rule[list[Hero]]:
    """At Noise 0 a hero can be neither tracked nor attacked."""
    for hero in heroes:
        if hero.noise_token is None and not hero.exhausted:
            yield from stats.learn(state, hero, "noise")
    return [hero for hero in heroes if stats.noise(state, hero)]


def _noise_name(state: Dungeon, tile: Tile) -> str:
    """Without the map, players know a noisy tile by its token and not by a letter."""
    by_token = not state.mapped and tile.noise == places.tile_noise(tile)
    return f"the Noise {tile.noise} token" if by_token else tile.label


def _noisiest(state: Dungeon, heroes: Sequence[Hero]) -> Rule[Quarry | None]:
    sources = [(stats.noise(state, hero), hero.place, hero.name, hero) for hero in heroes]
    tiles = [
        (places.tile_noise(tile), place, _noise_name(state, tile), None)
        for place, tile in state.tiles.items()
    ]
    most = max(source[0] for source in (*sources, *tiles))
    if not most:
        return None
    tied = [
        Quarry(place, name, f"loudest, Noise {most}", hero)
        for noise, place, name, hero in sources
        if noise == most
    ]
    taken = {quarry.place for quarry in tied}
    tied += [
        Quarry(place, name, f"loudest, Noise {most}")
        for noise, place, name, _ in tiles
        if noise == most and place not in taken
    ]
    return (
        yield from choose_from(
            "lord/loudest",
            "The Lord goes for?",
            list({quarry.name: quarry for quarry in tied}.values()),
            lambda one: Option(id=one.name, label=one.name, cell=places.cell(state, one.place)),
            text=f"They tie at Noise {most}.",
        )
    )


def _closest(state: Dungeon, lair: str, heroes: Sequence[Hero], why: str) -> Rule[Quarry | None]:
    if state.mapped:
        nearest = hunt.routes_from(state, lair).nearest(hero.place for hero in heroes)
        heroes = [hero for hero in heroes if hero.place in nearest]
    elif here := [hero for hero in heroes if hero.place == lair]:
        heroes = here
    elif heroes:
        hero = yield from choose_from(
            "lord/closest",
            "Who is closest?",
            sorted(heroes, key=lambda one: -stats.noise(state, one)),
            lambda one: Option(id=str(one.seat), label=one.name, hint=f"Noise {stats.noise(state, one)}"),
            text="To the Lord. On a tie, the louder.",
        )
        heroes = [hero]
    if not heroes:
        return None
    hero = yield from places.loudest(state, heroes, "lord/closest/tie", "The Lord goes for?")
    return Quarry(hero.place, hero.name, why, hero)


def quarry_of(state: Dungeon, lair: str, text: str, exact: int = 0) -> Rule[Quarry | None]:
    heroes = yield from audible(state, state.heroes)
    if text == "closest":
        return (yield from _closest(state, lair, heroes, "closest"))
    if text == "lowest":
        exact = min((stats.noise(state, hero) for hero in heroes), default=0)
    matching = [hero for hero in heroes if stats.noise(state, hero) == exact]
    if text == "highest" or not matching:
        return (yield from _noisiest(state, heroes))
    why = f"quietest, Noise {exact}" if text == "lowest" else f"Noise {exact}"
    return (yield from _closest(state, lair, matching, why))
