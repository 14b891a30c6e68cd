"""Ranged attacks with weapons, and attacks on other heroes."""

from engine.asking import Rule, yes_no
from engine.games.temple_of_horrors.killing import deal_damage
from engine.games.temple_of_horrors.map.sight import rooms_in_range
from engine.games.temple_of_horrors.menus import hero_option
from engine.games.temple_of_horrors.rolling.attempt import Attempt
from engine.games.temple_of_horrors.rolling.procedure import make_roll
from engine.games.temple_of_horrors.rolling.scoring import UNLIMITED, Aim
from engine.games.temple_of_horrors.state import NOWHERE, Creature, Hero, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.stock import weapon_attack
from engine.games.temple_of_horrors.targeting import helpless, is_crowded, pick_target, targets, versus
from engine.games.temple_of_horrors.wounds import wound_rival
from engine.kit.figures import pick

LONG_RANGE = 4


def _penalties(state: Temple, hero: Hero, target: Creature | Hero) -> Rule[list[str]]:
    if state.dungeon:
        far = rooms_in_range(state.dungeon, hero.room).get(target.room, 0) >= LONG_RANGE
    elif target.room == hero.room != NOWHERE:
        far = False
    else:
        far = yield from yes_no(
            f"far/{hero.id}/{target.id}",
            "4 or more rooms away?",
            text=target.name,
            likely=0.2,
            routine=True,
            throws=True,
        )
    crowded = is_crowded(state, target.room)
    return [penalty for penalty, applies in (("far", far), ("crowded", crowded)) if applies]


def fire(state: Temple, hero: Hero, target: Creature | Hero, *, borrowed: int = 0) -> Rule[None]:
    """A Power's bolt rolls `borrowed` cubes, and has no weapon's penalties."""
    penalties = [] if borrowed else (yield from _penalties(state, hero, target))
    attempt = Attempt(
        f"shoot/{hero.id}/{target.id}",
        versus(hero, target),
        lambda: Aim(damage=UNLIMITED if isinstance(target, Hero) else target.hp, spare_hp=hero.hp - 1),
        style="ranged",
        text=", ".join([f"{target.hp} HP", *penalties]),
        target=target.id,
        to_hit=helpless(target) - len(penalties),
        borrowed=borrowed,
    )
    result = yield from make_roll(state, hero, attempt)
    if isinstance(target, Creature):
        deal_damage(state, hero, target, result.damage, result.working, chore=result.chore)
        return
    state.tell(
        result.with_chore(f"At {target.name}"), verdict=f"{result.damage} DAMAGE", working=result.working
    )
    dodge = 0
    if result.damage and not target.paralysed:
        aim = Aim(dodge=result.damage, spare_hp=target.hp - 1)
        key, title, text = (
            f"dodge/{target.id}/{hero.id}",
            f"{target.name} dodges",
            f"{result.damage} damage coming",
        )
        defence = yield from make_roll(state, target, Attempt(key, title, lambda: aim, "dodge", text))
        dodge = defence.dodge
        state.tell(defence.with_chore(f"{target.name} dodges {dodge}"), working=defence.working)
    yield from wound_rival(
        state, hero, target, max(0, result.damage - dodge), f"{result.damage} - {dodge} dodge"
    )


@step
def shoot(state: Temple, hero_id: str) -> Rule[None]:
    hero = state.hero(hero_id)
    if candidates := targets(state, hero):
        target = yield from pick_target(state, hero, "Shoot at?", candidates)
        weapon_attack(state, hero)
        yield from fire(state, hero, target)


@step
def attack_hero(state: Temple, hero_id: str) -> Rule[None]:
    """Opens a melee between heroes, to be fought in the red segment."""
    hero = state.hero(hero_id)
    others = [
        one for one in (state.heroes_in(hero.room) if state.dungeon else state.living) if one is not hero
    ]
    if not others:
        return
    rival = yield from pick(
        state, f"feud/{hero.id}", "Attack whom?", others, hero_option, text="In the same room"
    )
    hero.room = rival.room = rival.room or state.new_room()
    hero.stance.feuding = rival.stance.feuding = True
    state.tell(f"{hero.name} turns on {rival.name}", verdict="MELEE", tone="warning")
