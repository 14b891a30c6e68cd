"""Changes to the library. Each also reaches the game in play."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from device.content.changes import under_known_names
from device.content.toml_file import checked_card
from device.content.values import MAX_CARDS, Cards, ContentError, find_deck, find_field, line_of_text, quoted
from device.play import Play
from device.store.library import StoredLibrary
from engine.game import AnyGame
from engine.names import as_spelt_before


@contextmanager
def changing(play: Play, game: AnyGame) -> Iterator[StoredLibrary]:
    with play.store.database.transaction():
        yield play.store.library(game.id)
    play.recall()


def import_cards(play: Play, game: AnyGame, cards: Cards, *, replace: bool = False) -> int:
    """Saves all or none. A field that is not given keeps its value, unless `replace` is set."""
    with changing(play, game) as library:
        before = library.count()
        for deck, named in under_known_names(game, library, cards).items():
            for name, fields in named.items():
                library.put(deck, name, fields if replace else library.card(deck, name) | fields)
        # Any more, and the library's own export could not be imported.
        if library.count() > max(before, MAX_CARDS):
            raise ContentError(f"A game holds at most {MAX_CARDS:,} cards")
    return sum(map(len, cards.values()))


def save_card(play: Play, game: AnyGame, deck: str, name: str, fields: Mapping[str, object]) -> None:
    """A card from a form. An empty field is forgotten, and one that is not given keeps its value."""
    found, name = find_deck(game, deck), line_of_text(name)
    values = checked_card(found, name, fields)
    given = {field.name for key in fields if (field := find_field(found, key))}
    with changing(play, game) as library:
        name = as_spelt_before(name, [*found.shipped_names, *library.names(found.name)])
        kept = {field: value for field, value in library.card(found.name, name).items() if field not in given}
        library.put(found.name, name, kept | values)


def forget_card(play: Play, game: AnyGame, deck: str, name: str) -> None:
    with changing(play, game) as library:
        library.delete(deck, name)


def rename_card(play: Play, game: AnyGame, deck: str, old: str, new: str) -> str:
    """Returns the name as it is kept. If another card has it, the two become one: that card keeps its own
    values, and takes those that it lacks."""
    found, new = find_deck(game, deck), line_of_text(new)
    if old in found.shipped_names:
        raise ContentError(f"The rules know {quoted(old)} by that name")
    with changing(play, game) as library:
        known = [*found.shipped_names, *library.names(found.name)]
        if old not in known:
            raise ContentError(f"There is no card called {quoted(old)}")
        new = as_spelt_before(new, [name for name in known if name != old])
        if new != old:
            shipped = {**found.assumed.get(new, {}), **found.printed.get(new, {})}
            lacking = {
                field: value for field, value in library.card(found.name, old).items() if field not in shipped
            }
            library.rename(found.name, old, new, lacking | library.card(found.name, new))
    return new
