"""A card played on an open roll. It passes the same checks as one played on its own."""

from engine.asking import Rule
from engine.games.temple_of_horrors.cards.decks import Card
from engine.games.temple_of_horrors.cards.holding import (
    STYLE_NAMES,
    add_to_roll,
    boost,
    engaged,
    go_ahead,
    heal,
    pay_for,
    pick_card,
    shrugs_off,
)
from engine.games.temple_of_horrors.cards.own_effects import play_own_effects
from engine.games.temple_of_horrors.killing import deal_damage
from engine.games.temple_of_horrors.state import Creature, Hero, Temple
from engine.games.temple_of_horrors.steps import step


def suits_the_roll(state: Temple, hero: Hero, card: Card, *, rolled: bool) -> Rule[bool]:
    """For a card that changes the roll itself."""
    timing, only = (yield from card.word(state, "timing")), (yield from card.word(state, "only"))
    warning = ""
    if only not in ("any", state.roll_style):
        warning = f"For {STYLE_NAMES[only]} attacks"
    elif rolled and timing == "before":
        warning = "Played before rolling"
    return (yield from go_ahead(f"only/{hero.id}/{card.id}", card.name, warning))


def _damage(state: Temple, hero: Hero, card: Card, short_by: int) -> Rule[None]:
    if not (target := state.fighter(state.roll_target)):
        state.tell(f"This roll attacks nobody. Play {card.name} from the menu")
        return
    warning = engaged(hero, (yield from card.number(state, "reach")))
    if not (yield from go_ahead(f"engaged/{hero.id}/{card.id}", card.name, warning)):
        return
    if (yield from shrugs_off(state, target, card, (yield from card.word(state, "element")))):
        return
    if not (paid := (yield from pay_for(state, hero, card, usual_x=short_by))):
        return
    damage = (yield from card.number(state, "damage")) + paid.bonus("damage")
    if isinstance(target, Creature) and (yield from card.word(state, "lasting")) == "yes":
        deal_damage(state, hero, target, damage, [f"{card.name}: {damage}"], lasting=True)
    else:
        add_to_roll(state, hero, "damage", damage, card.name)


def play_on_roll(state: Temple, hero: Hero, card: Card, *, rolled: bool, short_by: int = 1) -> Rule[None]:
    """Any effect but a repeat, which needs the roll itself."""
    match effect := (yield from card.word(state, "effect")):
        case "boost" | "attack":
            if (yield from suits_the_roll(state, hero, card, rolled=rolled)) and (
                paid := (yield from pay_for(state, hero, card, blade=effect == "attack", usual_x=short_by))
            ):
                state.note((yield from boost(state, [hero], card, paid)))
        case "damage":
            yield from _damage(state, hero, card, short_by)
        case "heal":
            if paid := (yield from pay_for(state, hero, card)):
                yield from heal(state, hero, card, paid)
        case "other":
            yield from play_own_effects(state, hero, card)
        case "repeat":
            state.tell(f"Play {card.name} after the roll")
        case _:
            state.tell(f"Play {card.name} from the menu")


@step
def play_card_on_roll(state: Temple, hero_id: str) -> Rule[None]:
    hero = state.hero(hero_id)
    if card := (yield from pick_card(state, hero)):
        yield from play_on_roll(state, hero, card, rolled=False)
