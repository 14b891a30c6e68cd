"""Being Exhausted in the modes where the game goes on."""

from engine.asking import Rule
from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.combat import formation as ranks
from engine.games.dungeons_of_infinity.hero import health, stats
from engine.games.dungeons_of_infinity.map import layout
from engine.games.dungeons_of_infinity.state import Dungeon, Hero
from engine.games.dungeons_of_infinity.steps import step

RESTED_HEALTH = 12
CAMPAIGN_HEALTH = 10


def _refuge(state: Dungeon, hero: Hero) -> Rule[str]:
    key, title = f"collapse/{hero.seat}", "Fall back to?"
    if state.mapped:
        return (
            yield from places.pick_place(state, key, title, layout.refuges(state, hero.place) or [hero.place])
        )
    safe = [
        place
        for place in places.notable(state)
        if place != hero.place and not state.formations_at(place) and not state.tiles[place].hazard
    ]
    text = "The nearest explored tile with no enemies or Rope."
    return (yield from places.pick_anywhere(state, key, title, safe, text))


@step
def collapse(state: Dungeon, seat: int) -> Rule[None]:
    hero = state.heroes[seat]
    if not hero.exhausted:
        return
    places.break_off(state, hero)
    hero.assailants = []
    competing = state.mode == "competitive"
    fate = "falls back, and rests for two turns" if competing else "sits out the round"
    state.tell(f"{hero.name} {fate}", verdict="EXHAUSTED", tone="bad")
    yield from ranks.release(state, hero)
    if competing and (place := (yield from _refuge(state, hero))) != hero.place:
        places.put(state, hero, place)


def _up_to(state: Dungeon, hero: Hero, amount: int) -> int:
    return min(amount, stats.max_health(state, hero) or amount)


def sleep_through_turn(state: Dungeon, hero: Hero) -> None:
    """These two Rests need no roll."""
    if not hero.rests_owed:
        return
    hero.rests_owed -= 1
    before, hero.health = hero.health, _up_to(state, hero, RESTED_HEALTH // (1 + hero.rests_owed))
    hero.ap_tokens = hero.power_tokens = 0
    state.tell(f"Resting: {health.health_change(hero, before)}")


def wake_sleepers(state: Dungeon) -> None:
    for hero in state.heroes:
        if hero.exhausted and not hero.rests_owed:
            waking = RESTED_HEALTH if state.mode == "competitive" else CAMPAIGN_HEALTH
            health.set_health(state, hero, _up_to(state, hero, waking))
            hero.exhausted = False
            state.tell(f"{hero.name} wakes with {hero.health} Health", tone="good")
