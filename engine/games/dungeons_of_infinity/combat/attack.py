"""A hero attacks an enemy or another hero."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from engine.asking import Check, Rule, roll_under
from engine.game import task
from engine.games.dungeons_of_infinity import places, switches
from engine.games.dungeons_of_infinity.combat import enemies
from engine.games.dungeons_of_infinity.combat import formation as ranks
from engine.games.dungeons_of_infinity.decks import HEROES
from engine.games.dungeons_of_infinity.exploring.entering import finish_entering
from engine.games.dungeons_of_infinity.fields import ELEMENTS, STATUSES
from engine.games.dungeons_of_infinity.hero import health, stats
from engine.games.dungeons_of_infinity.hero.rolls import attack_target, or_rerolled, past_defense
from engine.games.dungeons_of_infinity.state import ROWS, Dungeon, Enemy, Hero
from engine.games.dungeons_of_infinity.steps import step
from engine.kit.cutting_in import can_wait
from engine.kit.figures import pick
from engine.prompts import Option
from engine.state import Task
from engine.working import Sum

Target = Enemy | Hero
T = TypeVar("T", bound=Target)


@dataclass
class Blow:
    """What an attack adds to the hero's own numbers."""

    hit: int = 0
    power_is: str = "added"
    power: int = 0
    elements: dict[str, int] = field(default_factory=dict)
    statuses: list[str] = field(default_factory=list)


@dataclass
class Wound:
    damage: int
    text: str
    working: str
    fatal: bool = False
    immune: bool = False


def target_id(target: Target) -> str:
    return f"hero-{target.seat}" if isinstance(target, Hero) else str(target.id)


def is_lord(target: Target) -> bool:
    return isinstance(target, Enemy) and target.is_lord


def target_label(state: Dungeon, target: Target) -> str:
    return target.name if isinstance(target, Hero) else enemies.label(state, target)


def enemies_near(state: Dungeon, hero: Hero) -> list[Enemy]:
    """The hero's own enemies, then the tile's, nearest first. Unlogged moves may have led anywhere."""
    own = state.facing(hero)
    near = [
        enemy
        for formation in state.formations
        if formation.place == hero.place or not (state.mapped or own or formation.piled)
        for enemy in formation.standing
    ]

    def distance(enemy: Enemy) -> tuple[bool, bool, int, int]:
        formation = state.formation_of(enemy)
        return (
            formation is not own,
            formation.place != hero.place,
            formation.id,
            ranks.depth(state, enemy, hero),
        )

    return sorted(near, key=distance)


def objection(state: Dungeon, hero: Hero, target: Target, reach: int) -> str:
    if isinstance(target, Hero):
        return f"{hero.name} fled from {target.name} this round" if target.seat in hero.fled_from else ""
    if state.facing(hero) and state.formation_of(target).focus not in (hero.seat, None):
        return f"{hero.name} must deal with their own enemies first"
    return "Out of Range" if ranks.depth(state, target, hero) > reach else ""


def health_left(state: Dungeon, target: Target) -> str:
    """ "3/8", or the Damage taken while an enemy's Health has not been asked for."""
    if isinstance(target, Hero):
        return f"{target.health}/{stats.max_health(state, target) or '?'}"
    if most := enemies.printed(state, target, "health"):
        return f"{max(0, most - target.damage)}/{most}"
    return f"-{target.damage}" if target.damage else "full"


def usual_target(hero: Hero, legal: Sequence[T]) -> T | None:
    """The last one while it stands, and then the most wounded."""
    last = (one for one in legal if isinstance(one, Enemy) and one.id == hero.last_target)
    return next(last, max(legal, key=lambda one: one.damage if isinstance(one, Enemy) else 0, default=None))


def pick_target(state: Dungeon, hero: Hero, targets: Sequence[Target], reach: int, key: str) -> Rule[Target]:
    def option(target: Target) -> Option:
        where = "" if isinstance(target, Hero) else enemies.whereabouts(state, target)
        return Option(
            id=target_id(target),
            label=target_label(state, target),
            hint=f"{health_left(state, target)} {where}".strip(),
            warning=objection(state, hero, target, reach),
        )

    ordered = sorted(targets, key=lambda target: bool(option(target).warning))
    usual = usual_target(hero, [target for target in ordered if not option(target).warning]) or ordered[0]
    habit = hero.numbers.id("target")
    return (
        yield from pick(state, key, "Which target?", ordered, option, default=target_id(usual), habit=habit)
    )


def close_in(state: Dungeon, hero: Hero, target: Target) -> Rule[None]:
    """Attacking shows that both are in one tile, and begins the fight if there was none."""
    if isinstance(target, Hero):
        if target.place != hero.place:
            places.put(state, target, hero.place)
            yield from finish_entering(state, target)
        if target.seat not in hero.assailants and hero.seat not in target.assailants:
            target.assailants.append(hero.seat)
        return
    formation = state.formation_of(target)
    if formation.place != hero.place:
        hero.record("slid")
        places.put(state, hero, formation.place)
    elif "arrived" not in hero.did and "combat" not in hero.did:
        hero.record("fighting")
    yield from finish_entering(state, hero)
    if formation.focus is None and not hero.exhausted:
        yield from ranks.engage(state, hero)


def learn_defense(state: Dungeon, target: Target) -> Rule[None]:
    if isinstance(target, Hero):
        yield from stats.learn(state, target, "defense")
    else:
        yield from enemies.learn_defense(state, target)


def defense_of(state: Dungeon, target: Target) -> int:
    if isinstance(target, Hero):
        return stats.defense(state, target).value
    return enemies.defense(state, target)


def is_weak_to(state: Dungeon, target: Target, element: str) -> Rule[bool]:
    if isinstance(target, Hero):
        return (yield from stats.is_weak_to(state, target, element))
    return (yield from enemies.is_weak_to(state, target, element))


def chance_to_hit(state: Dungeon, hero: Hero, target: Target, bonus: int = 0) -> Sum:
    chance = stats.hit_chance(state, hero, bonus)
    if isinstance(target, Hero):
        chance = chance.minus(stats.guard(state, target), "AP")
    else:
        chance = chance.plus(enemies.stat(state, target, "hero_hit"), "foe")
    if hero.name == "Wave Warper":
        chance = chance.minus(defense_of(state, target), "Defense")
    return attack_target(state, chance)


def roll_to_hit(
    state: Dungeon, hero: Hero, target: Target, bonus: int, key: str, *again: Task
) -> Rule[Check]:
    """With `again`, a card or an adjustment may cut in until the die is thrown."""
    yield from stats.learn(state, hero, "hit")
    if isinstance(target, Enemy):
        yield from enemies.learn(state, target, "hero_hit")
    if hero.name == "Wave Warper":
        yield from learn_defense(state, target)
    key, title = f"{key}/{hero.seat}/{target_id(target)}", f"{hero.name} > {target_label(state, target)}"

    def needed() -> Sum:
        return chance_to_hit(state, hero, target, bonus)

    throw = roll_under(key, title, needed)
    check = yield from (can_wait(state, throw, *again) if again else throw)
    return (yield from or_rerolled(state, hero, check, key, title, needed))


def _normal_damage(state: Dungeon, hero: Hero, target: Target, blow: Blow) -> Rule[Sum]:
    if blow.power_is in ("none", "direct"):
        return Sum.of(max(0, blow.power) if blow.power_is == "direct" else 0)
    ignores_defense = hero.name == "Wave Warper" and not state.switched_on(switches.WARPER_DEFENSE_TWICE)
    if blow.power_is == "added":
        yield from stats.learn(state, hero, "power")
    if not ignores_defense:
        yield from learn_defense(state, target)
    if blow.power_is == "added":
        power = stats.power(state, hero, blow.power).value
    elif blow.power_is == "fixed":
        power = stats.power(state, hero, replaced_by=blow.power).value
    else:
        power = blow.power
    return past_defense(Sum.of(power), 0 if ignores_defense else defense_of(state, target))


def element_damage(state: Dungeon, target: Target, elements: dict[str, int]) -> Rule[tuple[str, int]]:
    """Only one element counts: the strongest that the target is weak to."""
    for element in sorted(elements, key=lambda element: -elements[element]):
        if elements[element] > 0 and (yield from is_weak_to(state, target, element)):
            return element, elements[element]
    return "", 0


def land(state: Dungeon, hero: Hero, target: Target, blow: Blow) -> Rule[Wound]:
    """Apply a hit. The caller tells it, then buries the dead."""
    normal = yield from _normal_damage(state, hero, target, blow)
    element, extra = yield from element_damage(state, target, blow.elements)
    damage = normal.value + extra
    state.tally(hero.name).damage += damage
    working = f"Dmg {normal}" + (f", +{extra} {ELEMENTS[element]}" if extra else "")
    statuses = [] if is_lord(target) else blow.statuses
    inflicted = "".join(f", {STATUSES[status]}" for status in statuses)
    if isinstance(target, Hero):
        for status in statuses:
            health.afflict(state, target, status, by_hero=True)
        return Wound(damage, health.hurt(state, target, damage) + inflicted, working)
    if damage:
        yield from enemies.learn(state, target, "health")
    moved = health.add_damage(target, damage)
    target.statuses += [status for status in statuses if status not in target.statuses]
    if (yield from ranks.is_beaten(state, target)):
        return Wound(damage, f"{target.name} dies", working, fatal=True)
    return Wound(
        damage, f"{target.name} takes {damage}{inflicted}", f"{working}. {moved}" if damage else working
    )


def draw_attention(state: Dungeon, hero: Hero, targets: Sequence[Target]) -> Rule[None]:
    """Survivors turn on a hero who joined from behind, unless they are Stunned."""
    for target in targets:
        if isinstance(target, Hero) or "stunned" in target.statuses or not state.enemy(target.id):
            continue
        formation = state.formation_of(target)
        elsewhere = formation.place != hero.place or formation.focus == hero.seat
        if not elsewhere and not hero.exhausted and not (yield from ranks.is_beaten(state, target)):
            ranks.pull(state, target, hero)
            state.tell(f"{'It' if len(targets) == 1 else target.name} turns on {hero.name}")


def standard_blow(state: Dungeon, hero: Hero) -> Rule[Blow]:
    elements = {element: max(given) for element in ELEMENTS if (given := stats.amounts(state, hero, element))}
    if (own := (yield from HEROES.word(state, hero.name, "element"))) != "none":
        amount = yield from HEROES.number(state, hero.name, "element_damage")
        elements[own] = max(amount, elements.get(own, 0))
    return Blow(elements=elements, statuses=[one for one in STATUSES if stats.amounts(state, hero, one)])


def strike(state: Dungeon, hero: Hero, target: Target, *again: Task, provokes: bool = True) -> Rule[None]:
    """One Standard Attack, already paid for."""
    if provokes:
        yield from close_in(state, hero, target)
    if hero.exhausted:
        return
    if not is_lord(target):
        hero.record("combat")
    hero.meditation = None
    check = yield from roll_to_hit(state, hero, target, 0, "attack", *again)
    if check.passed:
        wound = yield from land(state, hero, target, (yield from standard_blow(state, hero)))
        xp = ", +1 XP" if hero.level < health.TOP_LEVEL else ""
        state.tell(
            wound.text + xp,
            verdict="KILL" if wound.fatal else "HIT",
            roll=[check.rolled],
            working=[f"Hit {check.target}", wound.working],
            tone="good",
        )
        yield from health.gain_xp(state, hero, 1)
    else:
        needed = [f"Hit {check.target}"]
        state.tell(
            f"{hero.name} misses",
            verdict="MISS",
            roll=[check.rolled],
            working=needed,
            tone="bad",
        )
    state.expire("attack")
    if provokes:
        yield from draw_attention(state, hero, [target])
    yield from ranks.bury(state, hero)


def _choose_enemy(state: Dungeon, hero: Hero, key: str) -> Rule[Enemy]:
    near = enemies_near(state, hero)
    if any(ranks.depth(state, enemy, hero) > 1 for enemy in near):
        yield from stats.learn(state, hero, "range")
    target = yield from pick_target(state, hero, near, stats.reach(state, hero), key)
    assert isinstance(target, Enemy)
    return target


@step
def standard_attack(state: Dungeon, seat: int, enemy_id: int | None = None) -> Rule[None]:
    hero = state.heroes[seat]
    target = state.enemy(enemy_id)
    if hero.exhausted or not (target if enemy_id else enemies_near(state, hero)):
        # What cut in before the roll has left nothing to attack.
        stats.refund(hero, 1)
        return
    target = target or (yield from _choose_enemy(state, hero, f"target/{seat}"))
    if state.formation_of(target).place != hero.place:
        yield from close_in(state, hero, target)
        if objection(state, hero, target, ROWS) and not hero.exhausted:
            target = yield from _choose_enemy(state, hero, f"target/{seat}/own")
    hero.last_target, hero.last_action = target.id, "attack"
    yield from strike(state, hero, target, task(standard_attack, seat, target.id))
