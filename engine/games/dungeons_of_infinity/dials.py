"""The numbers that players can adjust, and what follows when they do."""

from collections.abc import Iterator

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
TIMED = ("hit", "power", "defense", "ap", "noise", "evade", "throw")


def _on_card(
    owner: Hero | Enemy, stat: str, printed: int | str | None, dial_id: str, group: str, label: str
) -> Dial:
    """Until the card's number is known, the dial holds only the change to it."""
    base = int(printed or 0)

    def write(value: int) -> None:
        owner.changes[stat] = value - base

    return Dial(
        dial_id,
        group,
        label if printed is not None else f"{label} change",
        lambda: base + owner.changes.get(stat, 0),
        write,
        low=-20 if printed is None or stat == "hero_hit" else 0,
        high=40,
        timed=stat in TIMED or isinstance(owner, Enemy),
    )


def _hero_dials(state: Dungeon, hero: Hero) -> Iterator[Dial]:
    def plain(name: str, label: str, high: int, low: int = 0) -> Dial:
        return Dial.on(hero, name, stats.dial_id(hero, name), hero.name, label, low, high)

    def set_ap(left: int) -> None:
        hero.spent = stats.allowance(state, hero) + hero.forgiven - left

    yield Dial(
        stats.dial_id(hero, "health"),
        hero.name,
        "Health",
        lambda: hero.health,
        lambda value: health.set_health(state, hero, value),
        high=max(hero.health, stats.max_health(state, hero) or 99),
    )
    yield Dial(
        stats.dial_id(hero, "left"), hero.name, "AP", lambda: stats.ap_left(state, hero), set_ap, high=40
    )
    for stat, label in HERO_STATS.items():
        printed = HEROES.known(state, hero.name, stat)
        yield _on_card(hero, stat, printed, stats.dial_id(hero, stat), hero.name, label)
    if hero.name == "Alchemist":
        yield _on_card(hero, "throw", None, stats.dial_id(hero, "throw"), hero.name, "Throw")
    yield plain("xp", "XP", health.XP_TO_LEAVE.get(hero.level, 0))
    yield plain("level", "Level", health.TOP_LEVEL, low=1)
    yield plain("rerolls", "Rerolls", 9)
    if state.switched_on(switches.INVENTORY):
        yield plain("coins", "Coins", 999)
    else:
        yield plain("load", "Items carried", 20)
    yield plain("power_tokens", "-2 Power tokens", 20)
    yield plain("ap_tokens", "-2 AP tokens", 20)
    yield plain("run_token", "Run token", 2)
    for at, effect in enumerate(hero.effects):
        yield Dial.on(
            effect, "turns", stats.dial_id(hero, f"meter/{at}"), hero.name, f"{effect.name} turns", 0, 20
        )
    for at, ally in enumerate(hero.allies):
        yield Dial.on(ally, "damage", stats.dial_id(hero, f"ally/{at}"), ally.name, "Damage")


def _enemy_dials(state: Dungeon, enemy: Enemy) -> Iterator[Dial]:
    group = f"{enemies.label(state, enemy)} {enemies.whereabouts(state, enemy)}".strip()
    yield Dial.on(enemy, "damage", enemies.dial_id(enemy, "damage"), group, "Damage", high=299)
    for stat, label in ENEMY_STATS.items():
        printed = enemies.deck_of(enemy).known(state, enemy.name, stat)
        yield _on_card(enemy, stat, printed, enemies.dial_id(enemy, stat), group, label)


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
        state.do_soon(task(settle))
