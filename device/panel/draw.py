"""Screens to pixels. Text that does not fit turns its pages with `beat`, so none is ever cut off."""

import textwrap
from collections.abc import Iterable, Sequence
from math import ceil

from PIL import Image, ImageDraw

from device.panel.lettering import HUGE, LARGE, MEDIUM, SMALL, Font, legible, loaded
from device.panel.screens import BigScreen, ListScreen, PictureScreen, Screen, VerdictScreen

WIDTH, HEIGHT = 128, 64
BODY_TOP = 13
BODY_ROWS = 5
COLUMNS = WIDTH // SMALL.width


def _wrapped(texts: Iterable[str], columns: int = COLUMNS) -> list[str]:
    return [
        line for text in texts for part in text.splitlines() for line in textwrap.wrap(legible(part), columns)
    ]


class _Canvas:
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

    def paged(self, x: int, y: int, lines: Sequence[str], rows: int, ink: int = 1) -> None:
        pages = max(1, ceil(len(lines) / rows))
        self.pages = max(self.pages, pages)
        page = self._beat % pages
        for row, line in enumerate(lines[page * rows : (page + 1) * rows]):
            self.write(x, y + row * SMALL.height, line, ink=ink)
        if page < pages - 1:
            bottom = min(y + rows * SMALL.height, HEIGHT) - 1
            self.pen.point([(WIDTH - 1 - gap, bottom) for gap in (3, 5, 7)], fill=ink)

    def title(self, text: str, alert: bool) -> None:
        self.paged(0, 0, _wrapped([text], COLUMNS - alert), 1)
        self.pen.line((0, 11, WIDTH, 11), fill=1)
        if alert:
            self.pen.rectangle((WIDTH - 7, 0, WIDTH, 9), fill=1)
            self.write(WIDTH - 6, 0, "!", ink=0)


def _list(canvas: _Canvas, screen: ListScreen) -> None:
    text = _wrapped([screen.text])
    rows = BODY_ROWS - (screen.hint is not None)
    text_rows = min(len(text), rows - min(len(screen.items), 2))
    if text_rows:
        canvas.paged(0, BODY_TOP, text, text_rows)
    shown = min(rows - text_rows, len(screen.items))
    first = min(max(screen.selected - (shown - 1) // 2, 0), len(screen.items) - shown)
    top = BODY_TOP + text_rows * SMALL.height + bool(text_rows)
    scrolls = shown < len(screen.items)
    columns = COLUMNS - scrolls
    for row, label in enumerate(screen.items[first : first + shown]):
        y = top + row * SMALL.height
        if first + row == screen.selected:
            canvas.pen.rectangle((0, y, WIDTH - 1 - 4 * scrolls, y + SMALL.height - 1), fill=1)
            canvas.paged(1, y, _wrapped([label], columns), 1, ink=0)
        else:
            canvas.write(1, y, label if len(label) <= columns else label[: columns - 2] + "..")
    if scrolls:
        track = shown * SMALL.height
        thumb = max(4, track * shown // len(screen.items))
        y = top + (track - thumb) * screen.selected // (len(screen.items) - 1)
        canvas.pen.rectangle((WIDTH - 2, y, WIDTH - 1, y + thumb - 1), fill=1)
    if screen.hint:
        canvas.pen.point([(x, HEIGHT - SMALL.height) for x in range(0, WIDTH, 3)], fill=1)
        canvas.paged(0, HEIGHT - SMALL.height + 1, _wrapped([screen.hint]), 1)


def _big(canvas: _Canvas, screen: BigScreen) -> None:
    text = _wrapped([screen.text])
    rows = 3 - bool(screen.footer)
    band = 22 if len(text) >= rows else 30
    room = WIDTH - (len(screen.aside) + 1) * MEDIUM.width * bool(screen.aside)
    fonts = (HUGE, LARGE, MEDIUM) if band == 30 else (LARGE, MEDIUM)
    font = next((font for font in fonts if font.fits(screen.big, room)), SMALL)
    y = BODY_TOP + (band - font.height) // 2 - (font is not SMALL)
    if font is SMALL:
        canvas.paged(0, BODY_TOP, _wrapped([screen.big], room // SMALL.width), 2)
    elif screen.aside:
        canvas.write(0, y, screen.big, font)
    else:
        canvas.centred(y, screen.big, font)
    canvas.write(WIDTH - len(screen.aside) * MEDIUM.width, BODY_TOP + (band - 16) // 2, screen.aside, MEDIUM)
    canvas.paged(0, BODY_TOP + band - 1, text, rows - (band == 30))
    if screen.footer:
        canvas.pen.rectangle((0, HEIGHT - SMALL.height, WIDTH, HEIGHT), fill=1)
        canvas.paged(1, HEIGHT - SMALL.height, _wrapped([screen.footer]), 1, ink=0)


def _verdict(canvas: _Canvas, screen: VerdictScreen) -> None:
    if not screen.roll and not screen.verdict:
        _message(canvas, screen.lines)
        return
    lines = _wrapped(screen.lines)
    if screen.roll and screen.verdict:
        _roll_beside_verdict(canvas, screen.roll, screen.verdict)
    else:
        big = screen.roll or screen.verdict
        font = next((font for font in (HUGE, LARGE, MEDIUM) if font.fits(big)), None)
        if font:
            canvas.centred((32 - font.height) // 2, big, font)
        else:
            canvas.paged(0, 0, _wrapped([big]), 3)
    canvas.pen.line((0, 32, WIDTH, 32), fill=1)
    canvas.paged(0, 34, lines, 3)


def _roll_beside_verdict(canvas: _Canvas, roll: str, verdict: str) -> None:
    for roll_font, verdict_font in ((HUGE, HUGE), (HUGE, LARGE), (HUGE, MEDIUM), (LARGE, MEDIUM)):
        if verdict_font.fits(verdict, WIDTH - len(roll) * roll_font.width - 8):
            canvas.write(0, (32 - roll_font.height) // 2, roll, roll_font)
            x = WIDTH - len(verdict) * verdict_font.width
            canvas.write(x, (32 - verdict_font.height) // 2, verdict, verdict_font)
            return
    for y, text in ((0, roll), (16, verdict)):
        if MEDIUM.fits(text):
            canvas.centred(y, text, MEDIUM)
        else:
            canvas.paged(0, y + 3, _wrapped([text]), 1)


def _message(canvas: _Canvas, texts: Sequence[str]) -> None:
    lines = _wrapped(texts, WIDTH // MEDIUM.width)
    whole_words = all(MEDIUM.fits(word) for text in texts for word in text.split())
    if len(lines) <= HEIGHT // MEDIUM.height and whole_words:
        for row, line in enumerate(lines):
            canvas.centred((HEIGHT - len(lines) * MEDIUM.height) // 2 + row * MEDIUM.height, line, MEDIUM)
    else:
        canvas.paged(0, 2, _wrapped(texts), 6)


def _drawn(screen: Screen, beat: int, alert: bool) -> _Canvas:
    canvas = _Canvas(beat)
    match screen:
        case ListScreen():
            canvas.title(screen.title, alert)
            _list(canvas, screen)
        case BigScreen():
            canvas.title(screen.title, alert)
            _big(canvas, screen)
        case VerdictScreen():
            _verdict(canvas, screen)
        case PictureScreen():
            canvas.image.paste(screen.picture, (0, (HEIGHT - screen.picture.height) // 2))
            left = screen.picture.width + 3
            canvas.paged(left, 2, _wrapped([screen.text], (WIDTH - left) // SMALL.width), 6)
    return canvas


def draw(screen: Screen, beat: int = 0, *, alert: bool = False) -> Image.Image:
    """`alert` marks the title while a part has a fault."""
    return _drawn(screen, beat, alert).image


def page_count(screen: Screen) -> int:
    return _drawn(screen, 0, False).pages
