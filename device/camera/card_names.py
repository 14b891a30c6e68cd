"""The names to offer for a card that the camera is not sure of."""

import string
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from itertools import count

from engine.names import MAX_TEXT, is_one_line, sameness, tidy
from vision.card_looks import Look

NEAR = 0.8


def name_from(title: str | None) -> str | None:
    name = tidy(title or "")[: MAX_TEXT - 3].strip()
    return (string.capwords(name) if name.isupper() else name) if is_one_line(name) else None


def nearest(title: str | None, known: Sequence[str]) -> str | None:
    """A known name that the title is, but for a misread letter or two. Another number makes another name."""
    wanted = sameness(title or "")
    digits = list(filter(str.isdigit, wanted))
    alike = {sameness(name): name for name in known if list(filter(str.isdigit, name)) == digits}
    return next((alike[name] for name in get_close_matches(wanted, alike, 1, NEAR)), None)


def unused(name: str, known: Sequence[str]) -> str:
    taken = set(map(sameness, known))
    numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(one for one in numbered if sameness(one) not in taken)


def names_to_offer(
    look: Look | None,
    stored: Look | None,
    guesses: Sequence[str],
    known: Sequence[str],
    with_looks: Collection[str],
    untitled: str = "",
) -> list[str]:
    """The likeliest first. `stored` is the look of the first of `guesses`."""
    title = name_from(look.title if look else None)
    near, fresh = nearest(title, known), unused(title, known) if title else untitled
    likely: list[str | None]
    if title and near and near in with_looks and near not in guesses and sameness(near) != sameness(title):
        # It would have been known by its look.
        likely = [fresh, near, *guesses]
    elif reads_otherwise(look, stored):
        likely = [None if near in guesses[:1] else near, fresh, *guesses]
    else:
        likely = [*guesses, near, fresh]
    return list(dict.fromkeys(filter(None, likely)))


def reads_otherwise(look: Look | None, stored: Look | None) -> bool:
    """Whether the title or a number says that this is not the stored card."""
    if look is None or stored is None:
        return False
    if look.title and stored.title and not nearest(look.title, [stored.title]):
        return True
    return any(
        abs(one.x - other.x) < 0.03 and abs(one.y - other.y) < 0.02 and one.value != other.value
        for one in look.numerals or ()
        for other in stored.numerals or ()
    )
