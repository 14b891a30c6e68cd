"""Damage to heroes. Every wound comes through here, so none kills without the chance of a free heal."""

from itertools import count

from engine.asking import Rule, choose
from engine.games.temple_of_horrors.cards.decks import Card
from engine.games.temple_of_horrors.cards.holding import heal, held, pay_for, pick_card, spent
from engine.games.temple_of_horrors.state import Hero, Temple
from engine.kit.health import Moved
from engine.prompts import Option

FALL = "fall"


def _may_heal_freely(state: Temple, card: Card) -> bool:
    effect, actions = card.known(state, "effect"), card.known(state, "action")
    return (effect == "heal" or (effect is None and card.known(state, "timing") == "turn")) and not actions


def _cures(state: Temple, patient: Hero) -> dict[str, tuple[Hero, Card]]:
    """An Item heals only its owner."""
    return {
        f"{hero.id}/{card.id}": (hero, card)
        for hero in state.living
        if hero.hp and not hero.paralysed
        for card in held(hero)
        if (card.is_power or hero is patient) and not spent(hero, card) and _may_heal_freely(state, card)
    }


def _cure(state: Temple, healer: Hero, card: Card, patient: Hero) -> Rule[None]:
    if (yield from card.word(state, "effect")) != "heal":
        state.tell(f"{card.name} is no plain heal. Adjust the HP if it helps", tone="warning")
    elif paid := (yield from pay_for(state, healer, card)):
        yield from heal(state, patient, card, paid)


def _last_chance(state: Temple, hero: Hero, wounds: int) -> Rule[None]:
    """Free actions come before the blow lands, so a heal cannot save a hero from a full track of damage."""
    for turn in count():
        if not 0 < hero.hp <= wounds < hero.max_hp:
            return
        cures = _cures(state, hero)
        options = [
            Option(id=FALL, label="No heal", weight=3),
            *(Option(id=name, label=card.name, hint=healer.name) for name, (healer, card) in cures.items()),
            Option(id="card", label="Another card...", warning="Paralysed" if hero.paralysed else ""),
        ]
        key, title = f"last-chance/{hero.id}/{turn}", f"{hero.name} would die"
        chosen = yield from choose(
            key,
            title,
            options,
            text=lambda: f"{wounds} damage on {hero.hp} HP. A free heal first?",
            throws=False,
        )
        if chosen == FALL:
            return
        healer, card = cures.get(chosen) or (hero, (yield from pick_card(state, hero)))
        if card:
            yield from _cure(state, healer, card, hero)


def wound(state: Temple, hero: Hero, wounds: int) -> Rule[Moved]:
    yield from _last_chance(state, hero, wounds)
    return hero.health.hurt(wounds)


def wound_rival(state: Temple, hero: Hero, rival: Hero, wounds: int, working: str) -> Rule[None]:
    moved = yield from wound(state, rival, wounds)
    if rival is not hero:
        state.tally(hero.name).damage += wounds
    state.tell(str(moved), verdict=f"-{wounds} HP" if wounds else "DODGED", working=[working])
    if wounds and not rival.hp and rival is not hero:
        rival.killer = hero.id
