"""Heroes' and monsters' numbers, as Fame and card effects leave them."""

from collections.abc import Iterable

from engine.asking import Rule
from engine.cards import Deck
from engine.games.axianquest.decks import MASTERMINDS, MONSTERS
from engine.games.axianquest.difficulty import monster_bonus
from engine.games.axianquest.state import Figure, Hero, Monster, Quest
from engine.kit.figures import fitted
from engine.kit.health import Health
from engine.kit.numbers import Numbers
from engine.prompts import Option
from engine.working import Sum

ASSUMED_ROLL = 4


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def figure_option(figure: Figure) -> Option:
    return Option(id=figure.id, label=fitted(figure.name), hint=f"BP {figure.body}/{figure.most_body}")


def name_options(figures: Iterable[Figure]) -> dict[str, str]:
    return {figure.id: fitted(figure.name) for figure in figures}


def numbers(figure: Figure) -> Numbers:
    return Numbers(figure.id, figure.name)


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
    return lasting.plus(numbers(figure).bonus(state, field), "card").at_least(0)


def change(state: Quest, monster: Monster, field: str, to: int) -> None:
    monster.changes[field] = to - printed(state, monster, field) - monster_bonus(state, field)


def body_points(figure: Hero | Monster, by: str | None = None) -> Health:
    """`by` is who deals any damage, since the Mastermind's slayer earns a title."""

    def write(left: int) -> None:
        figure.body = left
        if isinstance(figure, Monster) and not left:
            figure.struck_by = by

    return Health(f"{figure.name} BP", lambda: figure.body, write, figure.most_body)


def squares_left(state: Quest, hero: Hero) -> int | None:
    """None until the hero has rolled for this turn, or has taken the shortcut."""
    turn = state.turn
    allowed = ASSUMED_ROLL * stat(state, hero, "move_dice").value if turn.shortcut else turn.rolled
    return None if allowed is None else max(0, allowed - turn.walked)
