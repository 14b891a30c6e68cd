"""The creatures' attacks, and those of rival heroes. All land together, even from the slain."""

from dataclasses import dataclass

from engine.asking import Rule, order
from engine.game import task
from engine.games.temple_of_horrors.bestiary import abilities_of, damage_of
from engine.games.temple_of_horrors.saving_throws import suffer_ability
from engine.games.temple_of_horrors.state import Creature, Hero, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.wounds import wound
from engine.state import Task
from engine.working import Sum

LICH_BONUS = 4


@dataclass(frozen=True)
class Blow:
    attacker: Creature | Hero
    damage: int
    defended: bool


def _creature_blow(state: Temple, creature: Creature, hero: Hero) -> int:
    sharing = [one for one in state.heroes_in(hero.room) if creature.id in one.facing]
    charged = any(one.stance.charged and creature.id in one.stance.slots for one in sharing)
    jumped = hero.exchange is not None and hero.exchange.jumps_to is not None
    if creature.paralysed or (charged and creature.is_minion) or (jumped and creature.rank != "boss"):
        return 0
    damage = damage_of(state, creature)
    if creature.title == "Lich" and hero.paralysed and state.occupied(hero.room) == 1 + creature.size:
        damage += LICH_BONUS
    return -(-damage // len(sharing))


def blows_at(state: Temple, hero: Hero) -> list[Blow]:
    blows = [
        Blow(creature, _creature_blow(state, creature, hero), creature.id in hero.stance.slots)
        for creature in state.creatures_in(hero.room)
        if creature.id in hero.facing
    ]
    blows += [
        Blow(rival, rival.exchange.rival_damage, rival.id in hero.stance.slots)
        for rival in state.heroes_in(hero.room)
        if rival.exchange and rival.exchange.rival == hero.id
    ]
    return [blow for blow in blows if blow.damage]


def _powers_on_hit(state: Temple, hero: Hero, blows: list[Blow]) -> Rule[dict[str, list[Task]]]:
    """What follows each creature's blow, if it wounds."""
    riders = {}
    for blow in blows:
        if isinstance(blow.attacker, Creature):
            abilities = yield from abilities_of(state, blow.attacker)
            riders[blow.attacker.id] = [
                task(suffer_ability, blow.attacker.id, hero.id, which)
                for which, ability in enumerate(abilities)
                if ability.when == "hit"
            ]
    return riders


def _dodging_order(
    hero: Hero, blows: list[Blow], riders: dict[str, list[Task]], dodge: int
) -> Rule[list[Blow]]:
    """The split changes no total, so dodge goes first to the blows that carry a power."""
    feared = {
        blow.attacker.id: blow
        for blow in blows
        if riders.get(blow.attacker.id) and blow.defended and blow.damage <= dodge
    }
    first = list(feared)
    if sum(blow.damage for blow in feared.values()) > dodge:
        names = {name: blow.attacker.name for name, blow in feared.items()}
        text = f"{hero.name} has {dodge} dodge"
        first = yield from order(f"dodge/{hero.id}", "Dodge which first?", names, text=text)
    return [feared[name] for name in first] + [blow for blow in blows if blow.attacker.id not in feared]


@step
def take_blows(state: Temple, hero_id: str) -> Rule[None]:
    hero = state.hero(hero_id)
    if not hero.alive or hero.room != state.clash:
        return
    if not (blows := blows_at(state, hero)):
        if hero.stance.charged and hero.facing:
            state.note(f"{hero.name}'s charge stops the Minions' attacks")
        return
    dodge = hero.exchange.dodge if hero.exchange else 0
    riders = yield from _powers_on_hit(state, hero, blows)
    blows = yield from _dodging_order(hero, blows, riders, dodge)
    left, wounds = dodge, 0
    powers: list[Task] = []
    for blow in blows:
        dodged = min(left, blow.damage) if blow.defended else 0
        left -= dodged
        if blow.damage > dodged:
            wounds += blow.damage - dodged
            powers += riders.get(blow.attacker.id, [])
            if isinstance(blow.attacker, Hero):
                hero.killer = blow.attacker.id
    working = Sum.of(sum(blow.damage for blow in blows if blow.defended)).minus(dodge - left, "dodge")
    working = working.plus(sum(blow.damage for blow in blows if not blow.defended), "undefended")
    taken = f"Takes {working.explained}"
    if wounds:
        state.tell(str((yield from wound(state, hero, wounds))), working=[taken], tone="bad")
    else:
        state.note(f"{hero.name} dodges every blow", working=[taken])
    if hero.hp:
        hero.killer = ""
    state.do_next(*powers)
