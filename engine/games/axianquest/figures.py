"""Heroes' and monsters' numbers, as Fame and card effects leave them."""

from collections.abc import Iterable
from functools import partial

from engine.asking import Rule
from engine.cards import Deck
from engine.games.axianquest.decks import MASTERMINDS, MONSTERS, MOST_DICE, MOST_MOVE_DICE
from engine.games.axianquest.difficulty import monster_bonus
from engine.games.axianquest.state import Figure, Hero, Monster, Quest
from engine.kit.health import Health
from engine.kit.numbers import Numbers
from engine.prompts import Option
from engine.working import Sum

ASSUMED_ROLL = 4


def figure_option(figure: Figure) -> Option:
    return Option(id=figure.id, label=figure.name, hint=f"BP {figure.body}/{figure.most_body}")


def name_options(figures: Iterable[Figure]) -> dict[str, str]:
    return {figure.id: figure.name for figure in figures}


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


def mind_points(state: Quest, figure: Hero | Monster) -> Health:
    marker = f"{figure.name} MP"
    if isinstance(figure, Hero):
        return Health.left_in(figure, "mind", marker, figure.most_mind)
    write = partial(change, state, figure, "mind")
    return Health(marker, lambda: stat(state, figure, "mind").value, write, printed(state, figure, "mind"))


def raise_number(figure: Hero | Monster, field: str, amount: int) -> int:
    """For good. Returns how far it went."""
    if isinstance(figure, Monster):
        figure.changes[field] = figure.changes.get(field, 0) + amount
        return amount
    before: int = getattr(figure, field)
    after = min(max(0, before + amount), MOST_MOVE_DICE if field == "move_dice" else MOST_DICE)
    setattr(figure, field, after)
    return after - before


def full_body(state: Quest, kind: str, mastermind: bool) -> int:
    """A monster's, by its card, the party's Fame, and a Mastermind's returns."""
    card = int((MASTERMINDS if mastermind else MONSTERS).known(state, kind, "body") or 0)
    return card + monster_bonus(state, "body") + (state.chronicle.slain.get(kind, 0) if mastermind else 0)


def follow_card(figure: Hero | Monster, field: str, now: int) -> None:
    """A copied number moves as far as its source has. What the figure has lost or gained stays so."""
    shift = now - figure.from_card.get(field, now)
    figure.from_card[field] = now
    if field not in ("body", "mind"):
        raise_number(figure, field, shift)
    elif shift:
        most = max(1 if field == "body" else 0, getattr(figure, f"most_{field}") + shift)
        setattr(figure, f"most_{field}", most)
        if field == "mind" or figure.standing:
            setattr(figure, field, min(max(0, getattr(figure, field) + shift), most))


def squares_left(state: Quest, hero: Hero) -> int | None:
    """None until the hero has rolled for this turn, or has taken the shortcut."""
    turn = state.turn
    allowed = ASSUMED_ROLL * stat(state, hero, "move_dice").value if turn.shortcut else turn.rolled
    return None if allowed is None else max(0, allowed - turn.walked)
