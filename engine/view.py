"""A game's state as plain data to display, so that no screen knows a game."""

from string import ascii_lowercase
from typing import Literal

from pydantic import Field, field_validator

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
    player: str = ""
    """On a player's own hero: the name by which a phone picks it."""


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


def _told_apart(token: Token, taken: set[str]) -> str:
    """Its label with another letter from its name: "Gob" may become "Gol", and "G2" "Go2"."""
    label = token.label
    last = max((at for at, letter in enumerate(label) if letter.isalpha()), default=0)
    before, after = label[: last + (len(label) < 3)], label[last + 1 :]
    letters = filter(str.isalpha, token.name[len(before) :].lower() + ascii_lowercase)
    return next((one for letter in letters if (one := before + letter + after) not in taken), label)


class MapView(Fact):
    grid: Literal["square", "hex"]
    cells: tuple[MapCell, ...]
    path: tuple[Cell, ...] = ()
    """The latest move that the engine worked out."""
    reason: str = ""
    key: dict[str, str] = Field(default_factory=dict)
    """What the cells' colours stand for, where that is more than their own names."""

    @field_validator("cells")
    @classmethod
    def _no_label_twice(cls, cells: tuple[MapCell, ...]) -> tuple[MapCell, ...]:
        """By name, so that a label does not change as its figure moves. A bare number is a head count."""
        tokens = {(one.name, one.label): one for cell in cells for one in cell.tokens}
        taken, given, changed = {label for _, label in tokens}, set[str](), {}
        for key, token in sorted(tokens.items()):
            if token.label in given and not token.label.isdigit():
                changed[key] = {"label": _told_apart(token, taken)}
                taken.add(changed[key]["label"])
            given.add(token.label)

        def relabelled(cell: MapCell) -> MapCell:
            shown = (one.model_copy(update=changed.get((one.name, one.label))) for one in cell.tokens)
            return cell.model_copy(update={"tokens": tuple(shown)})

        return tuple(relabelled(cell) if cell.tokens else cell for cell in cells) if changed else cells


class View(Fact):
    headline: str
    """Where the game stands, in at most 21 characters: "Round 3, Threat 8"."""
    stats: tuple[Stat, ...] = ()
    panels: tuple[Panel, ...] = ()
    map: MapView | None = None
    turn: str = ""
    """The `Piece.player` whose turn it is, if that is known."""
