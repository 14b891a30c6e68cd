"""Who faces whom. The device proposes a line-up, and asks only where the players have a choice."""

from collections.abc import Sequence

from engine.asking import Rule, choose, several
from engine.games.temple_of_horrors.bestiary import damage_of, read_cards, strongest_first, unalike
from engine.games.temple_of_horrors.menus import hero_option
from engine.games.temple_of_horrors.state import Creature, Hero, Temple
from engine.games.temple_of_horrors.steps import step
from engine.prompts import Option

BY_INITIATIVE = "by-initiative"


def fighters(state: Temple, room: str) -> list[Hero]:
    return [hero for hero in state.heroes_in(room) if hero.exchange]


def _spare(hero: Hero) -> int:
    return hero.slots - len(hero.stance.slots)


def _unassigned(state: Temple, room: str, heroes: Sequence[Hero]) -> list[Creature]:
    """Most HP first, and the higher rank in a tie."""
    faced = {one for hero in heroes for one in hero.facing}
    loose = strongest_first(one for one in state.creatures_in(room) if one.id not in faced)
    return sorted(loose, key=lambda one: (one.base_hp, one.wounds), reverse=True)


def _proposal(state: Temple, hero: Hero, later: Sequence[Hero], loose: Sequence[Creature]) -> list[str]:
    """Heroes who fight well hand to hand share the creatures out; the rest stay covered if they can."""

    def brawler(one: Hero) -> bool:
        return "melee" in one.styles and one.dodge >= -1 and not one.paralysed

    must = len(loose) - sum(one.slots for one in later if brawler(one) or not brawler(hero))
    fair = -(-len(loose) // (1 + sum(map(brawler, later)))) if brawler(hero) else 0
    share = [one.id for one in loose[: min(hero.slots, max(must, fair))]]
    if not share and brawler(hero):
        share = [one.id for one in strongest_first(state.creatures_in(hero.room))[:1]]
    return share[: hero.slots]


def _declare(state: Temple, hero: Hero, heroes: Sequence[Hero], later: Sequence[Hero]) -> Rule[None]:
    creatures = state.creatures_in(hero.room)
    loose = _unassigned(state, hero.room, heroes)
    proposal = _proposal(state, hero, later, loose)
    alone = len(state.heroes_in(hero.room)) == 1
    if alone and (len(creatures) <= hero.slots or len(unalike(state, creatures)) == 1):
        hero.stance.slots = [one.id for one in loose[: hero.slots]]
        return
    options = []
    for one in (*loose, *(one for one in creatures if one not in loose)):
        shared = "".join(f", with {other.name}" for other in heroes if one.id in other.stance.slots)
        options.append(
            Option(id=one.id, label=one.name, hint=f"{one.hp} HP, hits {damage_of(state, one)}{shared}")
        )
    if state.mode == "pvp":
        rivals = [other for other in state.heroes_in(hero.room) if other is not hero]
        options += [hero_option(other).model_copy(update={"weight": 0.2}) for other in rivals]
        proposal += [other.id for other in rivals if other.stance.feuding][: hero.slots - len(proposal)]
    if alone:
        proposal = [one.id for one in loose[: hero.slots]]
    hero.stance.slots = yield from several(
        f"deploy/{hero.id}",
        f"{hero.name} engages",
        options,
        fewest=len(proposal) if alone else 0,
        most=hero.slots,
        text=f"Up to {hero.slots}" + ("" if alone else "; none to stay covered"),
        default=proposal,
    )


def _assign_leftovers(state: Temple, room: str, heroes: Sequence[Hero]) -> Rule[None]:
    """Into free slots first, and then as undefended attackers."""
    in_turn = state.mode == "pvp"
    dealt: list[Hero] = []
    was_defended = True
    for creature in _unassigned(state, room, heroes):
        free = [hero for hero in heroes if _spare(hero) > 0]
        if was_defended and not free:
            dealt, was_defended = [], False
        candidates = free or list(heroes)
        hero = min(candidates, key=dealt.count)
        if len(candidates) > 1 and not in_turn:
            options = [hero_option(one) for one in candidates]
            if state.mode == "semi-cooperative":
                options.append(Option(id=BY_INITIATIVE, label="We don't agree", hint="Goes by initiative"))
            title = "Who engages it?" if free else "Undefended: on whom?"
            usual = hero if free else max(candidates, key=lambda one: one.hp)
            text = f"{creature.name}, hits {damage_of(state, creature)}"
            chosen = yield from choose(f"leftover/{creature.id}", title, options, text=text, default=usual.id)
            in_turn = chosen == BY_INITIATIVE
            hero = hero if in_turn else state.hero(chosen)
        dealt.append(hero)
        (hero.stance.slots if free else hero.stance.exposed).append(creature.id)


def _tidy(state: Temple, room: str, heroes: Sequence[Hero]) -> None:
    present = {one.id for one in state.creatures_in(room)} | {one.id for one in state.heroes_in(room)}
    for hero in heroes:
        hero.stance.slots = [one for one in hero.stance.slots if one in present][: hero.slots]
    free = any(_spare(hero) > 0 for hero in heroes)
    for hero in heroes:
        hero.stance.exposed = [] if free else [one for one in hero.stance.exposed if one in present]


def line_up(state: Temple, heroes: Sequence[Hero]) -> str:
    return ", ".join(f"{hero.name} {len(hero.facing) or 'covered'}" for hero in heroes)


@step
def deploy(state: Temple, room: str) -> Rule[None]:
    heroes = fighters(state, room)
    if not heroes:
        return
    yield from read_cards(state, state.creatures_in(room))
    again = (
        len(heroes) == 1
        or not all(hero.stance.deployed for hero in heroes)
        or bool(_unassigned(state, room, heroes))
    )
    if not again:
        _tidy(state, room, heroes)
        idle = any(not hero.stance.slots and hero.stance.engaged for hero in heroes)
        options = [Option(id="same", label="As before", weight=4), Option(id="change", label="Deploy again")]
        again = (
            idle
            or (yield from choose(f"line-up/{room}", "Line-up", options, text=line_up(state, heroes)))
            == "change"
        )
    if again:
        for hero in heroes:
            hero.stance.slots, hero.stance.exposed = [], []
        for at, hero in enumerate(heroes):
            yield from _declare(state, hero, heroes, heroes[at + 1 :])
    yield from close_ranks(state, room)


@step
def close_ranks(state: Temple, room: str) -> Rule[None]:
    """Gives every creature someone to strike, as after a hero's fall."""
    if not (heroes := fighters(state, room)):
        return
    _tidy(state, room, heroes)
    yield from _assign_leftovers(state, room, heroes)
    for hero in heroes:
        hero.stance.deployed, hero.stance.engaged = True, bool(hero.stance.slots)
        for creature in state.creatures_in(room):
            creature.met(hero)
