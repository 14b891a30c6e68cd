"""Whom a hero can attack from afar, and the choice among them."""

from collections.abc import Sequence

from engine.asking import Rule
from engine.games.temple_of_horrors.bestiary import read_cards, unalike
from engine.games.temple_of_horrors.map.sight import rooms_in_range
from engine.games.temple_of_horrors.state import NOWHERE, Creature, Hero, Temple
from engine.games.temple_of_horrors.stock import MANA, lacking
from engine.kit.figures import pick
from engine.maps.grid import cell_of
from engine.prompts import Option


def _out_of_reach(state: Temple, hero: Hero, room: str, reach: int | None) -> str:
    if room == hero.room != NOWHERE:
        return ""
    if not state.dungeon:
        return "Own room only" if reach == 0 else ""
    distance = rooms_in_range(state.dungeon, hero.room).get(room)
    if distance is None:
        return "No line of sight"
    return f"Range {reach}; {distance} away" if reach is not None and distance > reach else ""


def target_option(state: Temple, hero: Hero, target: Creature | Hero, reach: int | None = None) -> Option:
    known = isinstance(target, Hero) or target.known
    return Option(
        id=target.id,
        label=target.name,
        hint=f"{target.hp} HP" if known else "",
        warning=_out_of_reach(state, hero, target.room, reach),
        cell=cell_of(target.room) if state.dungeon else None,
        weight=0.1 if isinstance(target, Hero) else 1,
    )


def targets(
    state: Temple, hero: Hero, reach: int | None = None, *, heroes: bool = True
) -> list[Creature | Hero]:
    """The likeliest first. In PvP every hero may aim at every other, so no menu betrays the Traitor."""
    found: list[Creature | Hero] = [*unalike(state, (one for one in state.creatures if one.hp))]
    if heroes and state.mode == "pvp":
        found += [other for other in state.living if other is not hero]

    last = state.habits.get(f"target/{hero.id}")

    def unlikeliness(one: Creature | Hero) -> tuple[int, ...]:
        barred = bool(_out_of_reach(state, hero, one.room, reach))
        if isinstance(one, Hero):
            return barred, True
        in_melee = bool(state.heroes_in(one.room))
        nearness = one.room != hero.room, not one.wounds, one.id != last, not in_melee
        return barred, False, *nearness, not one.known, one.hp

    return sorted(found, key=unlikeliness)


def pick_target(
    state: Temple, hero: Hero, title: str, candidates: Sequence[Creature | Hero], reach: int | None = None
) -> Rule[Creature | Hero]:
    key = f"target/{hero.id}"
    options = {one.id: target_option(state, hero, one, reach) for one in candidates}
    text = f"Within {reach} rooms" if reach and not state.dungeon else ""
    target = yield from pick(
        state,
        key,
        title,
        candidates,
        lambda one: options[one.id],
        text=text,
        default=candidates[0].id,
        habit=key,
    )
    if len(candidates) == 1 and (warning := options[target.id].warning):
        state.tell(f"Against the rules: {warning}", tone="warning")
    if isinstance(target, Creature):
        yield from read_cards(state, [target])
    return target


def no_shot(state: Temple, hero: Hero) -> str:
    if hero.facing:
        return "Engaged heroes cannot shoot"
    in_sight = any(not _out_of_reach(state, hero, one.room, None) for one in targets(state, hero))
    return lacking(state, hero, MANA) if in_sight else "Nothing in sight"


def helpless(target: Creature | Hero) -> int:
    """The bonus to hit a paralysed creature."""
    return 1 if isinstance(target, Creature) and target.paralysed else 0


def versus(hero: Hero, target: Creature | Hero) -> str:
    """A roll's title, which at a menu is all that says who attacks whom."""
    return f"{hero.name} > {target.name}"


def shot_label(state: Temple, hero: Hero) -> str:
    """Names the target that a flick at the menu would take."""
    return f"Shoot {targets(state, hero)[0].name}"


def is_crowded(state: Temple, room: str) -> bool:
    return 2 * state.occupied(room) >= state.capacity


def shot_text(state: Temple, hero: Hero) -> str:
    """That target's HP, and what is taken for granted of the shot."""
    target = targets(state, hero)[0]
    hp = f"Foe {target.hp} HP" if isinstance(target, Hero) or target.known else "A Boss"
    if is_crowded(state, target.room):
        return f"{hp}, crowded"
    return hp if state.dungeon or target.room == hero.room else f"{hp}, range 0-3"
