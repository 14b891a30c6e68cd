"""Names as people type them."""

import re
import unicodedata
from collections.abc import Iterable

MAX_TEXT = 60
# Joiners and tags hold an emoji, or a Persian word, together.
_JOINING = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
# What a word processor or a web page leaves in copied text.
_STRAY = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_STYLING = re.compile("[\u200c\u200d\ufe0e\ufe0f]")
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u201b\u02bc\u2032\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _STRAY.sub("", text)).split())


def sameness(name: str) -> str:
    """Equal for two spellings of one name: capitals, spaces and the shape of quotes and dashes aside."""
    if name.isascii():
        return " ".join(name.replace("`", "'").split()).lower()
    return tidy(unicodedata.normalize("NFKC", _STYLING.sub("", name.translate(_PLAIN_MARKS)))).casefold()


def is_one_line(text: str) -> bool:
    """Of 1 to `MAX_TEXT` characters that show. An emoji that is newer than this Python counts as one."""
    seen = _JOINING.sub("", _STRAY.sub("", text))
    shows = all(one.isprintable() or unicodedata.category(one) in ("Zs", "Cn") for one in seen)
    return shows and bool(seen.strip()) and len(text) <= MAX_TEXT


def as_spelt_before(typed: str, known: Iterable[str]) -> str:
    name, names = tidy(typed), list(known)
    if name in names:
        return name
    wanted = sameness(name)
    return next((one for one in names if sameness(one) == wanted), name)
