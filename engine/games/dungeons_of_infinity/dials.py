"""The numbers that players can adjust, and what follows when they do."""

from collections.abc import Iterator
from dataclasses import replace

from engine.asking import Rule
from engine.dials import Dial
from engine.game import task
from engine.games.dungeons_of_infinity import switches
from engine.games.dungeons_of_infinity.combat import enemies
from engine.games.dungeons_of_infinity.combat import formation as ranks
from engine.games.dungeons_of_infinity.decks import ALLIES, HEROES
from engine.games.dungeons_of_infinity.hero import health, stats
from engine.games.dungeons_of_infinity.lord import threat
from engine.games.dungeons_of_infinity.state import Dungeon, Enemy, Hero
from engine.games.dungeons_of_infinity.steps import step

EXPIRIES = {"attack": "this attack", "turn": "this turn", "round": "this round"}
HERO_STATS = stats.LABELS | {"noise": "Noise", "evade": "Evade", "carry": "Carry Limit", "range": "Range"}
ENEMY_STATS = {"hit": "Hit", "power": "Power", "defense": "Defense", "hero_hit": "Hero Hit"}
TIMED = ("hit", "power", "defense", "ap", "noise", "evade")


def _hero_dials(state: Dungeon, hero: Hero) -> Iterator[Dial]:
    numbers = hero.numbers

    def set_ap(left: int) -> None:
        hero.spent = stats.allowance(state, hero) + hero.forgiven - left

    yield numbers.health("health", "Health", health.meter(state, hero))
    yield numbers.dial("left", "AP", lambda: stats.ap_left(state, hero), set_ap, high=40)
    for stat, label in HERO_STATS.items():
        printed = HEROES.known(state, hero.name, stat)
        yield numbers.printed(hero.changes, stat, label, printed, high=40, timed=stat in TIMED)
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


@step
def settle(state: Dungeon) -> Rule[None]:
    """Deaths and levels that an adjustment brought about."""
    for hero in state.heroes:
        yield from health.gain_xp(state, hero, 0)
        most = yield from HEROES.number(state, hero.name, f"health_{hero.level}")
        health.set_health(state, hero, min(hero.health, most))
        if hero.load:
            yield from stats.learn(state, hero, "carry")
        for ally in [ally for ally in hero.allies if ally.damage]:
            if ally.damage >= (yield from ALLIES.number(state, ally.name, "health")):
                hero.allies.remove(ally)
                state.tell(f"{ally.name} dies", tone="bad")
    for enemy in state.enemies:
        if (yield from ranks.is_beaten(state, enemy)):
            state.tell(f"{enemy.name} dies", tone="good")
    yield from ranks.bury(state)


def after_adjustment(state: Dungeon, dial: str) -> None:
    if dial == "threat":
        threat.raise_threat(state, 0, "")
    elif "/meter/" in dial:
        _, seat, _, at = dial.split("/")
        effects = state.heroes[int(seat)].effects
        if not effects[int(at)].turns:
            del effects[int(at)]
    elif "/ally/" in dial or dial.rsplit("/", 1)[-1] in ("damage", "xp", "level", "load"):
        state.cut_in(task(settle))
