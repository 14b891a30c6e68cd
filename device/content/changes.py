"""What an import would do to the library, to be shown before it does."""

from collections.abc import Iterator, Mapping

from device.content.values import Cards
from device.store.library import StoredLibrary
from engine.cards import Deck
from engine.game import AnyGame
from engine.names import sameness
from engine.state import CardValue

MOST_LISTED = 30


def under_known_names(game: AnyGame, library: StoredLibrary, cards: Cards) -> Cards:
    """A card that is known in another spelling keeps that one."""
    respelt: Cards = {}
    for deck, named in cards.items():
        known = [*game.deck(deck).shipped_names, *library.names(deck)]
        exact, spellings = set(known), {sameness(name): name for name in reversed(known)}
        for typed, fields in named.items():
            name = typed if typed in exact else spellings.get(sameness(typed), typed)
            # An export may hold two spellings as two cards, and neither may overwrite the other.
            respelt.setdefault(deck, {})[name if name not in named else typed] = fields
    return respelt


def describe_import(game: AnyGame, library: StoredLibrary, cards: Cards) -> list[str]:
    """For each deck a line of counts, and then a line for each card that would change or be added."""
    lines = []
    for deck_name, named in under_known_names(game, library, cards).items():
        deck, own = game.deck(deck_name), library.cards(deck_name)
        changed, new = [], []
        for name, fields in named.items():
            before = {**deck.assumed.get(name, {}), **deck.printed.get(name, {}), **own.get(name, {})}
            differences = ", ".join(_differences(deck, before, fields))
            if name not in own and name not in deck.shipped_names:
                new.append(f"  New: {name}" + (f" ({differences})" if differences else ""))
            elif differences:
                changed.append(f"  {name}: {differences}")
        same, listed = len(named) - len(changed) - len(new), changed + new
        lines.append(f"{deck.noun} cards: {len(new)} new, {len(changed)} changed, {same} as they are")
        lines += listed[:MOST_LISTED]
        if len(listed) > MOST_LISTED:
            lines.append(f"  and {len(listed) - MOST_LISTED:,} more")
    return lines


def _differences(
    deck: Deck, before: Mapping[str, CardValue], after: Mapping[str, CardValue]
) -> Iterator[str]:
    for field in deck.fields:
        if field.name in after and (was := before.get(field.name)) != after[field.name]:
            yield f"{field.label} {'' if was is None else f'{was} -> '}{after[field.name]}"
