"""What a hero holds. Unless the inventory is switched on, the device knows only Equipment."""

from collections.abc import Sequence

from engine.asking import Rule, choose_from, several
from engine.games.dungeons_of_infinity import switches
from engine.games.dungeons_of_infinity.decks import ITEMS
from engine.games.dungeons_of_infinity.fields import TRAIT_SLOTS, TRAITS_WITHOUT_AMOUNT
from engine.games.dungeons_of_infinity.hero import stats
from engine.games.dungeons_of_infinity.state import Dungeon, Hero, Item
from engine.prompts import Option

NEVER_POCKET = ("equipment", "gold", "enhancement")


def is_kept(state: Dungeon) -> bool:
    return state.switched_on(switches.INVENTORY)


def pack(state: Dungeon, hero: Hero, *kinds: str) -> list[Item]:
    """Unequipped Items, of these kinds if any are named."""
    return [
        item
        for item in hero.items
        if not item.slot and (not kinds or ITEMS.known(state, item.name, "kind") in kinds)
    ]


def lacks(state: Dungeon, hero: Hero, name: str) -> str:
    """A warning, if the device knows that the hero has no such Item."""
    return f"Needs a {name}" if is_kept(state) and not any(item.name == name for item in hero.items) else ""


def part_with(hero: Hero, item: Item) -> None:
    hero.items = [other for other in hero.items if other is not item]
    item.slot = ""


def use_up(state: Dungeon, hero: Hero, name: str) -> None:
    if item := next((item for item in pack(state, hero) if item.name == name), None):
        part_with(hero, item)


def learn_traits(state: Dungeon, name: str) -> Rule[None]:
    for slot in TRAIT_SLOTS:
        trait = yield from ITEMS.word(state, name, f"trait_{slot}")
        if trait == "none":
            return
        if trait not in TRAITS_WITHOUT_AMOUNT:
            yield from ITEMS.value(state, name, f"amount_{slot}")


def gain(state: Dungeon, hero: Hero, item: Item) -> Rule[None]:
    kind = yield from ITEMS.word(state, item.name, "kind")
    if kind == "coins":
        value = yield from ITEMS.number(state, item.name, "value")
        state.tell(f"{hero.name} Coins {hero.coins} -> {hero.coins + value}")
        hero.coins += value
        return
    if kind not in NEVER_POCKET:
        yield from ITEMS.value(state, item.name, "pocket")
    yield from stats.learn(state, hero, "carry")
    over = stats.encumbrance(state, hero)
    hero.items.append(item)
    if stats.encumbrance(state, hero) > over:
        state.tell(f"{hero.name} is Encumbered: -{stats.encumbrance(state, hero)} AP", tone="warning")


def find_item(state: Dungeon, hero: Hero) -> Rule[None]:
    if is_kept(state):
        name = yield from ITEMS.pick(state, f"find/{hero.seat}", "Which Item?")
        yield from gain(state, hero, Item(name=name))
    else:
        state.tell("Keep the Item. Mind the Carry Limit")


def pick_one(key: str, title: str, items: Sequence[Item]) -> Rule[Item]:
    at = yield from choose_from(
        key, title, range(len(items)), lambda at: Option(id=str(at), label=items[at].name)
    )
    return items[at]


def pick_some(key: str, title: str, items: Sequence[Item], most: int | None = None) -> Rule[list[Item]]:
    ticked = yield from several(key, title, {str(at): item.name for at, item in enumerate(items)}, most=most)
    return [items[int(at)] for at in ticked]


def pick_card(state: Dungeon, key: str, title: str, *kinds: str) -> Rule[str]:
    # Without the inventory, gear is never asked its kind, so that alone would not put it last.
    gear = [item.name for hero in state.heroes for item in hero.items if item.slot or not is_kept(state)]
    return ITEMS.pick(state, key, title, in_play=gear, of_kind=kinds)


def pick_held(state: Dungeon, hero: Hero, key: str, title: str, *kinds: str) -> Rule[str]:
    """From the hero's pack where the device keeps it, or else from the owner's cards."""
    if is_kept(state) and (held := pack(state, hero, *kinds)):
        return (yield from pick_one(key, title, held)).name
    return (yield from pick_card(state, key, title, *kinds))
