"""Spelling by thirds: up, ok and down each take a third of the letters left, so most take three presses."""

from dataclasses import dataclass, field
from typing import TypeAlias

from device.panel.screens import ListScreen
from device.panel.widgets import Done, Flow, Widget

Letters: TypeAlias = "str | tuple[Letters, Letters, Letters]"
"""Up to three characters, or three thirds."""

BUTTONS = ("up", "ok", "down")
END = "\n"
ALPHABET: Letters = (
    ("ABC", "DEF", "GHI"),
    ("JKL", "MNO", "PQR"),
    ("STU", ("V", "W", "XYZ"), (" ", END, (("0", "1", "234"), "567", "89"))),
)


def _held_by(letters: Letters) -> str:
    return letters if isinstance(letters, str) else "".join(map(_held_by, letters))


def _label(letters: Letters) -> str:
    held = _held_by(letters)
    if END in held and len(held) > 1:
        return "S-Z, space/end" if "Z" in held else "space/end/0-9"
    return {" ": "a space", END: "end the name"}.get(held, " ".join(held) if len(held) <= 5 else held)


@dataclass
class Speller(Widget):
    """Back goes out to the larger third, and from there rubs a letter out."""

    title: str
    most: int
    typed: str = ""
    _inside: list[Letters] = field(default_factory=list)

    @property
    def thirds(self) -> dict[str, Letters]:
        """What each button takes."""
        return dict(zip(BUTTONS, self._inside[-1] if self._inside else ALPHABET, strict=False))

    def button_towards(self, character: str) -> str:
        return next(button for button, third in self.thirds.items() if character.upper() in _held_by(third))

    def screen(self) -> ListScreen:
        rows = tuple(f"{button}: {_label(third)}" for button, third in self.thirds.items())
        return ListScreen(self.title, rows, BUTTONS.index("ok"), self.typed.title() + "_")

    def press(self, button: str) -> Done | None:
        if button == "back":
            return self._go_back()
        third = self.thirds.get(button, "")
        if third == END:
            return Done(self.typed)
        if isinstance(third, tuple) or len(third) > 1:
            self._inside.append(third)
        elif third:
            self.typed += third
            self._inside.clear()
        return Done(self.typed) if len(self.typed) == self.most else None

    def _go_back(self) -> Done | None:
        if self._inside:
            self._inside.pop()
        elif self.typed:
            self.typed = self.typed[:-1]
        else:
            return Done("")
        return None


def spell(title: str, most: int = 20) -> Flow[str | None]:
    typed: str = yield Speller(title, most)
    return typed.strip().title() or None
