"""The numbers that players can adjust, and what follows when they do."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from engine.dials import Dial
from engine.errors import RefusalError
from engine.games.dungeons_of_infinity import switches
from engine.games.dungeons_of_infinity.combat import enemies
from engine.games.dungeons_of_infinity.decks import HEROES
from engine.games.dungeons_of_infinity.hero import health, stats
from engine.games.dungeons_of_infinity.lord import threat
from engine.games.dungeons_of_infinity.settling import settle_soon
from engine.games.dungeons_of_infinity.state import Dungeon, Enemy, Hero

EXPIRIES = {"attack": "this attack", "turn": "this turn", "round": "this round"}
HERO_STATS = stats.LABELS | {"noise": "Noise", "evade": "Evade", "carry": "Carry Limit", "range": "Range"}
ENEMY_STATS = {"hit": "Hit", "power": "Power", "defense": "Defense", "hero_hit": "Hero Hit"}
TIMED = ("hit", "power", "defense", "ap", "noise", "evade")


STANDING: dict[str, Callable[[Dungeon, Hero], int]] = {
    "hit": lambda state, hero: stats.hit_chance(state, hero).value,
    "power": lambda state, hero: stats.power(state, hero).value,
    "defense": lambda state, hero: stats.defense(state, hero).value,
    "ap": stats.max_ap,
    "noise": stats.noise,
    "evade": lambda state, hero: stats.evade(state, hero).value,
    "carry": stats.carry_limit,
    "range": stats.reach,
}
MOST_CHANGE = 99


def _as_it_stands(state: Dungeon, hero: Hero, stat: str, label: str) -> Dial:
    """The number that the rules use, after gear, tokens and halving, so that it becomes what is asked for."""
    if stat == "noise" and hero.noise_token is not None:
        return hero.numbers.field(hero, "noise_token", label, high=40, name=stat)

    def read() -> int:
        return STANDING[stat](state, hero) - hero.numbers.bonus(state, stat)

    def write(value: int) -> None:
        changes = hero.changes
        for more in sorted(range(-MOST_CHANGE, MOST_CHANGE + 1), key=abs):
            hero.changes = changes | {stat: changes.get(stat, 0) + more}
            if read() == value:
                return
        hero.changes = changes
        raise RefusalError(f"{hero.name} {label} cannot be {value} now")

    return hero.numbers.dial(stat, label, read, write, high=40, timed=stat in TIMED)


def _hero_dials(state: Dungeon, hero: Hero) -> Iterator[Dial]:
    numbers = hero.numbers

    def set_ap(left: int) -> None:
        hero.spent = stats.allowance(state, hero) + hero.forgiven - left

    yield numbers.health("health", "Health", health.meter(state, hero))
    yield numbers.dial("left", "AP", lambda: stats.ap_left(state, hero), set_ap, high=40)
    for stat, label in HERO_STATS.items():
        if HEROES.known(state, hero.name, stat) is None:
            yield numbers.printed(hero.changes, stat, label, None, high=40, timed=stat in TIMED)
        else:
            yield _as_it_stands(state, hero, stat, label)
    if hero.name == "Alchemist":
        yield numbers.printed(hero.changes, "throw", "Throw", None, high=40, timed=True)
    yield numbers.field(hero, "xp", "XP", high=health.XP_TO_LEAVE.get(hero.level, 0))
    yield numbers.field(hero, "level", "Level", 1, health.TOP_LEVEL)
    yield numbers.field(hero, "rerolls", "Rerolls", high=9)
    if state.switched_on(switches.INVENTORY):
        yield numbers.field(hero, "coins", "Coins", high=999)
    else:
        yield numbers.field(hero, "load", "Items carried", high=20)
    yield numbers.field(hero, "power_tokens", "-2 Power tokens", high=20)
    yield numbers.field(hero, "ap_tokens", "-2 AP tokens", high=20)
    yield numbers.field(hero, "run_token", "Run token", high=2)
    for at, effect in enumerate(hero.effects):
        if not effect.stays:
            yield numbers.field(effect, "turns", f"{effect.name} turns", high=20, name=f"meter/{at}")
    for at, ally in enumerate(hero.allies):
        yield replace(numbers, group=ally.name).field(ally, "damage", "Damage", name=f"ally/{at}")


def _enemy_dials(state: Dungeon, enemy: Enemy) -> Iterator[Dial]:
    group = f"{enemies.label(state, enemy)} {enemies.whereabouts(state, enemy)}".strip()
    numbers = replace(enemy.numbers, group=group)
    yield numbers.field(enemy, "damage", "Damage", high=299)
    for stat, label in ENEMY_STATS.items():
        printed = enemies.deck_of(enemy).known(state, enemy.name, stat)
        yield numbers.printed(enemy.changes, stat, label, printed, -20 if stat == "hero_hit" else 0, 40, True)


def all_dials(state: Dungeon) -> list[Dial]:
    """The active hero's come first."""
    heroes = sorted(state.heroes, key=lambda hero: hero.seat != state.active)
    found = [dial for hero in heroes for dial in _hero_dials(state, hero)]
    found += [dial for enemy in state.enemies for dial in _enemy_dials(state, enemy)]
    if state.threat is not None:
        found.append(Dial.on(state, "threat", "threat", "Table", "Threat", high=threat.top(state)))
    for at, order in enumerate(state.orders):
        found.append(Dial.on(order, "marker", f"order/{at}", "Merchant", order.name, high=3))
    return found


def after_adjustment(state: Dungeon, dial: str) -> None:
    if dial == "threat":
        threat.raise_threat(state, 0, "")
    elif "/meter/" in dial:
        _, seat, _, at = dial.split("/")
        effects = state.heroes[int(seat)].effects
        if not effects[int(at)].turns:
            del effects[int(at)]
    elif "/ally/" in dial or dial.rsplit("/", 1)[-1] in ("damage", "xp", "level", "load", "coins"):
        settle_soon(state)
