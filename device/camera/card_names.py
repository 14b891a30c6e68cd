"""The names to offer for a card that the camera is not sure of."""

import string
from collections.abc import Sequence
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
