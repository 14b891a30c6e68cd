"""The numbers that players can adjust, and what follows when they do."""

from engine.dials import Dial
from engine.game import task
from engine.games.temple_of_horrors.bestiary import LEADERS, pack_name
from engine.games.temple_of_horrors.hours import read_period
from engine.games.temple_of_horrors.killing import settle
from engine.games.temple_of_horrors.menus import cut_in
from engine.games.temple_of_horrors.state import HOURS, Creature, Hero, Temple
from engine.games.temple_of_horrors.stock import ELEMENTS, change_owned
from engine.games.temple_of_horrors.switches import INVENTORY

EXPIRIES = {"roll": "the next roll", "round": "this round", "hour": "this Hour"}


def _element_dials(state: Temple, hero: Hero, element: str) -> list[Dial]:
    pool, name = hero.pools.get(element), f"{hero.id}.{element.replace(' ', '_')}"
    owned = pool.owned if pool else 0

    def own(count: int) -> None:
        change_owned(hero, element, count - owned)

    dials = [
        Dial(
            f"{name}_owned",
            hero.name,
            f"{ELEMENTS[element]} owned",
            lambda: hero.pools[element].owned if element in hero.pools else 0,
            own,
            high=30,
        )
    ]
    if pool and state.counted:

        def restock(count: int) -> None:
            change = count - pool.stock
            from_map = max(0, change - pool.reserve)
            pool.stock, pool.reserve, pool.on_map = (
                count,
                pool.reserve - change + from_map,
                pool.on_map - from_map,
            )

        dials.insert(
            0, Dial(name, hero.name, ELEMENTS[element], lambda: pool.stock, restock, high=pool.owned)
        )
    return dials


def hero_dials(state: Temple, hero: Hero) -> list[Dial]:
    def dial(name: str, label: str, low: int = 0, high: int = 99, timed: bool = False) -> Dial:
        return Dial.on(hero, name, f"{hero.id}.{name}", hero.name, label, low, high, timed)

    dials = [
        dial("hp", "HP", high=hero.max_hp),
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


def creature_dials(creature: Creature) -> list[Dial]:
    def dial(name: str, label: str, low: int = 0, high: int = 199, timed: bool = False) -> Dial:
        return Dial.on(creature, name, f"{creature.id}.{name}", creature.name, label, low, high, timed)

    def set_hp(hp: int) -> None:
        creature.wounds = creature.base_hp + creature.crowd - hp

    dials = [dial("perception", "Perception", high=12), dial("paralysed", "Paralysed rounds", high=9)]
    if not creature.known:
        return dials
    hp = Dial(
        f"{creature.id}.hp",
        creature.name,
        "HP",
        lambda: creature.hp,
        set_hp,
        high=creature.base_hp + creature.crowd,
    )
    return [hp, dial("base_hp", "Full HP"), dial("damage", "Damage", high=40, timed=True), *dials]


def dials(state: Temple) -> list[Dial]:
    if not state.hour:
        return []
    found = [one for hero in state.heroes if hero.alive for one in hero_dials(state, hero)]
    found += [one for creature in state.creatures for one in creature_dials(creature)]
    if state.counted:
        found += [
            Dial.on(
                state.tokens,
                room,
                f"tokens.{room}",
                pack_name(state.creatures_in(room)),
                "Movement tokens",
                high=20,
            )
            for room in state.pack_rooms
        ]
    found += [
        Dial.on(state, "hour", "hour", "Table", "Hour", 1, HOURS),
        Dial.on(state, "clues", "clues", "Table", "Clues"),
    ]
    return found + [
        Dial.on(state.line, kind, f"line.{kind}", "Encounter line", f"{kind.capitalize()}s")
        for kind in LEADERS
    ]


def after_adjustment(state: Temple, dial: str) -> None:
    for hero in state.heroes:
        hero.hp = min(hero.hp, hero.max_hp)
    if state.menu or dial == "hour" or dial.endswith("hp"):
        cut_in(state, *[task(read_period)] * (dial == "hour"), task(settle))
