"""Making heroes from their cards, with one class or two."""

from engine.asking import Rule, choose, choose_from
from engine.games.temple_of_horrors.cards.decks import POWERS, Card
from engine.games.temple_of_horrors.decks import ADVENTURES, CLASS_NAMES, CLASSES
from engine.games.temple_of_horrors.state import Hero, Temple
from engine.games.temple_of_horrors.stock import starting_pools
from engine.prompts import Option

MULTICLASS, FREE_POWERS = "multiclass", "free-powers"
COINS, SOLO_COINS = 4, 9


def free_classes(state: Temple) -> list[str]:
    """Each class has one deck."""
    taken = {name for hero in state.heroes for name in hero.classes}
    return [name for name in CLASS_NAMES if name not in taken]


def class_hp(state: Temple, classes: list[str]) -> Rule[int]:
    total = 0
    for name in classes:
        total += yield from CLASSES.number(state, name, "hp")
    return total // len(classes)


def styles_of(state: Temple, name: str) -> Rule[list[str]]:
    style = yield from CLASSES.word(state, name, "style")
    return ["melee", "ranged"] if style == "both" else [style]


def take_penalties(state: Temple, hero: Hero, name: str) -> Rule[None]:
    hero.damage -= yield from CLASSES.number(state, name, "damage_penalty")
    hero.dodge -= yield from CLASSES.number(state, name, "dodge_penalty")


def take_top_card(state: Temple, hero: Hero) -> Rule[None]:
    if len(hero.classes) > 1:
        options = {name: name for name in hero.classes}
        top = yield from choose(
            f"top-card/{hero.id}", "Whose card on top?", options, text="It gives style and slots"
        )
        hero.classes.sort(key=lambda name: name != top)
    hero.slots = yield from CLASSES.number(state, hero.classes[0], "slots")
    hero.styles = yield from styles_of(state, hero.classes[0])


def new_hero(state: Temple, classes: list[str], colour: str, party_size: int) -> Rule[Hero]:
    hero = Hero(
        id=classes[0].lower(),
        classes=list(classes),
        born_as=list(classes),
        colour=colour,
        pools=starting_pools(),
    )
    hero.hp = hero.max_hp = yield from class_hp(state, classes)
    yield from take_top_card(state, hero)
    for name in classes:
        yield from take_penalties(state, hero, name)
    first = yield from choose_from(
        f"first-power/{hero.id}", "Whose starting Power?", classes, lambda name: Option(id=name, label=name)
    )
    power = yield from CLASSES.word(state, first, "power")
    yield from Card(POWERS, power).read_timing(state)
    hero.powers[power] = 1
    hero.deck_places[first] = 1
    hero.coins = SOLO_COINS if party_size == 1 else COINS
    hero.xp = yield from ADVENTURES.number(state, state.adventure, "xp")
    return hero
