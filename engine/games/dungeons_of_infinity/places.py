"""Where heroes are. Without the map a place is only a name, and the players are asked who is there."""

from collections.abc import Sequence
from itertools import count
from string import ascii_uppercase

from engine.asking import Rule, choose_from, several
from engine.games.dungeons_of_infinity.hero import stats
from engine.games.dungeons_of_infinity.state import START, Dungeon, Hero, Tile
from engine.prompts import Option

TOKENS = {
    "health": "-3 Health",
    "power": "-2 Power",
    "defense": "-2 Defense",
    "ap": "-2 AP",
    "lord": "Lord Event",
    "inferno": "Inferno",
}
HAZARDS = {"chasm": "Chasm", "flood": "Flood", "lava": "Lava"}
LORD_TOKEN_NOISE = 6
REFERENCE_TOKENS = ascii_uppercase[:13]


def contents(state: Dungeon, place: str) -> list[str]:
    """What makes the place worth remembering."""
    tile = state.tiles[place]
    enemies = [enemy for formation in state.formations_at(place) for enemy in formation.enemies]
    others = sum(not enemy.is_lord for enemy in enemies)
    found = [
        "the Lord" if others < len(enemies) else "",
        f"{others} {'enemy' if others == 1 else 'enemies'}" if others else "",
        HAZARDS.get(tile.hazard, ""),
        "Rope" if tile.rope else "",
        *(TOKENS[token] for token in tile.tokens),
        tile.risk.title(),
        "Items" if tile.floor or tile.rewards else "",
        f"Noise {tile.noise}" if tile.noise else "",
    ]
    return [thing for thing in found if thing]


def describe(state: Dungeon, place: str) -> str:
    heroes = [hero.name for hero in state.heroes if hero.place == place]
    things = ", ".join([*contents(state, place), *heroes])
    return f"{state.tiles[place].label}: {things}" if things else state.tiles[place].label


def unnamed_place(state: Dungeon) -> str:
    """A tile that the device knows nothing about. It forgets those that no longer matter."""
    kept = {START, *(place for hero in state.heroes for place in (hero.place, hero.came_from))}
    kept |= {formation.place for formation in state.formations}
    state.tiles = {
        place: tile for place, tile in state.tiles.items() if place in kept or contents(state, place)
    }
    taken = {tile.label for tile in state.tiles.values()}
    names = (f"Tile {letter}{n if n > 1 else ''}" for n in count(1) for letter in REFERENCE_TOKENS)
    place = f"place {state.new_id()}"
    state.tiles[place] = Tile(label=next(name for name in names if name not in taken))
    return place


def put(state: Dungeon, hero: Hero, place: str) -> None:
    """Leaving a tile ends a Block, and any fight with other heroes."""
    if place != hero.place:
        hero.came_from, hero.place, hero.blocking = hero.place, place, False
        break_off(state, hero)
        hero.assailants = []


def break_off(state: Dungeon, hero: Hero) -> None:
    for other in state.heroes:
        other.assailants = [seat for seat in other.assailants if seat != hero.seat]


def hero_option(hero: Hero) -> Option:
    return Option(id=str(hero.seat), label=hero.name)


def pick_hero(key: str, title: str, heroes: Sequence[Hero], text: str = "") -> Rule[Hero]:
    return (yield from choose_from(key, title, heroes, hero_option, text=text))


def could_be_at(state: Dungeon, hero: Hero, place: str) -> bool:
    return hero.place == place or not (state.mapped or state.facing(hero))


def heroes_at(
    state: Dungeon, place: str, key: str, title: str = "Who else is here?", *, besides: Hero | None = None
) -> Rule[list[Hero]]:
    """Asks only about heroes whom no fight pins down, with those last seen there already ticked."""
    others = [hero for hero in state.heroes if hero is not besides]
    unsure = [hero for hero in others if not state.mapped and not state.facing(hero)]
    if unsure:
        last_seen = [str(hero.seat) for hero in unsure if hero.place == place]
        ticked = yield from several(key, title, [hero_option(hero) for hero in unsure], default=last_seen)
        for hero in unsure:
            if str(hero.seat) in ticked:
                put(state, hero, place)
        for hero in unsure:
            if str(hero.seat) not in ticked and hero.place == place:
                put(state, hero, unnamed_place(state))
    return [hero for hero in others if hero.place == place]


def loudest(state: Dungeon, heroes: Sequence[Hero], key: str, title: str) -> Rule[Hero]:
    if len(heroes) > 1:
        for hero in heroes:
            yield from stats.learn(state, hero, "noise")
    most = max(stats.noise(state, hero) for hero in heroes)
    tied = [hero for hero in heroes if stats.noise(state, hero) == most]
    return (yield from pick_hero(key, title, tied, f"They tie at Noise {most}."))


def make_noise(state: Dungeon, place: str, noise: int) -> None:
    state.tiles[place].noise = max(state.tiles[place].noise, noise)


def tile_noise(tile: Tile) -> int:
    return max(tile.noise, LORD_TOKEN_NOISE if "lord" in tile.tokens else 0)
