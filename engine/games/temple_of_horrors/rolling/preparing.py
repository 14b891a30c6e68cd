"""Before a roll: meeples, and cards."""

from engine.asking import Rule, choose, number
from engine.games.temple_of_horrors.cards.holding import (
    add_to_roll,
    card_option,
    playable,
)
from engine.games.temple_of_horrors.cards.on_roll import play_on_roll
from engine.games.temple_of_horrors.decks import BOARD, BOARDS
from engine.games.temple_of_horrors.rolling.open_roll import OpenRoll
from engine.games.temple_of_horrors.rolling.scoring import (
    UNLIMITED,
)
from engine.games.temple_of_horrors.stock import in_stock, to_reserve
from engine.prompts import Option

MEEPLE_BANDS = {"sword": ("black", "red", "orange"), "shield": ("yellow", "green")}


def _meeple_options(roll: OpenRoll) -> list[Option]:
    options = []
    for kind, bands in MEEPLE_BANDS.items():
        placed = sum(band in bands for band in roll.meeples)
        if in_stock(roll.state, roll.hero, f"white {kind}") > (0 if roll.state.counted else placed):
            options += [Option(id=f"{kind}/{band}", label=f"{kind.capitalize()} on {band}") for band in bands]
        if placed and bands[0] not in roll.tripled and in_stock(roll.state, roll.hero, f"coloured {kind}"):
            options.append(Option(id=f"{kind}/coloured", label=f"Coloured {kind}: x3"))
    return options


def _place_meeple(roll: OpenRoll, key: str, kind: str, band: str) -> Rule[None]:
    state, hero = roll.state, roll.hero
    to_reserve(state, hero, f"coloured {kind}" if band == "coloured" else f"white {kind}")
    if kind == "shield" and (yield from BOARDS.word(state, BOARD, "shield")) == "other":
        more = yield from number(
            f"{key}/shield", "Shield meeple", 0, 9, default=1, text="Dodge that it adds?"
        )
        add_to_roll(state, hero, "dodge", more, "Shield")
    elif band == "coloured":
        roll.tripled += MEEPLE_BANDS[kind]
    else:
        roll.meeples.append(band)


def prepare(roll: OpenRoll) -> Rule[None]:
    state, hero = roll.state, roll.hero
    for turn in range(UNLIMITED):
        cards = {card.id: card for card in playable(state, hero, "before", roll.attempt.style)}
        meeples = _meeple_options(roll)
        options = [*meeples, *(card_option(hero, card) for card in cards.values())]
        if not options:
            return
        options.insert(0, Option(id="roll", label="Roll", weight=4))
        key = f"{roll.attempt.key}/before/{turn}"
        # Meeples are a choice at every roll, and cards at few. A flick passes over either.
        assume = "" if meeples else "Card before the roll"
        chosen = yield from choose(
            key,
            roll.attempt.title,
            options,
            text="Before rolling",
            default="roll",
            assume=assume,
            routine=True,
        )
        if chosen == "roll":
            return
        if chosen in cards:
            yield from play_on_roll(state, hero, cards[chosen], rolled=False)
        else:
            yield from _place_meeple(roll, key, *chosen.split("/"))
