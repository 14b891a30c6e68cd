"""Playing a Power or an Item on a hero's turn."""

from collections.abc import Callable

from engine.asking import Rule, choose, yes_no
from engine.game import task
from engine.games.temple_of_horrors.bestiary import is_immune
from engine.games.temple_of_horrors.cards.decks import Card
from engine.games.temple_of_horrors.cards.holding import boost, go_ahead, heal, pay_for, pick_card, recite
from engine.games.temple_of_horrors.killing import deal_damage
from engine.games.temple_of_horrors.menus import which_hero
from engine.games.temple_of_horrors.moving import arrive, way_out
from engine.games.temple_of_horrors.ranged import fire, pick_target, targets, wound_rival
from engine.games.temple_of_horrors.state import Creature, Hero, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.stock import MANA, lacking, to_reserve

BOLT_COST = 1
PARALYSIS_ROUNDS = 2
RESIST_PER_MANA = 5
ALWAYS_RESISTS = 60
JUMP_COSTS = {"minion": 1, "elite": 1, "leader": 2, "boss": 0}


def _boost(state: Temple, hero: Hero, card: Card) -> Rule[None]:
    if paid := (yield from pay_for(state, hero, card)):
        state.tell((yield from boost(state, hero, card, paid)), working=["On the next roll"])


def _attack(state: Temple, hero: Hero, card: Card) -> Rule[None]:
    """The card's Action cubes stand in for the Blade cost of the attack that follows."""
    placed = hero.cubes_placed
    yield from _boost(state, hero, card)
    hero.blade_paid = hero.blade_paid or hero.cubes_placed > placed


def _aim(state: Temple, hero: Hero, card: Card, *, heroes: bool) -> Rule[Creature | Hero | None]:
    reach = yield from card.number(state, "reach")
    if not (candidates := targets(state, hero, reach, heroes=heroes)):
        state.tell("There is nothing to aim at")
        return None
    ranged = reach > 0 or not heroes
    warning = "Engaged heroes cannot shoot" if card.is_power and ranged and hero.facing else ""
    if not (yield from go_ahead(f"engaged/{hero.id}/{card.id}", card.name, warning)):
        return None
    return (yield from pick_target(state, hero, card.name, candidates, reach))


def _shrugs_off(state: Temple, target: Creature | Hero, card: Card, element: str) -> Rule[bool]:
    immune = isinstance(target, Creature) and (yield from is_immune(state, target, element))
    warning = f"{target.name} is immune to {element}" if immune else ""
    return not (yield from go_ahead(f"immune/{target.id}/{card.id}", card.name, warning))


def _damage(state: Temple, hero: Hero, card: Card) -> Rule[None]:
    target = yield from _aim(state, hero, card, heroes=True)
    if not target or (yield from _shrugs_off(state, target, card, (yield from card.word(state, "element")))):
        return
    if card.is_power and (cubes := (yield from card.number(state, "bolt"))):
        ways = {"direct": "Deal damage", "bolt": f"Bolt: roll {cubes} cubes"}
        if (yield from choose(f"bolt/{hero.id}/{card.id}", card.name, ways)) == "bolt":
            if (yield from pay_for(state, hero, card, mana=BOLT_COST, main=True)):
                yield from fire(state, hero, target, borrowed=cubes)
            return
    fixed = yield from card.number(state, "damage")
    if not (paid := (yield from pay_for(state, hero, card, main=True, usual_x=target.hp - fixed))):
        return
    damage = fixed + paid.bonus("damage")
    if isinstance(target, Hero):
        wound_rival(state, hero, target, damage, card.name)
    else:
        lasting = (yield from card.word(state, "lasting")) == "yes"
        deal_damage(state, hero, target, damage, [f"{card.name}: {damage}"], lasting=lasting)


def _heal(state: Temple, hero: Hero, card: Card) -> Rule[None]:
    """An Item heals its owner, as Items cannot be handed over."""
    hurt = [one for one in state.living if one.hp < one.max_hp] if card.is_power else []
    patient = yield from which_hero(state, f"heal/{hero.id}/{card.id}", "Heal whom?", hurt or [hero])
    if paid := (yield from pay_for(state, hero, card, main=True)):
        yield from heal(state, patient, card, paid)


def _paralyse(state: Temple, hero: Hero, card: Card) -> Rule[None]:
    target = yield from _aim(state, hero, card, heroes=False)
    if not isinstance(target, Creature) or (yield from _shrugs_off(state, target, card, "paralysis")):
        return
    key = f"paralyse/{hero.id}/{target.id}"
    if target.rank == "boss" and not (yield from go_ahead(f"{key}/boss", card.name, "Not for Bosses")):
        return
    base = yield from card.number(state, f"resist_{'leader' if target.rank == 'boss' else target.rank}")
    if not (paid := (yield from pay_for(state, hero, card, main=True, usual_x=0))):
        return
    least = min(base + RESIST_PER_MANA * paid.bonus("resist") + 1, ALWAYS_RESISTS)
    if (yield from yes_no(key, f"Numbered {least} or more?", text="Draw an Item card.", likely=0.25)):
        state.tell(f"{target.name} saves", verdict="RESISTS")
    else:
        target.paralysed = PARALYSIS_ROUNDS
        state.tell(f"{target.name}, for {PARALYSIS_ROUNDS} rounds", verdict="PARALYSED", tone="good")


def _jump(state: Temple, hero: Hero, card: Card) -> Rule[None]:
    room = yield from way_out(state, hero, may_meet_packs=True)
    mana = sum(JUMP_COSTS[one.rank] for one in state.creatures if one.room in (hero.room, room))
    key = f"jump/{hero.id}"
    if not (yield from go_ahead(key, card.name, lacking(state, hero, MANA, mana))):
        return
    if not (yield from pay_for(state, hero, card, main=True)):
        return
    to_reserve(state, hero, MANA, mana)
    state.tell(f"{hero.name} jumps clear", working=[f"{mana} Mana to reserve"] if mana else [])
    if hero.exchange and hero.room == state.clash:
        hero.exchange.leaving, hero.exchange.jumps_to, hero.main_used = True, room, True
    else:
        state.do_next(task(arrive, hero.id, room))


def _other(state: Temple, hero: Hero, card: Card) -> Rule[None]:
    if (yield from pay_for(state, hero, card, main=True)):
        yield from recite(state, card)


_EFFECTS: dict[str, Callable[[Temple, Hero, Card], Rule[None]]] = {
    "boost": _boost,
    "attack": _attack,
    "damage": _damage,
    "heal": _heal,
    "paralyse": _paralyse,
    "jump": _jump,
    "other": _other,
}


@step
def play_card(state: Temple, hero_id: str) -> Rule[None]:
    hero = state.hero(hero_id)
    if card := (yield from pick_card(state, hero)):
        if effect := _EFFECTS.get((yield from card.word(state, "effect"))):
            yield from effect(state, hero, card)
        else:
            state.tell(f"Play {card.name} after a roll")
    # Only a card that was the main action is preselected next time.
    if not hero.main_used:
        hero.last_choice = ""
