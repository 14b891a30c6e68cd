"""Gaining and buying Items, for groups that have the device keep coins and items."""

from engine.asking import Rule, choose, number
from engine.games.temple_of_horrors.cards.decks import ITEMS, STACKABLE, UNIQUE, Card
from engine.games.temple_of_horrors.cards.holding import go_ahead
from engine.games.temple_of_horrors.state import Hero, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.switches import INVENTORY

MOST_ITEMS = 6
SHARD_VALUE = 3


def _type_of(state: Temple, name: str) -> Rule[str | None]:
    """None for the types of which a hero may have several."""
    kind = yield from ITEMS.word(state, name, "type")
    if kind == "other":
        typed = yield from ITEMS.word(state, name, "other_type")
        unnamed = typed == UNIQUE
        return name if unnamed else typed.casefold()
    return None if kind in STACKABLE else kind


def take_item(state: Temple, hero: Hero, name: str) -> Rule[None]:
    yield from Card(ITEMS, name).read_timing(state)
    rivals = []
    if hero.items and (kind := (yield from _type_of(state, name))):
        for other in list(hero.items):
            if (yield from _type_of(state, other)) == kind:
                rivals.append(other)
    hero.items.append(name)
    if rivals or len(hero.items) > MOST_ITEMS:
        why = "One of each type" if rivals else f"At most {MOST_ITEMS} Items"
        options = {item: item for item in ([*rivals, name] if rivals else hero.items)}
        discarded = yield from choose(f"discard/{hero.id}", "Discard which?", options, text=why)
        if discarded in hero.items:
            hero.items.remove(discarded)
    state.note(f"{hero.name} holds {', '.join(hero.items)}")


def pay_coins(state: Temple, hero: Hero, what: str, price: int) -> Rule[bool]:
    """Shards give no change."""
    if not state.switched_on(INVENTORY):
        state.tell(f"{hero.name} pays {price} for {what}")
        return True
    funds = hero.coins + SHARD_VALUE * hero.shards
    warning = f"Costs {price}, has {funds}" if funds < price else ""
    if not (yield from go_ahead(f"buy/{hero.id}/short", what, warning)):
        return False
    needed = min(hero.shards, -(-max(0, price - hero.coins) // SHARD_VALUE))
    most = min(hero.shards, -(-price // SHARD_VALUE))
    shards = yield from number(
        f"buy/{hero.id}/shards", what, needed, most, text=f"Costs {price}. Shards spent?"
    )
    before = hero.coins
    hero.shards = max(0, hero.shards - shards)
    hero.coins = max(0, hero.coins - max(0, price - SHARD_VALUE * shards))
    paid = [f"Coins {before} -> {hero.coins}"]
    if shards:
        paid.append(f"{shards} Shards")
    state.tell(f"{hero.name} buys {what}", working=paid)
    return True


@step
def buy_item(state: Temple, hero_id: str) -> Rule[None]:
    hero = state.hero(hero_id)
    name = yield from ITEMS.pick(state, f"buy/{hero.id}", "Buy which Item?")
    if (yield from pay_coins(state, hero, name, (yield from ITEMS.number(state, name, "cost")))):
        yield from take_item(state, hero, name)


@step
def buy_unmapped_tile(state: Temple, hero_id: str, price: int) -> Rule[None]:
    yield from pay_coins(state, state.hero(hero_id), "a tile", price)


@step
def discard_item(state: Temple, hero_id: str, name: str) -> None:
    if name in (items := state.hero(hero_id).items):
        items.remove(name)
