"""A card that is corrected in play reaches the figures that were made from it."""

from contextlib import closing

from engine.asking import Rule
from engine.game import task
from engine.games.temple_of_horrors.bestiary import printed_numbers
from engine.games.temple_of_horrors.cards.decks import POWERS, UPGRADED, Card
from engine.games.temple_of_horrors.decks import BOARDS, BOSSES, CLASSES, TRACKS
from engine.games.temple_of_horrors.difficulty import DIFFICULTIES
from engine.games.temple_of_horrors.experience import reread_track
from engine.games.temple_of_horrors.hours import read_period
from engine.games.temple_of_horrors.killing import settle
from engine.games.temple_of_horrors.party import change_numbers, class_numbers, starting_xp, styles_of
from engine.games.temple_of_horrors.roster import roster
from engine.games.temple_of_horrors.state import Hero, Temple
from engine.games.temple_of_horrors.steps import step
from engine.prompts import CardRef
from engine.state import Task


def _change_starting_power(state: Temple, hero: Hero, name: str) -> Rule[None]:
    """The old one is the Power that was never bought, so its price is unknown. A flip carries over."""
    new = yield from CLASSES.word(state, name, "power")
    old = next((one for one in hero.powers if POWERS.known(state, one, "xp") is None), "")
    if new not in hero.powers:
        level = hero.powers.get(old, 1)
        yield from Card(POWERS, new, level).read_timing(state)
        hero.powers = {new: level} | {one: hero.powers[one] for one in hero.powers if one != old}


def _reread_hero(state: Temple, name: str, field: str) -> Rule[None]:
    for hero in (one for one in state.living if name in one.classes):
        if field == "power":
            yield from _change_starting_power(state, hero, name)
        elif field == "slots" and hero.classes[0] == name:
            hero.slots = yield from CLASSES.number(state, name, field)
        elif field == "style" and hero.classes[0] == name:
            hero.styles = yield from styles_of(state, name)
        elif hero.printed:
            change_numbers(hero, hero.printed, (yield from class_numbers(state, hero.classes)))
        else:
            state.tell(f"{name}'s card has changed. Adjust the numbers to suit", tone="warning")


def _reread_creatures(state: Temple, title: str, field: str) -> Rule[None]:
    """Without a `title`, all of them."""
    for one in [one for one in state.creatures if title in ("", one.title)]:
        if field == "perception":
            one.perception = yield from BOSSES.number(state, title, field)
        elif field == "period":
            one.period = yield from BOSSES.word(state, title, field)
        elif one.known:
            before = one.printed or {"base_hp": one.base_hp, "damage": one.damage}
            change_numbers(one, before, (yield from printed_numbers(state, one)))
            one.base_hp = max(0, one.base_hp)


@step
def reread_card(state: Temple, deck: str, name: str, field: str) -> Rule[None]:
    match deck:
        case CLASSES.name:
            yield from _reread_hero(state, name, field)
        case TRACKS.name if name in TRACKS.fixed:
            yield from reread_track(state, name)
        case BOSSES.name:
            yield from _reread_creatures(state, name, field)
        case DIFFICULTIES.name:
            yield from _reread_creatures(state, "", field)


def _reread_at_once(state: Temple, card: CardRef) -> list[Task]:
    """So that an open roll takes the new numbers. What needs a question is left to a step."""
    named = (card.deck, card.name, card.field)
    with closing(reread_card(state, *named)) as rule:
        return [task(reread_card, *named)] if next(rule, None) else []


def after_card_change(state: Temple, card: CardRef) -> None:
    if card.deck in (CLASSES.name, TRACKS.name, BOSSES.name, DIFFICULTIES.name):
        state.cut_in(*_reread_at_once(state, card), *([task(settle)] if state.hour else []))
    elif card.deck == BOARDS.name and state.hour:
        state.cut_in(task(read_period), task(settle))
    if state.hour and card.field.removesuffix(UPGRADED) == "xp":
        state.tell("XP already given or paid stays. Adjust it to suit", tone="warning")
    elif card.field == "xp":
        veterans = {veteran.name for veteran in roster(state)}
        for hero in (one for one in state.heroes if one.name not in veterans):
            hero.xp = starting_xp(state)
