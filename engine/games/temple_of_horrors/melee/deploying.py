"""Who faces whom. The device proposes a line-up, which the players may change."""

from collections.abc import Sequence

from engine.asking import Rule, choose, several
from engine.games.temple_of_horrors.bestiary import damage_of, pack_name, read_cards, strongest_first, unalike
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
        suited = "front" if "melee" in one.styles and one.dodge >= -1 else "back"
        return state.habits.get(f"line-up/{one.id}", suited) == "front" and not one.paralysed

    if len(state.heroes_in(hero.room)) == 1:
        return [one.id for one in loose[: hero.slots]]
    must = len(loose) - sum(one.slots for one in later if brawler(one) or not brawler(hero))
    fair = -(-len(loose) // (1 + sum(map(brawler, later)))) if brawler(hero) else 0
    share = [one.id for one in loose[: min(hero.slots, max(must, fair))]]
    if not share and brawler(hero):
        share = [one.id for one in strongest_first(state.creatures_in(hero.room))[:1]]
    return share[: hero.slots]


def has_choice(state: Temple, room: str) -> bool:
    """A hero alone has none, unless there are more creatures than slots, and of several sorts."""
    (hero, *others), creatures = state.heroes_in(room), state.creatures_in(room)
    return bool(others) or (len(creatures) > hero.slots and len(unalike(state, creatures)) > 1)


def _declare(state: Temple, hero: Hero, heroes: Sequence[Hero], later: Sequence[Hero]) -> Rule[None]:
    creatures = state.creatures_in(hero.room)
    loose = _unassigned(state, hero.room, heroes)
    proposal = _proposal(state, hero, later, loose)
    alone = len(state.heroes_in(hero.room)) == 1
    if not has_choice(state, hero.room):
        hero.stance.slots = proposal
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
    hero.stance.slots = yield from several(
        f"deploy/{hero.id}",
        f"{hero.name} engages",
        options,
        fewest=len(proposal) if alone else 0,
        most=hero.slots,
        text=f"Up to {hero.slots}" + ("" if alone else "; none to stay covered"),
        default=proposal,
    )
    if not alone:
        state.habits[f"line-up/{hero.id}"] = "front" if hero.stance.slots else "back"


def _assign_leftovers(state: Temple, room: str, heroes: Sequence[Hero], *, ask: bool) -> Rule[None]:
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
        usual = hero if free else max(candidates, key=lambda one: one.hp)
        if not ask and not in_turn:
            hero = usual
        elif len(candidates) > 1 and not in_turn:
            options = [hero_option(one) for one in candidates]
            if state.mode == "semi-cooperative":
                options.append(Option(id=BY_INITIATIVE, label="We don't agree", hint="Goes by initiative"))
            title = "Who engages it?" if free else "Undefended: on whom?"
            text = f"{creature.name}, hits {damage_of(state, creature)}"
            chosen = yield from choose(
                f"leftover/{creature.id}", title, options, text=text, default=usual.id, throws=False
            )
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
    """Creatures are named only where they are of several kinds."""
    mixed = len({one.title for one in state.creatures_in(heroes[0].room)}) > 1

    facing = [hero for hero in heroes if hero.facing]

    def share(hero: Hero) -> str:
        foes = [one for one in map(state.creature, hero.stance.slots) if one]
        verb = " faces" if hero is facing[0] else ""
        engaged = f"{verb} {pack_name(foes) if mixed and foes else len(hero.stance.slots)}"
        return (
            f"{hero.name}{engaged} +{len(hero.stance.exposed)} undefended"
            if hero.stance.exposed
            else f"{hero.name}{engaged}"
        )

    return ", ".join(map(share, facing))


def _draw_up(state: Temple, room: str, heroes: Sequence[Hero], *, by_hand: bool) -> Rule[None]:
    for hero in heroes:
        hero.stance.slots, hero.stance.exposed = [], []
    for at, hero in enumerate(heroes):
        if by_hand:
            yield from _declare(state, hero, heroes, heroes[at + 1 :])
        else:
            hero.stance.slots = _proposal(state, hero, heroes[at + 1 :], _unassigned(state, room, heroes))
    yield from _assign_leftovers(state, room, heroes, ask=by_hand)


def _still_stands(state: Temple, room: str, heroes: Sequence[Hero]) -> bool:
    settled = all(hero.stance.deployed and (hero.stance.slots or not hero.stance.engaged) for hero in heroes)
    return settled and len(heroes) > 1 and not _unassigned(state, room, heroes)


@step
def deploy(state: Temple, room: str, by_hand: bool = False) -> Rule[None]:
    """In PvP whom a hero faces is a declaration, so nothing is assumed."""
    if not (heroes := fighters(state, room)):
        return
    yield from read_cards(state, state.creatures_in(room))
    before, pvp = line_up(state, heroes), state.mode == "pvp"
    _tidy(state, room, heroes)
    if not by_hand and not _still_stands(state, room, heroes):
        by_hand = pvp
        yield from _draw_up(state, room, heroes, by_hand=False)
    if not by_hand and has_choice(state, room):
        options = [Option(id="same", label="As shown", weight=4), Option(id="change", label="Deploy by hand")]
        text, assume = line_up(state, heroes), "" if pvp else "Other line-up"
        chosen = yield from choose(
            f"line-up/{room}", "Line-up", options, text=text, default="same", assume=assume, throws=False
        )
        by_hand = chosen == "change"
    if by_hand:
        yield from _draw_up(state, room, heroes, by_hand=True)
    elif has_choice(state, room) and (now := line_up(state, heroes)) != before:
        # With one creature left, each hero's own menu says who faces it.
        say = state.tell if len(state.creatures_in(room)) > 1 else state.note
        say(now, working=["The line-up"])
    yield from close_ranks(state, room)


@step
def close_ranks(state: Temple, room: str) -> Rule[None]:
    """Gives every creature someone to strike, as after a hero's fall."""
    if not (heroes := fighters(state, room)):
        return
    _tidy(state, room, heroes)
    yield from _assign_leftovers(state, room, heroes, ask=True)
    for hero in heroes:
        hero.stance.deployed, hero.stance.engaged = True, bool(hero.stance.slots)
        for creature in state.creatures_in(room):
            creature.met(hero)
