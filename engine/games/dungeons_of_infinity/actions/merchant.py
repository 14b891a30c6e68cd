"""The Merchant. His stock stays on the table, and Coins are counted only with the inventory."""

from collections.abc import Callable, Iterator

from engine.asking import Rule, choose, choose_from
from engine.game import task
from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.actions.equipment import changing_gear, equip
from engine.games.dungeons_of_infinity.actions.offer import Offer
from engine.games.dungeons_of_infinity.decks import ITEMS, ORE
from engine.games.dungeons_of_infinity.hero import health, inventory, stats
from engine.games.dungeons_of_infinity.objective import setting
from engine.games.dungeons_of_infinity.state import START, Dungeon, Hero, Item, Order
from engine.games.dungeons_of_infinity.steps import step
from engine.kit.wording import counted
from engine.prompts import Option

VISIT_AP = 2
HEAL_PRICE, HEALS = 1, 3
REPAIR_PRICE = 2
CRAFT_PRICE = 4
ATTACHMENTS = 2
ATTACHMENT_SLOTS = {
    "right": "Right hand",
    "left": "Left hand",
    "body": "Body",
    "feet": "Feet",
    "other": "Other",
}


def is_present(state: Dungeon) -> bool:
    return setting(state, "merchant") == "yes"


def offers(state: Dungeon, hero: Hero) -> Iterator[Offer]:
    if is_present(state) and places.could_be_at(state, hero, START):
        here = hero.place == START
        yield Offer(
            "merchant",
            "Visit the Merchant",
            task(visit_merchant, hero.seat),
            VISIT_AP,
            "",
            1.5,
            here and state.mapped,
        )


def _short(state: Dungeon, hero: Hero, price: int) -> str:
    return f"Costs {price} Coins" if inventory.is_kept(state) and hero.coins < price else ""


def _pay(state: Dungeon, hero: Hero, price: int) -> str:
    if not inventory.is_kept(state):
        return f"Pay {counted(price, 'Coin')}"
    before, hero.coins = hero.coins, max(0, hero.coins - price)
    return f"Coins {before} -> {hero.coins}"


def _buy(state: Dungeon, hero: Hero) -> Rule[None]:
    name = yield from ITEMS.pick(state, f"buy/{hero.seat}", "Buy which card?")
    price = yield from ITEMS.number(state, name, "value")
    if short := _short(state, hero, price):
        options = [Option(id="no", label="Leave it"), Option(id="yes", label="Buy anyway", warning=short)]
        if (yield from choose(f"buy/{hero.seat}/anyway", name, options, text=short)) == "no":
            return
    state.tell(f"{_pay(state, hero, price)}. Restock the store")
    yield from inventory.gain(state, hero, Item(name=name, from_store=True))


def _saleable(hero: Hero) -> list[Item]:
    return [item for item in hero.items if not item.from_store]


def _sell(state: Dungeon, hero: Hero) -> Rule[None]:
    before = hero.coins
    for item in (yield from inventory.pick_some(f"sell/{hero.seat}", "Sell which?", _saleable(hero))):
        value = yield from ITEMS.number(state, item.name, "value")
        hero.coins += value
        inventory.part_with(hero, item)
    state.tell(f"Coins {before} -> {hero.coins}")


def _order(state: Dungeon, hero: Hero) -> Rule[None]:
    name = yield from ITEMS.pick(state, f"order/{hero.seat}", "Order which card?")
    state.orders.append(Order(seat=hero.seat, name=name))
    state.tell(f"Put a Merchant Marker on {name}, at 3")


def _heal(state: Dungeon, hero: Hero) -> Rule[None]:
    change = yield from health.heal(state, hero, HEALS)
    state.tell(f"{_pay(state, hero, HEAL_PRICE)}. {change}", tone="good")


def _heal_ally(state: Dungeon, hero: Hero) -> Rule[None]:
    hurt = [ally for ally in hero.allies if ally.damage]
    if hurt:
        ally = yield from choose_from(
            "heal/ally", "Which Ally?", hurt, lambda one: Option(id=one.name, label=one.name)
        )
        state.tell(f"{_pay(state, hero, HEAL_PRICE)}. {health.heal_ally(ally, HEALS)}", tone="good")


def _dented(hero: Hero) -> dict[str, str]:
    items = {str(at): item.name for at, item in enumerate(hero.items) if item.dents}
    return items | {slot: f"The {slot} slot" for slot in hero.slot_dents}


def _repair(state: Dungeon, hero: Hero) -> Rule[None]:
    chosen = yield from choose(f"repair/{hero.seat}", "Repair which?", _dented(hero))
    if hero.slot_dents.pop(chosen, None) is None:
        hero.items[int(chosen)].dents = 0
    state.tell(f"{_pay(state, hero, REPAIR_PRICE)}. Remove its tokens", tone="good")


def _craft(state: Dungeon, hero: Hero) -> Rule[None]:
    name = yield from ITEMS.pick(state, f"craft/{hero.seat}", "Which Attachment?")
    inventory.use_up(state, hero, ORE)
    state.orders.append(Order(seat=hero.seat, name=name, crafted=True))
    state.tell(f"{_pay(state, hero, CRAFT_PRICE)}, and the ore. Merchant Marker at 3")


def _ready(state: Dungeon, hero: Hero) -> Order | None:
    return next(
        (one for one in state.orders if one.seat == hero.seat and one.crafted and not one.marker), None
    )


def _collect(state: Dungeon, hero: Hero) -> Rule[None]:
    if order := _ready(state, hero):
        free = {slot: label for slot, label in ATTACHMENT_SLOTS.items() if slot not in hero.attachments}
        slot = yield from choose(
            f"collect/{hero.seat}", "In which slot?", free or ATTACHMENT_SLOTS, text=order.name
        )
        yield from inventory.learn_traits(state, order.name)
        hero.attachments[slot] = order.name
        state.orders.remove(order)


SERVICES: dict[str, Callable[[Dungeon, Hero], Rule[None]]] = {
    "buy": _buy,
    "sell": _sell,
    "order": _order,
    "heal": _heal,
    "heal-ally": _heal_ally,
    "repair": _repair,
    "craft": _craft,
    "collect": lambda state, hero: changing_gear(state, hero, _collect(state, hero)),
}


def _services(state: Dungeon, hero: Hero, *, first_turn: bool) -> Iterator[Option]:
    own = [order for order in state.orders if order.seat == hero.seat]
    if inventory.is_kept(state):
        yield Option(id="buy", label="Buy", weight=3 if hero.coins else 0.1)
    waiting = any(not order.crafted for order in own)
    yield Option(id="order", label="Order", warning="One order at a time" if waiting else "", weight=0.3)
    if first_turn:
        if not inventory.is_kept(state) or inventory.pack(state, hero, "equipment"):
            yield Option(id="equip", label="Equip, then done")
        return
    if inventory.is_kept(state) and _saleable(hero):
        yield Option(id="sell", label="Sell")
    if hero.health < (stats.max_health(state, hero) or 0):
        yield Option(id="heal", label="Heal 3", hint="1 Coin", warning=_short(state, hero, HEAL_PRICE))
    if any(ally.damage for ally in hero.allies):
        yield Option(
            id="heal-ally", label="Heal an Ally 3", hint="1 Coin", warning=_short(state, hero, HEAL_PRICE)
        )
    if _dented(hero):
        yield Option(
            id="repair", label="Repair", hint="2 Coins", warning=_short(state, hero, REPAIR_PRICE), weight=3
        )
    crafted = len(hero.attachments) + sum(order.crafted for order in own)
    objection = "A hero has two Attachments" if crafted >= ATTACHMENTS else ""
    objection = objection or inventory.lacks(state, hero, ORE) or _short(state, hero, CRAFT_PRICE)
    yield Option(id="craft", label="Craft", hint="4 Coins and ore", warning=objection)
    if _ready(state, hero):
        yield Option(id="collect", label="Collect Attachment", weight=5)


def _shop(state: Dungeon, hero: Hero, *, first_turn: bool) -> Rule[None]:
    def text() -> str:
        if inventory.is_kept(state):
            return f"{hero.coins} Coins"
        return "Buy at the table, for no AP." if first_turn else "Buy and sell at the table."

    way_back = f"{hero.name} equips, orders" if first_turn and not inventory.is_kept(state) else ""
    if way_back:
        state.tell(f"{hero.name} may shop first")
    usual = "done"
    while True:
        chosen = yield from choose(
            f"merchant/{hero.seat}",
            f"{hero.name} shops",
            lambda: [
                Option(id="done", label="Done", weight=1.5),
                *_services(state, hero, first_turn=first_turn),
            ],
            text=text,
            default=usual,
            assume=way_back,
            throws=False,
        )
        way_back = ""
        if chosen == "equip":
            state.do_next(task(equip, hero.seat))
        if chosen not in SERVICES:
            return
        yield from SERVICES[chosen](state, hero)
        if first_turn and inventory.pack(state, hero, "equipment"):
            # Equipping is free only now.
            usual = "equip"


@step
def initial_purchases(state: Dungeon, seat: int) -> Rule[None]:
    yield from _shop(state, state.heroes[seat], first_turn=True)


@step
def visit_merchant(state: Dungeon, seat: int) -> Rule[None]:
    places.put(state, state.heroes[seat], START)
    yield from _shop(state, state.heroes[seat], first_turn=False)


def turn_markers(state: Dungeon) -> list[str]:
    news = []
    for order in state.orders:
        if order.marker:
            order.marker -= 1
            arrived = "is ready to collect" if order.crafted else "is in the store"
            news.append(
                f"{order.name} marker to {order.marker}" if order.marker else f"{order.name} {arrived}"
            )
    state.orders = [order for order in state.orders if order.marker or order.crafted]
    return news
