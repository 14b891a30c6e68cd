"""The numbers that players can adjust, and what follows when they do."""

from dataclasses import replace
from functools import partial

from engine.dials import Dial
from engine.game import task
from engine.games.temple_of_horrors.bestiary import LEADERS, pack_name
from engine.games.temple_of_horrors.hours import read_period
from engine.games.temple_of_horrors.killing import settle
from engine.games.temple_of_horrors.state import HOURS, Creature, Hero, Temple
from engine.games.temple_of_horrors.stock import ELEMENTS, change_owned, restock
from engine.games.temple_of_horrors.switches import INVENTORY
from engine.kit.numbers import Numbers

LINE = Numbers("line", "Encounter line", ".")


def _element_dials(state: Temple, hero: Hero, element: str) -> list[Dial]:
    pool, name, label = hero.pools.get(element), element.replace(" ", "_"), ELEMENTS[element]

    def owned() -> int:
        return hero.pools[element].owned if element in hero.pools else 0

    def own(count: int) -> None:
        change_owned(hero, element, count - owned())

    owning = hero.numbers.dial(f"{name}_owned", f"{label} owned", owned, own, high=30)
    if not pool or not state.counts(element):
        return [owning]
    return [
        hero.numbers.dial(name, label, lambda: pool.stock, partial(restock, pool), high=pool.owned),
        owning,
    ]


def hero_dials(state: Temple, hero: Hero) -> list[Dial]:
    dial = partial(hero.numbers.field, hero)
    dials = [
        hero.numbers.health("hp", "HP", hero.health),
        dial("to_hit", "To hit", -9, 9, timed=True),
        dial("damage", "Damage", -20, 30, timed=True),
        dial("dodge", "Dodge", -20, 30, timed=True),
        dial("xp", "XP"),
    ]
    if state.switched_on(INVENTORY):
        dials += [dial("coins", "Coins", high=999), dial("shards", "Shards")]
    dials += [
        dial("max_hp", "Max HP", 1),
        dial("slots", "Slots", 1, 6),
        dial("paralysed", "Paralysed rounds", high=9),
    ]
    return dials + [one for element in ELEMENTS for one in _element_dials(state, hero, element)]


def _crediting(state: Temple, creature: Creature, dial: Dial) -> Dial:
    """Only the dial knows that its number went down, and so was damage that some hero may have dealt."""

    def write(value: int) -> None:
        if value < dial.read():
            creature.uncredited = True
        dial.write(value)

    return replace(dial, write=write)


def creature_dials(state: Temple, creature: Creature) -> list[Dial]:
    dial = partial(creature.numbers.field, creature)
    dials = [dial("perception", "Perception", high=12), dial("paralysed", "Paralysed rounds", high=9)]
    if not creature.known:
        return dials
    return [
        _crediting(state, creature, creature.numbers.health("hp", "HP", creature.health)),
        _crediting(state, creature, dial("base_hp", "Full HP", high=199)),
        dial("damage", "Damage", high=40, timed=True),
        *dials,
    ]


def dials(state: Temple) -> list[Dial]:
    if not state.hour:
        return []
    heroes = sorted((hero for hero in state.heroes if hero.alive), key=lambda hero: hero.id != state.to_act)
    found = [one for hero in heroes for one in hero_dials(state, hero)]
    found += [one for creature in state.creatures for one in creature_dials(state, creature)]
    for room in state.pack_rooms if state.counted else ():
        tokens = Numbers("tokens", pack_name(state.creatures_in(room)), ".")
        found.append(tokens.field(state.tokens, room, "Movement tokens", high=20))
    found += [
        Dial.on(state, "hour", "hour", "Table", "Hour", 1, HOURS),
        Dial.on(state, "clues", "clues", "Table", "Clues"),
    ]
    return found + [LINE.field(state.line, kind, f"{kind.capitalize()}s") for kind in LEADERS]


def after_adjustment(state: Temple, dial: str) -> None:
    for hero in state.heroes:
        hero.hp = min(hero.hp, hero.max_hp)
    if dial == "hour":
        state.cut_in(task(read_period), task(settle))
    elif state.step_can_wait or dial.endswith("hp"):
        state.cut_in(task(settle))
