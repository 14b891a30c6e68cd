"""An outcome and the next prompt on one screen.

The prompt always keeps its title, its text and what ok or a throw will do. The roomiest layout in which
everything fits is taken, and only where none fits do the texts turn pages.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from math import ceil

from device.panel.canvas import COLUMNS, HEIGHT, WIDTH, Canvas, abbreviated, first_row, shortened, wrapped
from device.panel.lettering import MEDIUM, SMALL
from device.panel.screens import BigScreen, ListScreen, OutcomeScreen, VerdictScreen

ROWS = 7
"""Only with the rows a pixel closer than usual."""
LARGE_ROWS = 2
FEWEST_COLUMNS_BESIDE = 8


@dataclass(frozen=True)
class Above:
    lines: list[str]
    large: str = ""
    """Stands at the left of the first two rows, which leave room for it."""


@dataclass(frozen=True)
class Below:
    title: str
    text: list[str]
    action: str
    """What ok does, or what to throw."""
    stakes: str = ""
    extras: tuple[str, ...] = ()
    """Shown under the action, where there is room."""
    scrolls: bool = False

    @property
    def fixed_rows(self) -> int:
        return 1 + bool(self.title) + bool(self.stakes)


def _head(told: VerdictScreen) -> str:
    # "2 1 1 DAMAGE" would not say where the dice end.
    colon = ":" if told.roll and told.verdict[:1].isdigit() else ""
    return f"{told.roll}{colon} {told.verdict}".strip()


def _paragraphs(told: VerdictScreen, *, headed: bool = True) -> list[str]:
    first, *rest = told.lines or [""]
    head = _head(told) if headed else ""
    return [line for line in (f"{head}: {first}" if head and first else head or first, *rest) if line]


def _beside(large: str, paragraphs: list[str]) -> Above:
    indent = ceil((len(large) * MEDIUM.width + 3) / SMALL.width)
    room, lines, rest = COLUMNS - indent, list[str](), list(paragraphs)
    while len(lines) < LARGE_ROWS:
        line = ""
        if rest and room >= FEWEST_COLUMNS_BESIDE:
            line, more = first_row(rest.pop(0), room)
            rest[:0] = [more] if more else []
        lines.append(" " * indent + line)
    return Above(lines + wrapped(rest), large)


def _ways_to_tell(told: tuple[VerdictScreen, ...]) -> Iterator[Above]:
    judged = [one for one in told if _head(one)]
    if len(judged) == 1:
        told = (*judged, *(one for one in told if not _head(one)))
        if MEDIUM.fits(_head(judged[0])):
            yield _beside(_head(judged[0]), [line for one in told for line in _paragraphs(one, headed=False)])
    paragraphs = [line for one in told for line in _paragraphs(one)]
    yield Above(wrapped(paragraphs))
    yield Above(wrapped([". ".join(line.removesuffix(".") for line in paragraphs)]))


def _of_a_list(then: ListScreen) -> Below:
    hint = [then.hint] if then.hint and len(then.hint) <= COLUMNS else []
    # Under the working there is no title, and the hint says what lies above the cursor.
    text, hint = (wrapped([then.text]), hint) if then.title else (wrapped([then.hint or ""]), [])
    extras = (*hint, *then.items[then.selected + 1 :])
    return Below(
        then.title, text, then.items[then.selected], then.on_throw(COLUMNS), extras, len(then.items) > 1
    )


def _ways_to_ask(then: ListScreen | BigScreen) -> Iterator[Below]:
    if isinstance(then, ListScreen):
        # A target speaks for itself. Without one, it takes the verb to say that a throw is wanted.
        below, brief = _of_a_list(then), then.stakes if re.search(r"\d", then.stakes) else then.throw
    elif then.footer:
        brief = then.aside if then.footer.endswith(then.big) else f"{then.big} {then.aside}".strip()
        below = Below(then.title, wrapped([then.text]), then.footer, brief, tuple(wrapped([then.working])))
    else:
        below, brief = Below(then.title, wrapped([then.text]), then.big.center(COLUMNS - 1), scrolls=True), ""
    yield below
    if not brief:
        return
    if joined := _side_by_side(below.action, brief, COLUMNS - below.scrolls):
        yield replace(below, action=joined, stakes="")
    elif joined := _side_by_side(below.title, brief, COLUMNS):
        yield replace(below, title=joined, stakes="")


def _side_by_side(left: str, right: str, columns: int) -> str | None:
    return left + right.rjust(columns - len(left)) if len(left) + len(right) < columns else None


def _laid_out(screen: OutcomeScreen) -> tuple[Above, int, Below, int]:
    """Each part, and the rows that its text gets."""

    def needed(layout: tuple[Above, Below]) -> int:
        return len(layout[0].lines) + layout[1].fixed_rows + len(layout[1].text)

    layouts = list(product(_ways_to_tell(screen.told), _ways_to_ask(screen.then)))
    above, below = next((one for one in layouts if needed(one) <= ROWS), None) or min(
        (one for one in layouts if not one[0].large), key=needed
    )
    free = ROWS - below.fixed_rows
    told_rows = max(1, min(len(above.lines), max(ceil(free / 2), free - len(below.text))))
    return above, told_rows, below, min(len(below.text), free - told_rows)


def text_pages(screen: OutcomeScreen) -> tuple[int, int]:
    """Those of the outcome, and those of the prompt's text."""
    above, told_rows, below, text_rows = _laid_out(screen)
    return ceil(len(above.lines) / told_rows), ceil(len(below.text) / max(1, text_rows))


def draw_outcome(canvas: Canvas, screen: OutcomeScreen, alert: bool) -> None:
    above, told_rows, below, text_rows = _laid_out(screen)
    rows = told_rows + below.fixed_rows + text_rows
    extras = below.extras[: max(0, ROWS - 1 - rows)]
    pitch = SMALL.height - (rows == ROWS)
    canvas.write(0, 0, above.large, MEDIUM)
    canvas.paged(0, -1, above.lines, told_rows, pitch=pitch)
    top = HEIGHT - 1 - (below.fixed_rows + text_rows + len(extras)) * pitch
    canvas.dotted(top - 1)
    _draw_below(canvas, replace(below, extras=extras), top, text_rows, pitch)
    if alert:
        canvas.alert(0)


def _draw_below(canvas: Canvas, below: Below, y: int, text_rows: int, pitch: int) -> None:
    for lines, rows in ((wrapped([abbreviated(below.title)]), bool(below.title)), (below.text, text_rows)):
        if rows:
            canvas.paged(0, y, lines, rows, pitch=pitch)
            y += rows * pitch
    lit = [below.action, below.stakes] if below.stakes else [below.action]
    canvas.pen.rectangle((0, y, WIDTH, y + len(lit) * pitch), fill=1)
    if below.scrolls and len(below.action) < COLUMNS:
        _arrows(canvas, y)
    for line in lit:
        canvas.paged(1, y, wrapped([abbreviated(line)]), 1, ink=0)
        y += pitch
    for row, line in enumerate(below.extras):
        canvas.write(1, y + 1 + row * pitch, shortened(line))


def _arrows(canvas: Canvas, y: int) -> None:
    """Up and down lead to more."""
    x = WIDTH - 4
    canvas.pen.polygon([(x, y + 1), (x - 2, y + 3), (x + 2, y + 3)], fill=0)
    canvas.pen.polygon([(x, y + 8), (x - 2, y + 6), (x + 2, y + 6)], fill=0)
