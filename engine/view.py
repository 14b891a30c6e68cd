"""A game's state as plain data to display, so that no screen knows a game."""

from typing import Literal

from pydantic import Field

from engine.data import Fact
from engine.prompts import Cell


class Stat(Fact):
    label: str
    value: int | str
    most: int | None = None
    """With it, the stat is drawn as a bar."""
    dial: str | None = None
    """The dial that a tap adjusts."""
    assumed: bool = False


class Piece(Fact):
    """A hero, an enemy, a card or a marker."""

    name: str
    note: str = ""
    stats: tuple[Stat, ...] = ()
    tags: tuple[str, ...] = ()
    colour: str | None = None
    active: bool = False
    out: bool = False


class Panel(Fact):
    title: str
    rows: tuple[tuple[Piece | None, ...], ...]
    """As they lie on the table; None is a gap."""
    grid: bool = False
    """The columns line up, as in a formation. Otherwise pieces flow to fit the screen."""


Side = Literal["open", "wall", "door", "closed", "secret"]


class Token(Fact):
    label: str
    """One to three characters."""
    name: str
    hostile: bool = False
    colour: str | None = None


class MapCell(Fact):
    cell: Cell
    sides: tuple[Side, ...]
    """In the order of the grid's directions."""
    label: str = ""
    colour: str | None = None
    note: str = ""
    tokens: tuple[Token, ...] = ()


class MapView(Fact):
    grid: Literal["square", "hex"]
    cells: tuple[MapCell, ...]
    path: tuple[Cell, ...] = ()
    """The latest move that the engine worked out."""
    reason: str = ""
    key: dict[str, str] = Field(default_factory=dict)
    """What the cells' colours stand for, where that is more than their own names."""


class View(Fact):
    headline: str
    """Where the game stands, in at most 21 characters: "Round 3, Threat 8"."""
    stats: tuple[Stat, ...] = ()
    panels: tuple[Panel, ...] = ()
    map: MapView | None = None
