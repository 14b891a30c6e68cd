"""Saving throws, and the creature abilities that call for them."""

from engine.asking import Rule, choose_from, number, several
from engine.game import task
from engine.games.temple_of_horrors.bestiary import Ability, abilities_of
from engine.games.temple_of_horrors.cards.boss_powers import play_boss_power
from engine.games.temple_of_horrors.decks import BUILT, ONCE
from engine.games.temple_of_horrors.map.sight import heroes_seen_from
from engine.games.temple_of_horrors.menus import hero_option, which_hero
from engine.games.temple_of_horrors.rolling.attempt import Attempt, Result
from engine.games.temple_of_horrors.rolling.procedure import make_roll
from engine.games.temple_of_horrors.rolling.scoring import Aim
from engine.games.temple_of_horrors.state import Creature, Hero, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.stock import ACTION, MANA, to_reserve
from engine.games.temple_of_horrors.wounds import wound
from engine.kit.wording import counted
from engine.prompts import Option
from engine.state import Task


def saving_throw(state: Temple, hero: Hero, key: str, peril: str, dc: int) -> Rule[Result]:
    title, text = f"{hero.name} must save {dc}", f"Against {peril}"
    return make_roll(state, hero, Attempt(f"save/{hero.id}/{key}", title, lambda: Aim(dc=dc), text=text))


def _afflict(state: Temple, hero: Hero, ability: Ability) -> Rule[tuple[str, str]]:
    """Returns the verdict and what follows from it."""
    amount, exchange = ability.amount, hero.exchange
    match ability.effect:
        case "damage" | "poison":
            moved = yield from wound(state, hero, amount)
            return "POISONED" if ability.effect == "poison" else f"-{amount} HP", str(moved)
        case "paralysis":
            # One that comes with a blow has missed this round's action.
            hero.paralysed = max(hero.paralysed, amount + 1 if ability.when == "hit" else amount)
            return "PARALYSED", f"{hero.name} cannot act for {counted(amount, 'round')}"
        case "curse":
            before, hero.max_hp = hero.max_hp, max(0, hero.max_hp - amount)
            hero.hp = min(hero.hp, hero.max_hp)
            return "CURSED", f"{hero.name} max HP {before} -> {hero.max_hp}"
        case "drain":
            to_reserve(state, hero, ACTION, amount)
            return "DRAINED", f"{hero.name}: {amount} Action to reserve"
        case "mana":
            to_reserve(state, hero, MANA, amount)
            return "DRAINED", f"{hero.name}: {amount} Mana to reserve"
        case "less_to_hit" | "less_damage" | "less_dodge":
            stat = ability.effect.removeprefix("less_")
            hero.numbers.modify(state, stat, -amount, "roll", "Boss")
            return "WEAKENED", f"{hero.name}: -{amount} {stat.replace('_', ' ')} on the next roll"
        case "web" if exchange:
            exchange.webbed = True
            return "WEBBED", f"{hero.name}'s attack costs 1 Mana more"
        case "fear":
            hero.afraid = True
            return "AFRAID", f"{hero.name} must flee"
    return "STRUCK", f"{hero.name}: {ability.text}"


@step
def suffer_ability(state: Temple, creature_id: str, hero_id: str, which: int = 0) -> Rule[None]:
    creature, hero = state.creature(creature_id), state.hero(hero_id)
    if not creature or not hero.alive or not hero.hp:
        return
    abilities = yield from abilities_of(state, creature)
    # The owner may have struck the power off its card since it was called for.
    if which >= len(abilities):
        return
    ability = abilities[which]
    creature.met(hero)
    result = None
    if ability.dc:
        result = yield from saving_throw(state, hero, f"{creature.id}/{which}", creature.title, ability.dc)
        if result.score.save >= ability.dc:
            state.tell(result.with_chore(hero.name), verdict="SAVED", working=result.working, tone="good")
            return
    if ability.effect == BUILT:
        if result:
            state.tell(result.with_chore(hero.name), verdict="FAILED", working=result.working, tone="bad")
        yield from play_boss_power(state, creature, hero, which, on_a_hit=ability.when == "hit")
        return
    verdict, text = yield from _afflict(state, hero, ability)
    text, working = (result.with_chore(text), result.working) if result else (text, [creature.name])
    state.tell(text, verdict=verdict, working=working, tone="bad")


def _victims(state: Temple, creature: Creature, when: str) -> list[Hero]:
    there = [hero for hero in state.heroes_in(creature.room) if hero.hp]
    engaged = [hero for hero in there if creature.id in hero.facing]
    return {"room": there, "start": engaged, ONCE: (engaged or there)[:1]}.get(when, [])


@step
def use_abilities(state: Temple, room: str) -> Rule[None]:
    """The "at Round start" abilities of a melee, which need to know who is engaged."""
    tasks: list[Task] = []
    for creature in state.creatures_in(room):
        abilities = yield from abilities_of(state, creature)
        if creature.paralysed or creature.used_ability:
            continue
        creature.used_ability = True
        tasks += [
            task(suffer_ability, creature.id, hero.id, which)
            for which, ability in enumerate(abilities)
            for hero in _victims(state, creature, ability.when)
        ]
    state.do_next(*tasks)


def snipers(state: Temple) -> list[Creature]:
    """The Elite Goblins that have no hero in their room."""
    goblins = (one for one in state.creatures if one.title == "Elite Goblin")
    return [one for one in goblins if not one.paralysed and not state.heroes_in(one.room)]


def goblins_shoot(state: Temple) -> list[Task]:
    """The round-start shots that this round has not had."""
    return [task(goblin_shoots, goblin.id) for goblin in snipers(state) if not goblin.aimed]


@step
def goblin_shoots(state: Temple, creature_id: str) -> Rule[None]:
    goblin = state.creature(creature_id)
    if not goblin:
        return
    goblin.aimed = True
    key, title = f"goblin/{goblin.id}", f"{goblin.name} shoots"
    if not state.dungeon:
        options = [hero_option(hero) for hero in state.living]
        victims = yield from several(key, title, options, text="Who is in one room that it sees?")
    elif rooms := list(heroes_seen_from(state, goblin.room)):
        room = yield from choose_from(
            key,
            title,
            rooms,
            lambda room: Option(id=room, label=", ".join(hero.name for hero in state.heroes_in(room))),
        )
        victims = [hero.id for hero in state.heroes_in(room)]
    else:
        return
    goblin.used_ability = bool(victims)
    state.do_next(*(task(suffer_ability, goblin.id, victim) for victim in victims))


@step
def other_save(state: Temple) -> Rule[None]:
    """For a Power or an Adventure's event."""
    hero = yield from which_hero(state, "save/who", "Who saves?")
    dc = yield from number("save/dc", "Difficulty?", 1, 12, default=3, typical=(2, 4))
    result = yield from saving_throw(state, hero, "other", "the peril", dc)
    saved = result.score.save >= dc
    state.tell(
        result.with_chore(hero.name),
        verdict="SAVED" if saved else "FAILED",
        working=result.working,
        tone="good" if saved else "bad",
    )
