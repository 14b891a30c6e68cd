"""Which cards a hero can play, what they cost, and the effects that need no target."""

from dataclasses import dataclass

from engine.asking import Rule, choose, number, yes_no
from engine.games.temple_of_horrors.cards.decks import ITEMS, POWERS, X_ADDS, Card
from engine.games.temple_of_horrors.state import Hero, Temple
from engine.games.temple_of_horrors.stock import ACTION, MANA, in_stock, lacking, to_map, to_reserve
from engine.games.temple_of_horrors.switches import INVENTORY
from engine.prompts import Option

UNLISTED = "unlisted"
ROLL_STATS = ("to_hit", "damage", "dodge")
STYLE_NAMES = {"melee": "hand to hand", "ranged": "ranged"}


@dataclass(frozen=True)
class Paid:
    x: int = 0
    adds_to: str = "none"

    def bonus(self, stat: str) -> int:
        return self.x if self.adds_to == stat else 0


def held(hero: Hero) -> list[Card]:
    powers = [Card(POWERS, name, level) for name, level in hero.powers.items()]
    return powers + [Card(ITEMS, name) for name in dict.fromkeys(hero.items)]


def spent(hero: Hero, card: Card) -> bool:
    copies = 1 if card.is_power else max(1, hero.items.count(card.name))
    return hero.rotated.count(card.id) >= copies


def playable(state: Temple, hero: Hero, moment: str, style: str) -> list[Card]:
    """The cards worth offering before or after a roll."""
    return [
        card
        for card in held(hero)
        if card.known(state, "timing") in (moment, "either")
        and card.known(state, "only") in (None, "any", style)
        and not spent(hero, card)
        and not (card.is_power and not in_stock(state, hero, MANA) and card.known(state, "mana") != 0)
    ]


def may_add_dodge(state: Temple, card: Card) -> bool:
    return card.known(state, "dodge") != 0 or card.known(state, "x") == "dodge"


def card_option(hero: Hero, card: Card) -> Option:
    warning = "Used this Hour" if spent(hero, card) else ""
    return Option(
        id=card.id, label=card.name, hint="Level 2" if card.level > 1 else "", warning=warning, weight=0.5
    )


def pick_card(state: Temple, hero: Hero) -> Rule[Card | None]:
    cards = held(hero)
    options = [card_option(hero, card) for card in cards]
    warning = "Not in the inventory" if state.switched_on(INVENTORY) else ""
    options += [
        Option(id=UNLISTED, label="An Item...", warning=warning),
        Option(id="back", label="Back", weight=0.1),
    ]
    chosen = yield from choose(f"card/{hero.id}", f"{hero.name}'s cards", options)
    if chosen == UNLISTED:
        return Card(ITEMS, (yield from ITEMS.pick(state, f"card/{hero.id}/item", "Which Item?")))
    return next((card for card in cards if card.id == chosen), None)


def go_ahead(key: str, title: str, warning: str) -> Rule[bool]:
    return not warning or (yield from yes_no(key, title, text=f"{warning}. Go ahead?", likely=0.1))


def pay_for(
    state: Temple, hero: Hero, card: Card, *, mana: int | None = None, main: bool = False, usual_x: int = 1
) -> Rule[Paid | None]:
    """None if the players back out. `mana` replaces the card's own cost; `main` is for a hero's turn."""
    key = f"pay/{hero.id}/{card.id}"
    yield from card.read_timing(state)
    use = yield from card.word(state, "use")
    paid, actions = Paid(), 0
    if card.is_power:
        actions = yield from card.number(state, "action")
        adds_to = "none"
        if mana is None:
            mana = yield from card.number(state, "mana")
            adds_to = yield from card.word(state, "x")
        second = "One main action a turn" if main and actions and hero.main_used else ""
        warning = second or lacking(state, hero, ACTION, actions) or lacking(state, hero, MANA, mana)
        if not (yield from go_ahead(key, card.name, warning)):
            return None
        if adds_to != "none":
            most = in_stock(state, hero, MANA) - mana
            text = f"X Mana? Each adds {X_ADDS[adds_to].lower()}"
            x = yield from number(f"{key}/x", card.name, 0, most, default=usual_x, text=text, typical=(1, 4))
            paid = Paid(x, adds_to)
        to_reserve(state, hero, MANA, mana + paid.x)
        if actions:
            to_map(state, hero, ACTION, actions)
            if main:
                hero.acted = hero.main_used = True
        state.note(f"{hero.name} pays {actions} Action and {mana + paid.x} Mana for {card.name}")
    _use_up(state, hero, card, use)
    return paid


def _use_up(state: Temple, hero: Hero, card: Card, use: str) -> None:
    if use == "once":
        if card.is_power:
            hero.powers.pop(card.name, None)
        elif card.name in hero.items:
            hero.items.remove(card.name)
        state.note(f"Discard {card.name}")
        return
    if not card.is_power and card.name not in hero.items:
        hero.items.append(card.name)
    if use == "hour" and not spent(hero, card):
        hero.rotated.append(card.id)
        state.note(f"Rotate {card.name}")


def add_to_roll(state: Temple, hero: Hero, stat: str, amount: int, why: str) -> None:
    if amount:
        hero.numbers.modify(state, stat, amount, "roll", why)


def boost(state: Temple, hero: Hero, card: Card, paid: Paid) -> Rule[str]:
    gains = []
    for stat in ROLL_STATS:
        if amount := (yield from card.number(state, stat)) + paid.bonus(stat):
            add_to_roll(state, hero, stat, amount, card.name)
            gains.append(f"+{amount} {stat.replace('_', ' ')}")
    return f"{card.name}: {', '.join(gains) or 'no bonus'}"


def heal(state: Temple, patient: Hero, card: Card, paid: Paid) -> Rule[None]:
    amount = (yield from card.number(state, "heal")) + paid.bonus("heal")
    state.tell(str(patient.health.heal(amount)), verdict="HEALED", working=[card.name], tone="good")


def recite(state: Temple, card: Card) -> Rule[None]:
    state.tell(f"{card.name}: {(yield from card.word(state, 'text'))}", working=["Adjust numbers to suit"])


def play_on_roll(state: Temple, hero: Hero, card: Card, style: str | None, short_by: int = 1) -> Rule[None]:
    """Any effect but a repeat, which needs the roll itself."""
    effect = yield from card.word(state, "effect")
    if effect in ("boost", "attack"):
        only = yield from card.word(state, "only")
        warning = f"For {STYLE_NAMES[only]} attacks" if style and only not in ("any", style) else ""
        if not (yield from go_ahead(f"only/{hero.id}/{card.id}", card.name, warning)):
            return
    if not (paid := (yield from pay_for(state, hero, card, usual_x=short_by))):
        return
    if effect in ("boost", "attack"):
        state.note((yield from boost(state, hero, card, paid)))
    elif effect == "damage":
        add_to_roll(
            state, hero, "damage", (yield from card.number(state, "damage")) + paid.bonus("damage"), card.name
        )
    elif effect == "heal":
        yield from heal(state, hero, card, paid)
    else:
        yield from recite(state, card)
