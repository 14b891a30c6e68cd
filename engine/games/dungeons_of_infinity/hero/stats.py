"""A hero's numbers as they stand. Nothing here asks: call `learn` for the board's part first."""

from collections.abc import Iterator

from engine.asking import Rule
from engine.games.dungeons_of_infinity import switches
from engine.games.dungeons_of_infinity.decks import HEROES, ITEMS
from engine.games.dungeons_of_infinity.fields import TRAIT_SLOTS
from engine.games.dungeons_of_infinity.state import Dungeon, Hero, Item
from engine.working import Sum

WEAKENED_AT = 5
TOKEN = 2
MONK_LEAST_AP = 3
PAIRED_BLADES_AP = 2
LABELS = {"hit": "Hit", "power": "Power", "defense": "Defense", "ap": "Max AP"}


def learn(state: Dungeon, hero: Hero, *fields: str) -> Rule[None]:
    for field in fields:
        yield from HEROES.value(state, hero.name, field)


def board(state: Dungeon, hero: Hero, stat: str) -> int:
    return int(HEROES.known(state, hero.name, stat) or 0) + hero.changes.get(stat, 0)


def max_health(state: Dungeon, hero: Hero) -> int | None:
    known = HEROES.known(state, hero.name, f"health_{hero.level}")
    return None if known is None else int(known)


def is_weakened(hero: Hero) -> bool:
    return hero.health <= WEAKENED_AT


def equipped(hero: Hero) -> list[Item]:
    return [item for item in hero.items if item.slot]


def card_traits(state: Dungeon, name: str) -> Iterator[tuple[str, int]]:
    for slot in TRAIT_SLOTS:
        trait = ITEMS.known(state, name, f"trait_{slot}")
        if trait in (None, "none"):
            return
        yield str(trait), int(ITEMS.known(state, name, f"amount_{slot}") or 0)


def _from_gear(state: Dungeon, hero: Hero, trait: str) -> list[int]:
    worn = [name for item in equipped(hero) for name in (item.name, item.enhancement) if name]
    names = [*worn, *hero.attachments.values()]
    return [amount for name in names for given, amount in card_traits(state, name) if given == trait]


def _from_effects(hero: Hero, trait: str) -> list[int]:
    return [effect.amount for effect in hero.effects if effect.trait == trait]


def amounts(state: Dungeon, hero: Hero, trait: str) -> list[int]:
    """One entry for each card that gives the hero this trait."""
    return _from_gear(state, hero, trait) + _from_effects(hero, trait)


def _passing(state: Dungeon, hero: Hero, stat: str) -> int:
    return sum(_from_effects(hero, stat)) + hero.numbers.bonus(state, stat)


def _with_gear(state: Dungeon, hero: Hero, stat: str) -> Sum:
    return Sum.of(board(state, hero, stat), LABELS[stat]).plus(sum(_from_gear(state, hero, stat)), "gear")


def _finished(state: Dungeon, hero: Hero, meter: Sum, bonus: int, floor: int = 0) -> Sum:
    def halved(total: Sum) -> Sum:
        return total.becomes(max(total.value, 0) // 2, "halved") if is_weakened(hero) else total

    if state.switched_on(switches.WEAKENED_BEFORE_BONUSES):
        return halved(meter).plus(bonus, "card").at_least(floor)
    return halved(meter.plus(bonus, "card")).at_least(floor)


def hit_chance(state: Dungeon, hero: Hero, bonus: int = 0) -> Sum:
    return _with_gear(state, hero, "hit").plus(_passing(state, hero, "hit") + bonus, "card")


def power(state: Dungeon, hero: Hero, bonus: int = 0, replaced_by: int | None = None) -> Sum:
    meter = _with_gear(state, hero, "power").minus(TOKEN * hero.power_tokens, "tokens")
    if replaced_by is not None:
        meter = Sum.of(replaced_by, "Power")
    return _finished(state, hero, meter, _passing(state, hero, "power") + bonus)


def before_halving(state: Dungeon, hero: Hero, stat: str) -> int:
    return _with_gear(state, hero, stat).value + _passing(state, hero, stat)


def dents(hero: Hero) -> int:
    """Tokens on worn Equipment, and those in slots that nothing covers."""
    covered = {item.slot for item in equipped(hero)}
    bare = sum(count for slot, count in hero.slot_dents.items() if slot not in covered)
    return bare + sum(item.dents for item in equipped(hero))


def defense(state: Dungeon, hero: Hero) -> Sum:
    meter = _with_gear(state, hero, "defense").minus(TOKEN * dents(hero) + hero.run_token, "tokens")
    return _finished(state, hero, meter, _passing(state, hero, "defense"))


def load(state: Dungeon, hero: Hero) -> int:
    if not state.switched_on(switches.INVENTORY):
        return hero.load
    return sum(
        not item.slot
        and ITEMS.known(state, item.name, "kind") != "enhancement"
        and ITEMS.known(state, item.name, "pocket") != "yes"
        for item in hero.items
    )


def evade(state: Dungeon, hero: Hero) -> Sum:
    return Sum.of(board(state, hero, "evade"), "Evade").plus(hero.numbers.bonus(state, "evade"), "card")


def carry_limit(state: Dungeon, hero: Hero) -> int:
    return board(state, hero, "carry") + sum(amounts(state, hero, "carry"))


def encumbrance(state: Dungeon, hero: Hero) -> int:
    if HEROES.known(state, hero.name, "carry") is None:
        return 0
    return max(0, load(state, hero) - carry_limit(state, hero))


def _special_ap(state: Dungeon, hero: Hero, meter: int) -> int:
    types = [ITEMS.known(state, item.name, "type") for item in equipped(hero)]
    if hero.name == "Monk":
        return -min(types.count("shield") + types.count("armor"), max(0, meter - MONK_LEAST_AP))
    if hero.name == "Assassin" and 2 in (types.count("sword"), types.count("knife")):
        return PAIRED_BLADES_AP
    return 0


def _unburdened_ap(state: Dungeon, hero: Hero) -> int:
    if "stunned" in hero.statuses:
        return 0
    meter = _with_gear(state, hero, "ap")
    meter = meter.plus(_special_ap(state, hero, meter.value)).minus(TOKEN * hero.ap_tokens).at_least(1)
    return _finished(state, hero, meter, _passing(state, hero, "ap"), floor=1).value


def allowance(state: Dungeon, hero: Hero) -> int:
    """The Action Points of a whole turn."""
    return max(0, _unburdened_ap(state, hero) - encumbrance(state, hero))


def max_ap(state: Dungeon, hero: Hero) -> int:
    if state.switched_on(switches.ENCUMBRANCE_LOWERS_MAX):
        return allowance(state, hero)
    return _unburdened_ap(state, hero)


def ap_left(state: Dungeon, hero: Hero) -> int:
    return max(0, allowance(state, hero) - hero.spent + hero.forgiven)


def spend(state: Dungeon, hero: Hero, points: int) -> None:
    hero.spent += min(points, ap_left(state, hero))


def refund(hero: Hero, points: int) -> None:
    hero.spent -= points


def guard(state: Dungeon, hero: Hero) -> int:
    """What the hero takes off an attacker's Hit Chance."""
    return 0 if hero.unguarded or hero.pinned_by else max_ap(state, hero)


def noise(state: Dungeon, hero: Hero) -> int:
    if hero.exhausted:
        return 0
    if hero.noise_token is not None:
        return hero.noise_token
    given = amounts(state, hero, "noise")
    usual = given[-1] + hero.changes.get("noise", 0) if given else board(state, hero, "noise")
    return max(0, usual + hero.numbers.bonus(state, "noise"))


def is_lying_low(hero: Hero) -> bool:
    """After a Rest or a Sneak, until the round ends."""
    return hero.noise_token == 0 and "whole turn" in hero.did


def is_known_silent(state: Dungeon, hero: Hero) -> bool:
    """A Noise that has not been asked for yet is taken to be some."""
    known = HEROES.known(state, hero.name, "noise") is not None or amounts(state, hero, "noise")
    return bool(known or hero.exhausted or hero.noise_token is not None) and not noise(state, hero)


def reach(state: Dungeon, hero: Hero) -> int:
    return max([1, board(state, hero, "range"), *amounts(state, hero, "range")])


def is_weak_to(state: Dungeon, hero: Hero, element: str) -> Rule[bool]:
    if amounts(state, hero, f"ward-{element}"):
        return False
    return element in (yield from HEROES.word(state, hero.name, "weakness")).split("+")
