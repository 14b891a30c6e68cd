"""An Ally's free attack. It is offered at the end of the turn, unless the player took it sooner."""

from collections.abc import Iterator

from engine.asking import Rule, choose, roll_under
from engine.game import task
from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.actions.offer import Offer
from engine.games.dungeons_of_infinity.combat import attack, enemies
from engine.games.dungeons_of_infinity.combat import formation as ranks
from engine.games.dungeons_of_infinity.combat.attack import Target
from engine.games.dungeons_of_infinity.decks import ALLIES
from engine.games.dungeons_of_infinity.hero import stats
from engine.games.dungeons_of_infinity.hero.rolls import attack_target, past_defense
from engine.games.dungeons_of_infinity.state import Ally, Dungeon, Enemy, Hero
from engine.games.dungeons_of_infinity.steps import step
from engine.working import Sum


def _adversaries(state: Dungeon, hero: Hero) -> list[Target]:
    here = [one for one in attack.enemies_near(state, hero) if state.formation_of(one).place == hero.place]
    return [*here, *(other for other in places.opponents(state, hero) if not other.exhausted)]


def offers(state: Dungeon, hero: Hero) -> Iterator[Offer]:
    if any(not ally.has_attacked for ally in hero.allies) and _adversaries(state, hero):
        yield Offer("ally", "Ally attacks now", task(ally_attacks, hero.seat), weight=2)


def _chance(state: Dungeon, hit: int, target: Target) -> Sum:
    chance = Sum.of(hit, "Hit")
    if isinstance(target, Hero):
        return attack_target(state, chance.minus(stats.guard(state, target), "AP"))
    return attack_target(state, chance.plus(enemies.stat(state, target, "hero_hit"), "foe"))


def _strike(state: Dungeon, hero: Hero, ally: Ally, target: Target) -> Rule[None]:
    yield from attack.close_in(state, hero, target)
    if not attack.is_lord(target):
        hero.record("ally")
    hit = yield from ALLIES.number(state, ally.name, "hit")
    if isinstance(target, Enemy):
        yield from enemies.learn(state, target, "hero_hit")
        target.facing_ally = ally.name
    check = yield from roll_under(
        f"ally/{hero.seat}/{ally.name}/{attack.target_id(target)}",
        f"{ally.name} > {attack.target_label(state, target)}",
        lambda: _chance(state, hit, target),
    )
    working = [f"Hit {check.target}"]
    if check.passed:
        power = yield from ALLIES.number(state, ally.name, "power")
        yield from attack.learn_defense(state, target)
        damage = past_defense(Sum.of(power), attack.defense_of(state, target))
        wound = yield from attack.land(
            state, hero, target, attack.Blow(power_is="direct", power=damage.value)
        )
        verdict = "KILL" if wound.fatal else "HIT"
        state.tell(
            wound.text, verdict=verdict, roll=[check.rolled], working=[*working, f"Dmg {damage}"], tone="good"
        )
    else:
        state.tell(f"{ally.name} misses", verdict="MISS", roll=[check.rolled], working=working)
    state.expire("attack")
    yield from attack.draw_attention(state, hero, [target])
    yield from ranks.bury(state, hero)


@step
def ally_attacks(state: Dungeon, seat: int) -> Rule[None]:
    hero = state.heroes[seat]
    for ally in list(hero.allies):
        targets = {attack.target_id(target): target for target in _adversaries(state, hero)}
        if hero.exhausted or ally.has_attacked or not targets:
            continue
        options = {key: attack.target_label(state, target) for key, target in targets.items()}
        # A hero who is only passing through should not be drawn into a fight by one hasty press.
        fighting = state.facing(hero) or places.opponents(state, hero)
        foe = attack.usual_target(hero, list(targets.values())) if fighting else None
        usual = attack.target_id(foe) if foe else "none"
        chosen = yield from choose(
            f"ally/{seat}/{ally.name}",
            f"{ally.name} attacks",
            options | {"none": "No attack"},
            default=usual,
            throws=bool(foe),
        )
        if chosen != "none":
            ally.has_attacked = True
            yield from _strike(state, hero, ally, targets[chosen])
