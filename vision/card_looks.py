"""What is stored of a card. Plain data, so that the store needs no OpenCV."""

from dataclasses import dataclass, field

FORMAT = 1


@dataclass(frozen=True)
class Numeral:
    value: int
    x: float
    y: float
    """Its middle, in shares of the upright card's width and height."""
    height: float


@dataclass(frozen=True)
class Look:
    jpeg: bytes = field(repr=False)
    """The card flattened, and nothing around it."""
    thumbnail: bytes = field(repr=False)
    title: str | None = None
    numerals: tuple[Numeral, ...] | None = None
    """None until the print has been read."""


@dataclass(frozen=True)
class Shown:
    """Names one stored look. A card may have several."""

    id: int
    deck: str
    name: str
