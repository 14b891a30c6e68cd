"""Damage to creatures, and all that follows when a creature or a hero dies."""

from engine.asking import Rule, choose
from engine.game import task
from engine.games.temple_of_horrors.capacity import remove
from engine.games.temple_of_horrors.decks import ADVENTURES, BOSSES
from engine.games.temple_of_horrors.endings import ALL_DEAD, CAMPAIGN, finish
from engine.games.temple_of_horrors.menus import hero_option
from engine.games.temple_of_horrors.quests import KILL_GROUP, complete_quest, gain_xp, is_done
from engine.games.temple_of_horrors.state import NOWHERE, Creature, Hero, Loot, Stance, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.treasure import LEADER_LIMIT, PERIOD_LIMITS, collect_loot
from engine.prompts import Option
from engine.state import Task


def deal_damage(
    state: Temple,
    hero: Hero,
    creature: Creature,
    damage: int,
    working: list[str],
    *,
    lasting: bool = False,
    chore: str = "",
) -> None:
    """`chore` is what else the players must move."""
    before, after = creature.hp, f". {chore}" if chore else ""
    if damage:
        creature.met(hero)
        state.tally(hero.name).damage += damage
    if lasting:
        creature.base_hp = max(0, creature.base_hp - damage)
    else:
        creature.health.hurt(damage)
    if creature.hp:
        text = f"{creature.name}: {creature.hp} HP{after}"
        state.tell(text, verdict=f"{damage} DMG", working=[*working, f"HP {before} -> {creature.hp}"])
    elif before:
        creature.falling = creature.room == state.clash
        state.tell(f"{damage} on {creature.name}{after}", verdict="KILL", working=working, tone="good")
    else:
        state.tell(f"{creature.name} was already slain{after}", working=working)


def _credit_damage(state: Temple, creature: Creature) -> Rule[None]:
    """Damage that came in by an adjustment earns a share of the loot, as any other does."""
    creature.uncredited = False
    if creature.is_minion:
        return
    if newcomers := [hero for hero in state.living if hero.id not in creature.fought_by]:
        names = " or ".join(hero.name for hero in state.living if hero not in newcomers)
        options = [
            Option(id="nobody", label="Nobody new" if names else "No hero", hint=names),
            *map(hero_option, newcomers),
        ]
        text = f"They share {creature.name}'s loot"
        dealer = yield from choose(
            f"credit/{creature.id}", "Who dealt it?", options, text=text, default=state.to_act, throws=False
        )
        if dealer != "nobody":
            creature.met(state.hero(dealer))


def _reward(state: Temple, creature: Creature) -> Rule[list[Task]]:
    """The creature has been removed."""
    quests = []
    xp, checks, too_dear, extra = 0, 0, LEADER_LIMIT, []
    if creature.is_minion:
        if creature.rank == "elite":
            quests.append("Elite")
        if creature.title == "Elite Skeleton":
            state.heirs.append((creature.room, creature.band))
        if not any(other.band == creature.band and other.is_minion for other in state.creatures):
            xp = 1
            quests.append(f"{creature.kind.capitalize()}s")
    elif creature.rank == "leader":
        xp, checks = 1, 1
    else:
        xp = yield from BOSSES.number(state, creature.title, "xp")
        checks = yield from BOSSES.number(state, creature.title, "treasure")
        too_dear = PERIOD_LIMITS[creature.period]
        if (yield from ADVENTURES.flag(state, state.adventure, "clues")):
            state.clues += 1
            extra.append("Draw a Clue card")
    sharers = creature.fought_by or [hero.id for hero in state.heroes_in(creature.room)]
    state.loot += [
        Loot(room=creature.room, source=creature.title, too_dear=too_dear, sharers=sharers)
        for _ in range(checks)
    ]
    if checks and not state.heroes_in(creature.room):
        extra.append("Mark its loot there")
    if xp or extra:
        slain = f"All the {creature.kind.capitalize()}s" if creature.is_minion else creature.name
        state.tell(". ".join([gain_xp(state, xp), *extra]), working=[f"{slain} slain"], tone="good")
    return [task(complete_quest, KILL_GROUP, quest) for quest in quests if not is_done(state, quest)]


def _die(state: Temple, hero: Hero) -> None:
    returns = state.period in ("green", "yellow") and state.mode != "pvp" and CAMPAIGN not in state.variants
    hero.status = "returning" if returns else "dead"
    hero.hp = hero.coins = hero.shards = hero.paralysed = 0
    hero.items, hero.exchange = [], None
    state.put(hero, NOWHERE)
    hero.numbers.forget(state)
    for other in state.heroes:
        other.stance.slots = [one for one in other.stance.slots if one != hero.id]
        if other.id == hero.killer:
            other.killed.append(hero.name)
    fate = "Returns next Hour" if returns else "Pass on any Miniquest"
    chores = ["Drop Adventure tiles", fate] if any(other.hp for other in state.living) else []
    state.tell(". ".join([f"{hero.name} dies", *chores]), verdict="DEAD", tone="bad")


@step
def settle(state: Temple) -> Rule[None]:
    """Clears away whoever is at 0 HP, unless they are yet to trade this melee's blows."""
    for hero in state.living:
        if not hero.hp and not (hero.room == state.clash and hero.exchange and hero.main_used):
            _die(state, hero)
    if state.heroes and not state.living:
        yield from finish(state, ALL_DEAD, f"The last hero fell in Hour {state.hour}.")
        return
    for creature in [one for one in state.creatures if one.uncredited]:
        yield from _credit_damage(state, creature)
    quests = []
    while slain := next((one for one in state.creatures if not one.hp and not one.falling), None):
        remove(state, [slain])
        quests += yield from _reward(state, slain)
    if state.clash is None:
        at_peace = [hero for hero in state.living if not state.in_melee(hero)]
        for hero in at_peace:
            collect_loot(state, hero.room)
        for hero in at_peace:
            hero.stance, hero.afraid = Stance(), False
            if not state.dungeon:
                hero.room = NOWHERE
    state.do_next(*quests)
