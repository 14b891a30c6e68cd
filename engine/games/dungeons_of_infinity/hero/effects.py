"""Effects that run on an Event Length Meter."""

from collections.abc import Sequence

from engine.games.dungeons_of_infinity.fields import TRAITS, TRAITS_WITHOUT_AMOUNT
from engine.games.dungeons_of_infinity.hero import stats
from engine.games.dungeons_of_infinity.state import Dungeon, Effect, Hero
from engine.kit.wording import counted


def has_from(state: Dungeon, hero: Hero, ability: str) -> bool:
    """An Ability may not give a hero the same effect twice in a round."""
    return any((one.name, one.source, one.round) == (ability, "ability", state.round) for one in hero.effects)


def grant(state: Dungeon, hero: Hero, effect: Effect) -> bool:
    """Scrolls pass the Weakened by."""
    if effect.source == "scroll" and stats.is_weakened(hero):
        state.note(f"{hero.name} is Weakened, and gains nothing from {effect.name}")
        return False
    hero.effects.append(effect.model_copy(update={"round": state.round}))
    if effect.trait == "rerolls":
        hero.rerolls = max(0, hero.rerolls + effect.amount)
    return True


def _end(state: Dungeon, hero: Hero, ended: list[Effect]) -> list[str]:
    hero.effects = [effect for effect in hero.effects if not any(effect is other for other in ended)]
    if any(effect.trait == "rerolls" for effect in ended):
        hero.rerolls = min(hero.rerolls, max(0, sum(stats.amounts(state, hero, "rerolls"))))
    return list(dict.fromkeys(effect.name for effect in ended))


def end_turn_effects(state: Dungeon, hero: Hero) -> None:
    _end(state, hero, [effect for effect in hero.effects if not (effect.turns or effect.stays)])


def attachment(hero: Hero, card: str) -> str:
    return f"{hero.seat}/{card}"


def end_attached(state: Dungeon, holder: Hero, card: str) -> None:
    """Whatever the card did to anyone goes with it."""
    for hero in state.heroes:
        _end(state, hero, [effect for effect in hero.effects if effect.attached == attachment(holder, card)])


def advance_meters(state: Dungeon, hero: Hero) -> list[str]:
    """Returns the names of the effects that have run out."""
    for effect in hero.effects:
        effect.turns = max(0, effect.turns - 1)
    return _end(state, hero, [effect for effect in hero.effects if not (effect.turns or effect.stays)])


def describe(effects: Sequence[Effect]) -> str:
    """The effects of one card: "Power +2, Fire Defense for 3 turns"."""

    def one(effect: Effect) -> str:
        if effect.trait in TRAITS_WITHOUT_AMOUNT:
            return TRAITS[effect.trait]
        return f"{TRAITS[effect.trait]} {effect.amount:{'' if effect.trait in ('noise', 'range') else '+'}}"

    first = effects[0]
    if first.stays:
        lasting = "while attached" if first.attached else "for good"
    else:
        lasting = f"for {counted(first.turns, 'turn')}" if first.turns else "this turn"
    return f"{', '.join(map(one, effects))} {lasting}"
