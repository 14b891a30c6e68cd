"""What the loop asks the camera to watch for, and what the camera tells it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from vision.card_looks import Look, Numeral, Shown
from vision.readings import DieReading, Picture

if TYPE_CHECKING:
    from vision.board import CubeReading, Initiative
    from vision.dice.mount import News

TOO_DARK = "Too dark to read"


@dataclass(frozen=True, eq=False)
class Watch:
    """Compared by identity, so that an observation reaches only the question that it was seen for."""

    mode: Literal["dice", "board", "initiative", "picture", "cards"]
    kind: str | None = None
    colours: tuple[str, ...] = ()
    cards: "CardsWanted | None" = None
    """In any mode, cards are then reported too."""


@dataclass(frozen=True)
class SeenDie:
    reading: DieReading
    picture: str
    """Names its picture, for as long as that is among the recent ones."""
    id: int
    """Stays the same while the die lies in the tray."""


@dataclass(frozen=True)
class Thrown:
    dice: tuple[SeenDie, ...]
    """The new ones only, left to right."""
    knocked: tuple[SeenDie, ...] = ()
    """Dice that lay there before, and now show another face."""
    mount_news: "News | None" = None


@dataclass(frozen=True)
class BoardSeen:
    cubes: tuple["CubeReading", ...]
    changed: bool
    """Something has moved since the watch began."""
    picture: str = ""


@dataclass(frozen=True)
class CubesScattered:
    initiative: "Initiative"
    changed: bool = True


@dataclass(frozen=True)
class CardsWanted:
    game: str
    deck: str | None
    """With None, only a known card that has just been laid is reported."""
    used: frozenset[int] = frozenset()
    doubted: frozenset[int] = frozenset()
    """Cards to be read afresh, however sure."""
    deal: int | None = None
    """The row of cards that is answering."""
    has_numbers: bool = False
    numerals: tuple[Numeral, ...] = ()
    """Where the deck's numbers stand."""


@dataclass(frozen=True)
class SeenCard:
    id: int
    """Stays the same while the card lies in the tray."""
    deal: int
    early: bool
    guesses: tuple[Shown, ...]
    sure: bool
    look: Look | None = None
    """As it lies, with its print read. A card that is sure seldom needs that."""
    stored: Look | None = None
    """The best guess's."""


@dataclass(frozen=True)
class CardsSeen:
    card: SeenCard | None
    """The next in turn, from the left."""
    of_another_deck: Shown | None = None


@dataclass(frozen=True)
class Unreadable:
    """What was last seen no longer holds. With no reason, the trouble is over."""

    why: str


@dataclass(frozen=True)
class Pictured:
    picture: Picture
    still: bool


Observation = Thrown | BoardSeen | CubesScattered | CardsSeen | Unreadable | Pictured
