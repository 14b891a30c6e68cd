"""Screens to pixels."""

from collections.abc import Sequence

from PIL import Image

from device.panel.canvas import COLUMNS, HEIGHT, WIDTH, Canvas, abbreviated, shortened, wrapped
from device.panel.draw_outcome import draw_outcome
from device.panel.lettering import HUGE, LARGE, MEDIUM, SMALL
from device.panel.screens import (
    BigScreen,
    ListScreen,
    OutcomeScreen,
    PictureScreen,
    Screen,
    TableScreen,
    VerdictScreen,
)

BODY_TOP = 13
BODY_ROWS = 5


def _list(canvas: Canvas, screen: ListScreen) -> None:
    text = wrapped([screen.text])
    notes = screen.notes(COLUMNS)
    rows = BODY_ROWS - len(notes)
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
            short = abbreviated(label, columns)
            canvas.paged(1, y, wrapped(dict.fromkeys([short, label]), columns), 1, ink=0)
        else:
            canvas.write(1, y, shortened(label, columns))
    if scrolls:
        track = shown * SMALL.height
        thumb = max(4, track * shown // len(screen.items))
        y = top + (track - thumb) * screen.selected // (len(screen.items) - 1)
        canvas.pen.rectangle((WIDTH - 2, y, WIDTH - 1, y + thumb - 1), fill=1)
    if any(notes):
        canvas.dotted(top := HEIGHT - len(notes) * SMALL.height)
        for row, note in enumerate(notes):
            canvas.paged(0, top + 1 + row * SMALL.height, wrapped([note]), 1)


def _big(canvas: Canvas, screen: BigScreen) -> None:
    text = wrapped([screen.working, screen.text])
    rows = 3 - bool(screen.footer)
    band = 22 if len(text) >= rows else 30
    room = WIDTH - (len(screen.aside) + 1) * MEDIUM.width * bool(screen.aside)
    fonts = (HUGE, LARGE, MEDIUM) if band == 30 else (LARGE, MEDIUM)
    font = next((font for font in fonts if font.fits(screen.big, room)), SMALL)
    y = BODY_TOP + (band - font.height) // 2 - (font is not SMALL)
    if font is SMALL:
        canvas.paged(0, BODY_TOP, wrapped([screen.big], room // SMALL.width), 2)
    elif screen.aside:
        canvas.write(0, y, screen.big, font)
    else:
        canvas.centred(y, screen.big, font)
    canvas.write(WIDTH - len(screen.aside) * MEDIUM.width, BODY_TOP + (band - 16) // 2, screen.aside, MEDIUM)
    canvas.paged(0, BODY_TOP + band - 1, text, rows - (band == 30))
    if screen.footer:
        canvas.pen.rectangle((0, HEIGHT - SMALL.height, WIDTH, HEIGHT), fill=1)
        canvas.paged(1, HEIGHT - SMALL.height, wrapped([screen.footer]), 1, ink=0)


def _verdict(canvas: Canvas, screen: VerdictScreen) -> None:
    if not screen.roll and not screen.verdict:
        _message(canvas, screen.lines)
        return
    lines = wrapped(screen.lines)
    if screen.roll and screen.verdict:
        _roll_beside_verdict(canvas, screen.roll, screen.verdict)
    else:
        big = screen.roll or screen.verdict
        font = next((font for font in (HUGE, LARGE, MEDIUM) if font.fits(big)), None)
        if font:
            canvas.centred((32 - font.height) // 2, big, font)
        else:
            canvas.paged(0, 0, wrapped([big]), 3)
    canvas.pen.line((0, 32, WIDTH, 32), fill=1)
    canvas.paged(0, 34, lines, 3)


def _roll_beside_verdict(canvas: Canvas, roll: str, verdict: str) -> None:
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
            canvas.paged(0, y + 3, wrapped([text]), 1)


def _message(canvas: Canvas, texts: Sequence[str]) -> None:
    lines = wrapped(texts, WIDTH // MEDIUM.width)
    whole_words = all(MEDIUM.fits(word) for text in texts for word in text.split())
    if len(lines) <= HEIGHT // MEDIUM.height and whole_words:
        for row, line in enumerate(lines):
            canvas.centred((HEIGHT - len(lines) * MEDIUM.height) // 2 + row * MEDIUM.height, line, MEDIUM)
    else:
        canvas.paged(0, 2, wrapped(texts), 6)


def _table(canvas: Canvas, screen: TableScreen) -> None:
    """The rows are a pixel closer than usual, and the headings half a letter apart."""
    pitch, right = SMALL.height - 1, WIDTH
    canvas.pen.rectangle((0, 0, WIDTH, pitch - 1), fill=1)
    canvas.write(1, -1, shortened(screen.title), ink=0)
    columns = [screen.headings, *(row[1:] for row in screen.rows)]
    for heading, *cells in reversed(list(zip(*columns, strict=True))):
        width, room = max(map(len, (heading, *cells))), right // SMALL.width
        left = right - width * SMALL.width
        canvas.write(left, pitch, heading.rjust(width))
        canvas.paged(left, 2 * pitch + 1, [cell.rjust(width) for cell in cells], BODY_ROWS, pitch=pitch)
        room, right = room - max(map(len, cells)), left - SMALL.width // 2
    names = [shortened(row[0], room) for row in screen.rows]
    canvas.paged(0, 2 * pitch + 1, names, BODY_ROWS, pitch=pitch)


def _drawn(screen: Screen, beat: int, alert: bool) -> Canvas:
    canvas = Canvas(beat)
    match screen:
        case ListScreen():
            canvas.title(screen.title, alert)
            _list(canvas, screen)
        case BigScreen():
            canvas.title(screen.title, alert)
            _big(canvas, screen)
        case VerdictScreen():
            _verdict(canvas, screen)
        case TableScreen():
            _table(canvas, screen)
        case OutcomeScreen():
            draw_outcome(canvas, screen, alert)
        case PictureScreen():
            canvas.image.paste(screen.picture, (0, (HEIGHT - screen.picture.height) // 2))
            left = screen.picture.width + 3
            canvas.paged(left, 2, wrapped([screen.text], (WIDTH - left) // SMALL.width), 6)
    return canvas


def draw(screen: Screen, beat: int = 0, *, alert: bool = False) -> Image.Image:
    """`alert` marks the title while a part has a fault."""
    return _drawn(screen, beat, alert).image


def page_count(screen: Screen) -> int:
    return _drawn(screen, 0, False).pages
