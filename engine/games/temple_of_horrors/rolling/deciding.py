"""After a roll: cards, and the choice among its results."""

from dataclasses import replace

from engine.asking import Rule, choose
from engine.games.temple_of_horrors.cards.decks import Card
from engine.games.temple_of_horrors.cards.holding import (
    add_to_roll,
    card_option,
    may_add_dodge,
    pay_for,
    pick_card,
    play_on_roll,
    playable,
)
from engine.games.temple_of_horrors.rolling.attempt import describe, needs
from engine.games.temple_of_horrors.rolling.open_roll import OpenRoll
from engine.games.temple_of_horrors.rolling.scoring import (
    UNLIMITED,
    Aim,
    Score,
    Throw,
    choices,
)
from engine.games.temple_of_horrors.rolling.throwing import throw_cubes
from engine.prompts import Option


def _nothing_to_decide(roll: OpenRoll, results: list[Score], cards: list[Card]) -> bool:
    aim, best = roll.attempt.aim(), results[0]
    if len(results) > 1:
        return False
    if roll.bare:
        return True
    if aim.dc is not None:
        return best.save >= aim.dc or not cards
    # An attack that falls short is when players reach for a card that the device may not know.
    return best.damage >= aim.damage and (
        best.dodge >= aim.dodge or not any(may_add_dodge(roll.state, card) for card in cards)
    )


def decide(roll: OpenRoll, throw: Throw) -> Rule[Score]:
    state, hero, attempt = roll.state, roll.hero, roll.attempt

    def results() -> dict[str, Score]:
        found = choices(throw, roll.terms(), attempt.aim())
        return {f"{score.damage}/{score.dodge}/{score.wounds}": score for score in found}

    def cards() -> list[Card]:
        return [] if roll.bare else playable(state, hero, "after", attempt.style)

    def options() -> list[Option]:
        aim = attempt.aim()
        offered = [
            Option(id=name, label=describe(score, aim), hint=score.layout, weight=1 if at else 8)
            for at, (name, score) in enumerate(results().items())
        ]
        offered += [card_option(hero, card) for card in cards()]
        return offered if roll.bare else [*offered, Option(id="card", label="Play a card...", weight=0.2)]

    def title() -> str:
        return "Take which result?" if len(results()) > 1 else "Take this result?"

    turn = 0
    while not _nothing_to_decide(roll, list(results().values()), cards()):
        turn += 1
        key = f"{attempt.key}/result/{turn}"
        chosen = yield from choose(
            key, title, options, text=lambda: needs(attempt.aim()), default=lambda: next(iter(results()))
        )
        if chosen in results():
            return results()[chosen]
        card = next((card for card in cards() if card.id == chosen), None) or (
            yield from pick_card(state, hero)
        )
        if card and (yield from card.word(state, "effect")) == "repeat":
            yield from _repeat(roll, card, key)
        elif card:
            short_by = attempt.aim().damage - next(iter(results().values())).damage
            yield from play_on_roll(state, hero, card, attempt.style, max(1, short_by))
    return next(iter(results().values()))


def _repeat(roll: OpenRoll, card: Card, key: str) -> Rule[None]:
    if not (yield from pay_for(roll.state, roll.hero, card)):
        return
    aim = Aim(damage=UNLIMITED, dodge=UNLIMITED if roll.attempt.aim().dodge else 0)
    attempt = replace(
        roll.attempt, key=f"{key}/again", title=card.name, text="Half is added", aim=lambda: aim
    )
    second = OpenRoll(roll.state, roll.hero, attempt, bare=True, most=roll.on_board)
    score = yield from decide(second, (yield from throw_cubes(second)))
    add_to_roll(roll.state, roll.hero, "damage", (score.damage + 1) // 2, card.name)
    add_to_roll(roll.state, roll.hero, "dodge", (score.dodge + 1) // 2, card.name)
    roll.on_board = second.on_board
    roll.lost += second.lost
    roll.rerolls += second.rerolls
    roll.wounds += score.wounds
