"""The Standard Attack's place on the menu, and an Ally's free attack."""

from collections.abc import Iterator

from engine.asking import Rule, choose, roll_under
from engine.game import task
from engine.games.dungeons_of_infinity.actions.offer import Offer
from engine.games.dungeons_of_infinity.combat import attack, enemies
from engine.games.dungeons_of_infinity.combat import formation as ranks
from engine.games.dungeons_of_infinity.decks import ALLIES
from engine.games.dungeons_of_infinity.hero import stats
from engine.games.dungeons_of_infinity.hero.rolls import attack_target
from engine.games.dungeons_of_infinity.state import Ally, Dungeon, Enemy, Hero, step
from engine.working import Sum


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
    if len(near) > bool(usual):
        label = "Attack another" if usual else "Attack" if here else "Join a fight"
        yield Offer("target", label, task(attack.standard_attack, hero.seat), 1, weight=3, common=True)


@step
def ally_attacks(state: Dungeon, seat: int) -> Rule[None]:
    hero = state.heroes[seat]
    for ally in list(hero.allies):
        here = [enemy for formation in state.formations_at(hero.place) for enemy in formation.standing]
        if hero.exhausted or ally.has_attacked or not here:
            continue
        ally.has_attacked = True
        options = {str(enemy.id): enemies.label(state, enemy) for enemy in here} | {"none": "No attack"}
        chosen = yield from choose(f"ally/{seat}/{ally.name}", f"{ally.name} attacks", options)
        if chosen != "none":
            yield from _ally_strikes(state, hero, ally, next(one for one in here if str(one.id) == chosen))


def _ally_strikes(state: Dungeon, hero: Hero, ally: Ally, enemy: Enemy) -> Rule[None]:
    yield from attack.close_in(state, hero, enemy)
    if not enemy.is_lord:
        hero.record("ally")
    hit = yield from ALLIES.number(state, ally.name, "hit")
    yield from enemies.learn(state, enemy, "hero_hit")
    check = yield from roll_under(
        f"ally/{hero.seat}/{ally.name}/{enemy.id}",
        f"{ally.name} attacks",
        lambda: attack_target(state, Sum.of(hit, "Hit").plus(enemies.stat(state, enemy, "hero_hit"), "foe")),
    )
    enemy.facing_ally = ally.name
    if check.passed:
        power = yield from ALLIES.number(state, ally.name, "power")
        yield from enemies.learn(state, enemy, "defense")
        damage = Sum.of(power).minus(enemies.stat(state, enemy, "defense")).at_least(0)
        wound = yield from attack.land(state, hero, enemy, attack.Blow(power_is="direct", power=damage.value))
        working = [f"Hit {check.target}", f"Dmg {damage}"]
        verdict = "KILL" if wound.fatal else "HIT"
        state.tell(wound.text, verdict=verdict, roll=[check.rolled], working=working, tone="good")
    else:
        state.tell(
            f"{ally.name} misses", verdict="MISS", roll=[check.rolled], working=[f"Hit {check.target}"]
        )
    yield from attack.draw_attention(state, hero, [enemy])
    yield from ranks.bury(state, hero)
