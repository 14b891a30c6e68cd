"""Status Tokens that lie in tiles, and what they do to a hero."""

from engine.asking import Rule, choose_from
from engine.games.dungeons_of_infinity.decks import ABILITIES, INFERNO
from engine.games.dungeons_of_infinity.hero import health, stats
from engine.games.dungeons_of_infinity.lord.threat import assess_threat
from engine.games.dungeons_of_infinity.state import Dungeon, Hero
from engine.prompts import Option

HEALTH_TOKEN = 3
ARMOURED_SLOTS = ("body", "feet")


def _dent(hero: Hero) -> Rule[str]:
    worn = [item for item in stats.equipped(hero) if item.slot in ARMOURED_SLOTS]
    if worn:
        item = yield from choose_from(
            f"dent/{hero.seat}", "-2 Defense on?", worn, lambda one: Option(id=one.slot, label=one.name)
        )
        item.dents += 1
        return item.name
    slot = yield from choose_from(
        f"dent/{hero.seat}",
        "-2 Defense on?",
        ARMOURED_SLOTS,
        lambda one: Option(id=one, label=f"Empty {one} slot"),
    )
    hero.slot_dents[slot] = hero.slot_dents.get(slot, 0) + 1
    return f"the {slot} slot"


def _slow(state: Dungeon, hero: Hero) -> None:
    """The token takes two of the points that are left, even where the maximum is at its floor."""
    left = max(0, stats.ap_left(state, hero) - stats.TOKEN)
    hero.ap_tokens += 1
    if state.active == hero.seat and not hero.turn_over:
        stats.spend(state, hero, max(0, stats.ap_left(state, hero) - left))
        hero.turn_over = not left


def suffer(state: Dungeon, hero: Hero, token: str) -> Rule[None]:
    if token == "health":
        state.tell(health.hurt(state, hero, HEALTH_TOKEN), verdict="-3 HEALTH", tone="bad")
    elif token == "power":
        hero.power_tokens += 1
        state.tell(f"{hero.name} takes a token, until healed", verdict="-2 POWER", tone="bad")
    elif token == "defense":
        state.tell(f"{hero.name}: a token on {(yield from _dent(hero))}", verdict="-2 DEFENSE", tone="bad")
    elif token == "ap":
        _slow(state, hero)
        state.tell(f"{hero.name} takes a token, until a Rest", verdict="-2 AP", tone="bad")
    elif token == "lord":
        assess_threat(state, hero, "the tile's token")
    elif (yield from stats.is_weak_to(state, hero, "fire")):
        burn = yield from ABILITIES.number(state, INFERNO, "element_damage")
        state.tell(health.hurt(state, hero, burn), verdict="INFERNO", tone="bad")
