"""Saving throws, and the creature abilities that call for them."""

from engine.asking import Rule, choose_from, number, several
from engine.game import task
from engine.games.temple_of_horrors.bestiary import Ability, ability_of
from engine.games.temple_of_horrors.map.sight import heroes_seen_from
from engine.games.temple_of_horrors.menus import which_hero
from engine.games.temple_of_horrors.rolling.attempt import Attempt, Result
from engine.games.temple_of_horrors.rolling.procedure import make_roll
from engine.games.temple_of_horrors.rolling.scoring import Aim
from engine.games.temple_of_horrors.state import Creature, Hero, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.stock import ACTION, to_reserve
from engine.prompts import Option
from engine.state import Task


def saving_throw(state: Temple, hero: Hero, key: str, peril: str, dc: int) -> Rule[Result]:
    text = f"{peril}: needs {dc} damage and {dc} dodge"
    return make_roll(
        state, hero, Attempt(f"save/{hero.id}/{key}", f"{hero.name} saves", lambda: Aim(dc=dc), text=text)
    )


def _afflict(state: Temple, hero: Hero, ability: Ability) -> tuple[str, str]:
    """Returns the verdict and what follows from it."""
    amount, exchange = ability.amount, hero.exchange
    match ability.effect:
        case "damage" | "poison":
            return "POISONED" if ability.effect == "poison" else f"-{amount} HP", state.hurt(hero, amount)
        case "paralysis":
            # One that comes with a blow has missed this round's action.
            hero.paralysed = max(hero.paralysed, amount + (ability.when == "hit"))
            return "PARALYSED", f"{hero.name} cannot act for {amount} rounds"
        case "curse":
            before, hero.max_hp = hero.max_hp, max(0, hero.max_hp - amount)
            hero.hp = min(hero.hp, hero.max_hp)
            return "CURSED", f"{hero.name} max HP {before} -> {hero.max_hp}"
        case "drain":
            to_reserve(state, hero, ACTION, amount)
            return "DRAINED", f"{hero.name}: {amount} Action to reserve"
        case "web" if exchange:
            exchange.webbed = True
            return "WEBBED", f"{hero.name}'s attack costs 1 Mana more"
        case "fear":
            hero.afraid = True
            return "AFRAID", f"{hero.name} must flee"
    return "STRUCK", f"{hero.name}: {ability.text}"


@step
def suffer_ability(state: Temple, creature_id: str, hero_id: str) -> Rule[None]:
    creature, hero = state.creature(creature_id), state.hero(hero_id)
    if (
        not creature
        or not hero.alive
        or not hero.hp
        or not (ability := (yield from ability_of(state, creature)))
    ):
        return
    creature.met(hero)
    working = [creature.name]
    if ability.dc:
        result = yield from saving_throw(state, hero, creature.id, creature.title, ability.dc)
        working = result.working
        if result.score.save >= ability.dc:
            state.tell(f"{hero.name} resists", verdict="SAVED", working=working, tone="good")
            return
    verdict, text = _afflict(state, hero, ability)
    state.tell(text, verdict=verdict, working=working, tone="bad")


@step
def use_abilities(state: Temple, room: str) -> Rule[None]:
    """The "at Round start" abilities of a melee, which need to know who is engaged."""
    tasks: list[Task] = []
    for creature in state.creatures_in(room):
        ability = yield from ability_of(state, creature)
        if ability and ability.when == "start" and not creature.paralysed and not creature.used_ability:
            creature.used_ability = True
            victims = [
                hero for hero in state.heroes_in(room) if ability.whole_room or creature.id in hero.facing
            ]
            tasks += [task(suffer_ability, creature.id, hero.id) for hero in victims]
    state.do_next(*tasks)


def snipers(state: Temple) -> list[Creature]:
    """Elite Goblins with no hero in their room."""
    return [
        creature
        for creature in state.creatures
        if creature.title == "Elite Goblin" and not creature.paralysed and not state.heroes_in(creature.room)
    ]


@step
def goblin_shoots(state: Temple, creature_id: str) -> Rule[None]:
    goblin = state.creature(creature_id)
    if not goblin:
        return
    key = f"goblin/{goblin.id}"
    if not state.dungeon:
        options = [Option(id=hero.id, label=hero.name) for hero in state.living]
        victims = yield from several(
            key, "Elite Goblin shoots", options, text="Who is in one room that it sees?"
        )
    elif rooms := list(heroes_seen_from(state, goblin.room)):
        room = yield from choose_from(
            key,
            "Elite Goblin shoots",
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
    result = yield from saving_throw(state, hero, "other", "Save", dc)
    saved = result.score.save >= dc
    text = hero.name
    state.tell(
        text, verdict="SAVED" if saved else "FAILED", working=result.working, tone="good" if saved else "bad"
    )
