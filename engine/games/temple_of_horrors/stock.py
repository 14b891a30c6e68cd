"""Stock and reserve. Unless cubes are counted, they stay with the players and nothing here moves."""

from engine.asking import Rule, number
from engine.game import task
from engine.games.temple_of_horrors.state import Hero, Pool, Temple
from engine.games.temple_of_horrors.steps import step

ACTION, MANA, MOVE = "action", "mana", "move"
# In the order in which recovery asks.
ELEMENTS = {
    ACTION: "Action",
    MOVE: "Free Movement",
    "coloured sword": "Coloured Sword",
    "coloured shield": "Coloured Shield",
    "white sword": "White Sword",
    "white shield": "White Shield",
    MANA: "Mana",
}
WHITE = (MANA, "white sword", "white shield")
RECOVERED = 3
HOUR_END = ("Map cubes to reserve", "White ones count half")


def starting_pools() -> dict[str, Pool]:
    return {
        ACTION: Pool(owned=8, stock=5, reserve=3),
        MANA: Pool(owned=8, stock=8),
        MOVE: Pool(owned=1, stock=1),
    }


def in_stock(state: Temple, hero: Hero, element: str) -> int:
    """Uncounted, the most that the hero could have."""
    pool = hero.pools.get(element, Pool())
    return pool.stock if state.counts(element) else pool.owned


def lacking(state: Temple, hero: Hero, element: str, count: int = 1) -> str:
    """A warning, or nothing if the hero can pay."""
    return f"Not enough {ELEMENTS[element]}" if in_stock(state, hero, element) < count else ""


def to_reserve(state: Temple, hero: Hero, element: str, count: int = 1) -> None:
    if state.counts(element) and (pool := hero.pools.get(element)):
        count = min(count, pool.stock)
        pool.stock -= count
        pool.reserve += count


def to_map(state: Temple, hero: Hero, element: str = ACTION, count: int = 1) -> None:
    state.stirred = True
    if state.counted:
        pool = hero.pools[element]
        count = min(count, pool.stock)
        pool.stock -= count
        pool.on_map += count
    if element == ACTION:
        hero.cubes_placed += count
        if state.dungeon and (tile := state.dungeon.tiles.get(hero.room)):
            tile.noise += count


def main_action(state: Temple, hero: Hero, cubes: int = 1) -> None:
    to_map(state, hero, ACTION, cubes)
    hero.acted, hero.main_used, hero.blade_paid = True, True, False


def weapon_attack(state: Temple, hero: Hero) -> None:
    """A special attack's card has already paid for the blow."""
    main_action(state, hero, 0 if hero.blade_paid else 1)


def second_action(hero: Hero) -> str:
    """A warning, or nothing if the hero may still take a main action."""
    return "One main action a round" if hero.main_used else ""


def recover(pool: Pool, count: int) -> int:
    count = min(count, pool.reserve)
    pool.reserve -= count
    pool.stock += count
    return count


def restock(pool: Pool, count: int) -> None:
    """Sets the stock, drawing on the reserve before the map."""
    pool.reserve -= count - pool.stock
    pool.stock = count
    if pool.reserve < 0:
        pool.reserve, pool.on_map = 0, pool.on_map + pool.reserve


def change_owned(hero: Hero, element: str, change: int) -> None:
    """Gains go to the stock; losses come out of the reserve first."""
    pool = hero.pools.setdefault(element, Pool())
    change = max(change, -pool.owned)
    pool.owned += change
    if change >= 0:
        pool.stock += change
        return
    for place in ("reserve", "on_map", "stock"):
        taken = min(-change, getattr(pool, place))
        setattr(pool, place, getattr(pool, place) - taken)
        change += taken


def allowance(hero: Hero) -> int:
    return RECOVERED + 1 if hero.has_gained("recovery") else RECOVERED


def recover_at_hour_end(state: Temple) -> None:
    for hero in state.heroes:
        hero.cubes_placed = 0
        for pool in hero.pools.values():
            pool.reserve, pool.on_map = pool.reserve + pool.on_map, 0
    if state.counted:
        state.do_next(*(task(recover_elements, hero.id) for hero in state.living))
        return
    extra = "".join(
        f", {hero.name} {allowance(hero)}" for hero in state.living if allowance(hero) > RECOVERED
    )
    state.tell(f"Recover {RECOVERED}{extra}", working=HOUR_END)
    if state.counts(MANA):
        state.do_next(*(task(recover_mana, hero.id) for hero in state.living))


@step
def recover_mana(state: Temple, hero_id: str) -> Rule[None]:
    """With Mana alone counted, only the player knows what else was worth taking back."""
    hero = state.hero(hero_id)
    pool = hero.pools[MANA]
    most, text = min(pool.reserve, 2 * allowance(hero)), f"Mana? {pool.reserve} in reserve"
    recover(
        pool,
        (
            yield from number(
                f"recover/{hero.id}/mana", f"{hero.name} recovers", 0, most, default=2, text=text
            )
        ),
    )


@step
def recover_elements(state: Temple, hero_id: str) -> Rule[None]:
    hero = state.hero(hero_id)
    halves = 2 * allowance(hero)
    price = {element: 1 if element in WHITE else 2 for element in ELEMENTS}
    waiting = [element for element in ELEMENTS if hero.pools.get(element, Pool()).reserve]
    taken = []
    while waiting:
        all_fit = sum(hero.pools[element].reserve * price[element] for element in waiting) <= halves
        element = waiting.pop(0)
        count = min(hero.pools[element].reserve, halves // price[element])
        if waiting and not all_fit:
            also = ", ".join(f"{hero.pools[other].reserve} {ELEMENTS[other]}" for other in waiting)
            count = yield from number(
                f"recover/{hero.id}/{element}",
                f"{hero.name} recovers",
                0,
                count,
                default=count,
                text=f"{ELEMENTS[element]}? Also in reserve: {also}",
                typical=(count - 1, count),
            )
        if count := recover(hero.pools[element], count):
            halves -= count * price[element]
            taken.append(f"{count} {ELEMENTS[element]}")
    state.tell(f"{hero.name} recovers {', '.join(taken) or 'nothing'}")


def may_despair(state: Temple, hero: Hero) -> bool:
    out = not state.counted or not all(in_stock(state, hero, element) for element in (ACTION, MANA))
    return out and not hero.desperate and not hero.main_used and hero.hp > max(1, hero.slots)


@step
def desperate_attack(state: Temple, hero_id: str) -> Rule[None]:
    hero = state.hero(hero_id)
    price = max(1, hero.slots)
    actions, mana = hero.pools[ACTION], hero.pools[MANA]

    def most() -> int:
        affordable = (hero.hp - 1) // price
        return min(affordable, (actions.reserve + mana.reserve + 1) // 2) if state.counted else affordable

    key, title = f"desperate/{hero.id}", "Desperate Attack"
    pairs = yield from number(key, title, 0, most, default=1, text=f"Pairs of cubes, at {price} HP each?")
    if not pairs:
        return
    hero.desperate = True
    cubes = f"{2 * pairs} cubes"
    if state.counted:
        top = min(2 * pairs, actions.reserve)
        fewest = min(top, max(0, 2 * pairs - mana.reserve))
        wanted = 0 if actions.stock else top
        count = yield from number(
            f"{key}/action", title, fewest, top, default=wanted, text="Action cubes among them?"
        )
        cubes = f"{recover(actions, count)} Action, {recover(mana, 2 * pairs - count)} Mana"
    elif state.counts(MANA):
        top = min(2 * pairs, mana.reserve)
        recover(mana, (yield from number(f"{key}/mana", title, 0, top, default=top, text="Mana among them?")))
    state.tell(f"Take back {cubes}. {hero.health.hurt(pairs * price)}", verdict=f"-{pairs * price} HP")
