"""The Standard Attack's place on the menu."""

from collections.abc import Iterator

from engine.game import task
from engine.games.dungeons_of_infinity.actions.offer import Offer
from engine.games.dungeons_of_infinity.combat import attack, enemies
from engine.games.dungeons_of_infinity.hero import stats
from engine.games.dungeons_of_infinity.state import Dungeon, Hero


def offers(state: Dungeon, hero: Hero) -> Iterator[Offer]:
    near = attack.enemies_near(state, hero)
    reach = stats.reach(state, hero)
    here = [enemy for enemy in near if state.formation_of(enemy).place == hero.place]
    legal = [enemy for enemy in here if not attack.objection(state, hero, enemy, reach)]
    usual = next((enemy for enemy in legal if enemy.id == hero.last_target), legal[0] if legal else None)
    if usual:
        label = f"Attack {enemies.label(state, usual)}"
        yield Offer(
            "attack", label, task(attack.standard_attack, hero.seat, usual.id), 1, weight=12, common=True
        )
    if here and len(near) > bool(usual):
        label = "Attack another" if usual else "Attack"
        yield Offer("target", label, task(attack.standard_attack, hero.seat), 1, weight=3, common=True)


def offers_elsewhere(state: Dungeon, hero: Hero) -> Iterator[Offer]:
    """Without the map, a hero may have walked up to enemies that the device has in another tile."""
    near = attack.enemies_near(state, hero)
    if near and all(state.formation_of(enemy).place != hero.place for enemy in near):
        yield Offer(
            "target", "Join a fight", task(attack.standard_attack, hero.seat), 1, weight=3, common=True
        )
