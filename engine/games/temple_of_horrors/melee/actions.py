"""A hero's choices in melee: one main action, and free ones around it."""

from engine.asking import Rule
from engine.game import task
from engine.games.temple_of_horrors.bestiary import unalike
from engine.games.temple_of_horrors.cards.effects import card_entries, play_card
from engine.games.temple_of_horrors.killing import deal_damage, settle
from engine.games.temple_of_horrors.melee.blows import blows_at
from engine.games.temple_of_horrors.melee.deploying import deploy, fighters, has_choice
from engine.games.temple_of_horrors.melee.reinforcing import reinforce
from engine.games.temple_of_horrors.menus import Entry, entry, is_poised, menu, standing
from engine.games.temple_of_horrors.ranged import shoot
from engine.games.temple_of_horrors.rolling.attempt import Attempt, Result
from engine.games.temple_of_horrors.rolling.procedure import make_roll
from engine.games.temple_of_horrors.rolling.scoring import UNLIMITED, Aim
from engine.games.temple_of_horrors.state import Creature, Hero, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.stock import (
    ACTION,
    MANA,
    desperate_attack,
    lacking,
    main_action,
    may_despair,
    to_reserve,
    weapon_attack,
)
from engine.games.temple_of_horrors.targeting import helpless, no_shot, shot_label, shot_text, targets, versus


def _aim(state: Temple, hero: Hero, damage: int) -> Aim:
    blows = blows_at(state, hero)
    rivals = any(isinstance(state.fighter(one), Hero) for one in hero.stance.slots)
    dodge = UNLIMITED if rivals else sum(blow.damage for blow in blows if blow.defended)
    spare = UNLIMITED if rivals else hero.hp - 1 - sum(blow.damage for blow in blows if not blow.defended)
    return Aim(damage=damage, dodge=dodge, spare_hp=spare)


def _threat(state: Temple, hero: Hero) -> str:
    blows = blows_at(state, hero)
    defended, open_to = (
        sum(blow.damage for blow in blows if blow.defended == flag) for flag in (True, False)
    )
    parts = [
        f"{damage} {kind}" for damage, kind in ((defended, "to dodge"), (open_to, "undefended")) if damage
    ]
    return ", ".join(parts) or (
        "charging" if hero.stance.charged else "engaged" if hero.facing else "covered"
    )


def _defend(state: Temple, hero: Hero, attempt: Attempt) -> Rule[Result]:
    exchange = hero.exchange
    assert exchange
    if exchange.webbed:
        to_reserve(state, hero, MANA)
    result = yield from make_roll(state, hero, attempt)
    exchange.dodge = result.dodge
    return result


@step
def hand_to_hand(state: Temple, hero_id: str, target_id: str) -> Rule[None]:
    hero, target = state.hero(hero_id), state.fighter(target_id)
    if not target or not hero.exchange:
        return
    weapon_attack(state, hero)
    attempt = Attempt(
        f"melee/{hero.id}/{target.id}",
        versus(hero, target),
        lambda: _aim(state, hero, UNLIMITED if isinstance(target, Hero) else target.hp),
        style="melee",
        text=f"{target.hp} HP, {_threat(state, hero)}",
        target=target.id,
        to_hit=helpless(target),
    )
    result = yield from _defend(state, hero, attempt)
    if isinstance(target, Creature):
        deal_damage(state, hero, target, result.damage, result.working, chore=result.chore)
    else:
        hero.exchange.rival, hero.exchange.rival_damage = target.id, result.damage
        state.tell(
            result.with_chore(f"At {target.name}"), verdict=f"{result.damage} DAMAGE", working=result.working
        )


@step
def flee(state: Temple, hero_id: str) -> Rule[None]:
    hero = state.hero(hero_id)
    if not hero.exchange:
        return
    main_action(state, hero)
    hero.exchange.leaving = True
    if hero.stance.slots:
        text = f"{_threat(state, hero)}; best cube is lost"
        attempt = Attempt(
            f"flee/{hero.id}", f"{hero.name} flees", lambda: _aim(state, hero, 0), "melee", text, fleeing=True
        )
        result = yield from _defend(state, hero, attempt)
        state.tell(
            result.with_chore(f"{hero.name} flees"), verdict=f"{result.dodge} DODGE", working=result.working
        )


@step
def stand_still(state: Temple, hero_id: str) -> None:
    state.hero(hero_id).main_used = True


def _attacks(state: Temple, hero: Hero, cost: str) -> list[Entry]:
    engaged = [one for name in hero.stance.slots if (one := state.fighter(name))]
    creatures = unalike(state, (one for one in engaged if isinstance(one, Creature)))
    opponents: list[Creature | Hero] = [
        *sorted(creatures, key=lambda one: (not one.hp, not one.wounds, one.hp))
    ]
    opponents += [one for one in engaged if isinstance(one, Hero)]
    cost = cost or lacking(state, hero, MANA, 2 if hero.exchange and hero.exchange.webbed else 1)
    entries = [
        entry(
            one.id,
            f"Hit {one.name}",
            task(hand_to_hand, hero.id, one.id),
            hint=f"{one.hp} HP" if one.hp else "Slain: roll to dodge",
            warning=cost,
            weight=8,
        )
        for one in opponents
    ]
    if not hero.facing and targets(state, hero):
        entries.append(
            entry(
                "shoot",
                shot_label(state, hero),
                task(shoot, hero.id),
                warning=cost or no_shot(state, hero),
                weight=8,
            )
        )
    return entries


def _own_actions(state: Temple, hero: Hero) -> list[Entry]:
    cost = lacking(state, hero, ACTION)
    blade = "" if hero.blade_paid else cost
    fear = "Afraid: must flee" if hero.afraid else ""
    entries = [
        *_attacks(state, hero, fear or blade),
        *card_entries(state, hero, "melee" if hero.facing else "ranged"),
        entry("card", "Power or Item...", task(play_card, hero.id)),
        entry("flee", "Flee", task(flee, hero.id), warning=cost, weight=4 if hero.afraid else 0.4),
    ]
    if may_despair(state, hero):
        desperate = task(desperate_attack, hero.id)
        entries.append(
            entry("desperate", "Desperate Attack", desperate, hint="HP for cubes", weight=4 if cost else 0.1)
        )
    nothing = entry(
        "nothing", "Do nothing", task(stand_still, hero.id), warning="" if cost else fear, weight=0.2
    )
    return [*entries, nothing]


def _arrangements(state: Temple, hero: Hero) -> list[Entry]:
    """The party's choices: who acts next, and until the first has acted, who faces whom."""
    heroes, entries = fighters(state, hero.room), []
    if not any(one.main_used for one in heroes):
        if not state.dungeon:
            entries.append(entry("more", "More creatures come", task(reinforce, hero.room), weight=0.05))
        if has_choice(state, hero.room):
            entries.append(entry("line-up", "Change the line-up", task(deploy, hero.room, True), weight=0.3))
    waiting = [one for one in heroes if one is not hero and not one.main_used and not one.paralysed]
    return entries + [
        entry(f"first/{one.id}", f"{one.name} goes first", task(melee_action, one.id), weight=0.1)
        for one in reversed(waiting)
    ]


def _usual(state: Temple, hero: Hero, entries: list[Entry]) -> str:
    allowed = [one.option.id for one in entries if not one.option.warning]
    if hero.afraid and "flee" in allowed:
        return "flee"
    target = state.fighter(hero.last_choice)
    if hero.last_choice in allowed and (target.hp if target else "/" in hero.last_choice and not hero.facing):
        return hero.last_choice
    attacks = [name for name in allowed if state.fighter(name) or name == "shoot"]
    return attacks[0] if attacks else "desperate" if "desperate" in allowed else "nothing"


@step
def melee_action(state: Temple, hero_id: str) -> Rule[None]:
    hero = state.hero(hero_id)
    if not hero.alive or not hero.exchange or hero.main_used or not state.in_melee(hero):
        return
    if hero.paralysed:
        state.note(f"{hero.name} is paralysed")
        return
    state.to_act = hero.id
    own, again = _own_actions(state, hero), task(melee_action, hero.id)
    usual, text = _usual(state, hero, own), _threat(state, hero)
    if target := state.fighter(usual):
        text = f"Foe {target.hp} HP, {text}"
    elif usual == "shoot":
        text = shot_text(state, hero)
    entries = [*own, *_arrangements(state, hero)]
    chosen = yield from menu(
        state,
        again,
        f"melee/{hero.id}",
        standing(state, hero),
        entries,
        text=text,
        default=usual,
        routine=is_poised(state, hero),
    )
    if chosen in own:
        hero.last_choice, state.last_actor = chosen.option.id, hero.id
    if chosen.option.id in ("flee", "nothing"):
        hero.afraid = False
    state.do_next(*chosen.tasks, task(settle), again)
