"""What the OLED can show, as plain data."""

from dataclasses import dataclass

from PIL import Image


@dataclass(frozen=True)
class ListScreen:
    title: str
    items: tuple[str, ...]
    selected: int
    text: str = ""
    hint: str | None = None
    """About the selected item. None gives its row to the list."""


@dataclass(frozen=True)
class BigScreen:
    """One thing to read at arm's length: a target, a score, a number being set."""

    title: str
    big: str
    aside: str = ""
    text: str = ""
    footer: str = ""


@dataclass(frozen=True)
class VerdictScreen:
    roll: str
    verdict: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class PictureScreen:
    picture: Image.Image
    """Mode "1", 64 high at most. The text takes the width that is left."""
    text: str


Screen = ListScreen | BigScreen | VerdictScreen | PictureScreen
