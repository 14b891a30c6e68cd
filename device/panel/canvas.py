"""The OLED's pixels. Text that does not fit turns its pages with `beat`, so none is ever cut off."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from math import ceil

from PIL import Image, ImageDraw

from device.panel.lettering import HUGE, LARGE, SMALL, Font, legible, loaded

WIDTH, HEIGHT = 128, 64
COLUMNS = WIDTH // SMALL.width
BELONG_TOGETHER = re.compile(r"\d+ [A-Z]{2}\b|\d+ -> \d+")
LONG_WORD = re.compile(r"[^\W\d]{4,}\.|[^\W\d]{5,}")
TIE = "\N{NO-BREAK SPACE}"


def wrapped(texts: Iterable[str], columns: int = COLUMNS) -> list[str]:
    return [line for text in texts for part in text.splitlines() for line in _wrap(part, columns)]


def first_row(text: str, columns: int) -> tuple[str, str]:
    """The whole words that fit, which may be none, and the rest."""
    row, *rest = _wrap(text, columns, break_long_words=False) or [""]
    return (row, " ".join(rest)) if len(row) <= columns else ("", text)


def _wrap(text: str, columns: int, *, break_long_words: bool = True) -> list[str]:
    tied = BELONG_TOGETHER.sub(lambda found: found[0].replace(" ", TIE), legible(text))
    rows = textwrap.wrap(tied, columns, break_long_words=break_long_words, break_on_hyphens=break_long_words)
    return [row.replace(TIE, " ") for row in rows]


class Canvas:
    def __init__(self, beat: int) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.pen = ImageDraw.Draw(self.image)
        self.pages = 1
        self._beat = beat

    def write(self, x: int, y: int, text: str, font: Font = SMALL, ink: int = 1) -> None:
        # The big fonts' strokes are thin for their height, so they are struck twice.
        for shift in range(1 + (font in (LARGE, HUGE))):
            self.pen.text((x - shift, y), legible(text, font), font=loaded(font), fill=ink)

    def centred(self, y: int, text: str, font: Font) -> None:
        self.write((WIDTH - len(text) * font.width) // 2, y, text, font)

    def paged(
        self, x: int, y: int, lines: Sequence[str], rows: int, ink: int = 1, pitch: int = SMALL.height
    ) -> None:
        pages = max(1, ceil(len(lines) / rows))
        self.pages = max(self.pages, pages)
        page = self._beat % pages
        for row, line in enumerate(lines[page * rows : (page + 1) * rows]):
            self.write(x, y + row * pitch, line, ink=ink)
        if page < pages - 1:
            bottom = min(y + (rows - 1) * pitch + SMALL.height, HEIGHT) - 1
            self.pen.point([(WIDTH - 1 - gap, bottom) for gap in (3, 5, 7)], fill=ink)

    def title(self, text: str, alert: bool) -> None:
        self.paged(0, 0, wrapped([abbreviated(text, COLUMNS - alert)], COLUMNS - alert), 1)
        self.pen.line((0, 11, WIDTH, 11), fill=1)
        if alert:
            self.alert(0)

    def alert(self, y: int) -> None:
        self.pen.rectangle((WIDTH - 7, y, WIDTH, y + 9), fill=1)
        self.write(WIDTH - 6, y, "!", ink=0)

    def dotted(self, y: int) -> None:
        self.pen.point([(x, y) for x in range(0, WIDTH, 3)], fill=1)


def abbreviated(text: str, columns: int = COLUMNS) -> str:
    """The longest words give way, so "Skeleton 2 v Barbarian" keeps its number. Whole, if that fails."""
    if len(text) > 2 * columns:
        return text
    short = text
    while len(short) > columns:
        if not (words := list(LONG_WORD.finditer(short))):
            return text
        word = max(words, key=lambda found: len(found[0]))
        short = f"{short[: word.start()]}{word[0][:-2]}.{short[word.end() :]}"
    return short


def shortened(text: str, columns: int = COLUMNS) -> str:
    """A number at the end is kept, since it tells one figure from its twin."""
    if len(short := abbreviated(text, columns)) <= columns:
        return short
    number = found[0] if (found := re.search(r" \d\d?$", text)) else ""
    cut = "." if columns < 10 else ".."
    return text[: columns - len(number + cut)].rstrip() + cut + number
