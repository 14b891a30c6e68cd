"""Heroes' and monsters' numbers, as Fame and card effects leave them."""

from collections.abc import Collection, Iterable
from itertools import count

from engine.asking import Rule
from engine.cards import Deck
from engine.games.axianquest.decks import MASTERMINDS, MONSTERS
from engine.games.axianquest.difficulty import monster_bonus
from engine.games.axianquest.state import Figure, Hero, Monster, Quest
from engine.prompts import Option
from engine.working import Sum

LABEL_WIDTH = 21
ASSUMED_ROLL = 4


def fitted(label: str) -> str:
    """Owners' names can be longer than the OLED. The end is kept, since it tells "Orc 1" from "Orc 2"."""
    return label if len(label) <= LABEL_WIDTH else f"{label[: LABEL_WIDTH - 4]}~{label[-3:]}"


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def unused_name(kind: str, taken: Collection[str]) -> str:
    names = (kind if number == 1 else f"{kind} {number}" for number in count(1))
    return next(name for name in names if name not in taken)


def figure_option(figure: Figure) -> Option:
    return Option(id=figure.id, label=fitted(figure.name), hint=f"BP {figure.body}/{figure.most_body}")


def name_options(figures: Iterable[Figure]) -> dict[str, str]:
    return {figure.id: fitted(figure.name) for figure in figures}


def deck_of(monster: Monster) -> Deck:
    return MASTERMINDS if monster.mastermind else MONSTERS


def learn(state: Quest, figure: Hero | Monster, *fields: str) -> Rule[None]:
    """Ask for whichever of these fields of a monster's card the match lacks."""
    if isinstance(figure, Monster):
        for field in fields:
            yield from deck_of(figure).value(state, figure.kind, field)


def trait(state: Quest, monster: Monster, field: str) -> str:
    return str(deck_of(monster).known(state, monster.kind, field) or "")


def printed(state: Quest, monster: Monster, field: str) -> int:
    return int(deck_of(monster).known(state, monster.kind, field) or 0)


def stat(state: Quest, figure: Hero | Monster, field: str) -> Sum:
    """A monster's field must have been learnt first."""
    if isinstance(figure, Hero):
        lasting = Sum.of(getattr(figure, field))
    else:
        lasting = Sum.of(printed(state, figure, field) + figure.changes.get(field, 0))
        lasting = lasting.plus(monster_bonus(state, field), "Fame")
    return lasting.plus(state.bonus(f"{figure.id}/{field}"), "card").at_least(0)


def change(state: Quest, monster: Monster, field: str, to: int) -> None:
    monster.changes[field] = to - printed(state, monster, field) - monster_bonus(state, field)


def wound(figure: Hero | Monster, damage: int, by: str | None) -> str:
    """Returns the change in words."""
    before, figure.body = figure.body, max(0, figure.body - damage)
    if isinstance(figure, Monster) and not figure.standing:
        figure.struck_by = by
    return f"{figure.name} BP {before} -> {figure.body}"


def squares_left(state: Quest, hero: Hero) -> int | None:
    """None until the hero has rolled for this turn, or has taken the shortcut."""
    turn = state.turn
    allowed = ASSUMED_ROLL * stat(state, hero, "move_dice").value if turn.shortcut else turn.rolled
    return None if allowed is None else max(0, allowed - turn.walked)
