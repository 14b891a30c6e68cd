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
    throw: str = ""
    """What throwing now would roll, as "Throw d20"."""
    stakes: str = ""
    """That roll's target and odds."""

    def on_throw(self, columns: int) -> str:
        whole = f"{self.throw} {self.stakes}".strip()
        return whole if len(whole) <= columns else whole.partition(" ")[2]

    def notes(self, columns: int) -> list[str]:
        """The rows under the list."""
        if not self.throw:
            return [] if self.hint is None else [self.hint]
        both = f"{self.hint or ''}  {self.on_throw(columns)}".strip()
        return [both] if len(both) <= columns or not self.hint else [self.hint, self.on_throw(columns)]


@dataclass(frozen=True)
class BigScreen:
    """One thing to read at arm's length: a target, a score, a number being set."""

    title: str
    big: str
    aside: str = ""
    text: str = ""
    footer: str = ""
    working: str = ""
    """How `big` comes about. Unlike `text`, it gives way to an outcome."""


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


@dataclass(frozen=True)
class TableScreen:
    """A name and some short figures to a row."""

    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class OutcomeScreen:
    """What came of the last move, above what a press or a throw will do next."""

    told: tuple[VerdictScreen, ...]
    then: ListScreen | BigScreen


Screen = ListScreen | BigScreen | VerdictScreen | PictureScreen | TableScreen | OutcomeScreen
