"""An evening's record as a breakdown, a transcript and contact sheets."""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw

from benchmarks.playtest.record import Record, Step

SCALE, COLUMNS, ROWS, GAP, CAPTION = 2, 5, 7, 8, 14


def breakdown(record: Record) -> Iterator[str]:
    kinds: dict[str, list[Step]] = {}
    for step in record.steps:
        kinds.setdefault(step.kind, []).append(step)
    yield "presses  times  question"
    for kind, steps in sorted(kinds.items(), key=lambda kind: -sum(step.presses for step in kind[1])):
        yield f"{sum(step.presses for step in steps):7}{len(steps):7}  {kind}"
    yield "presses  times  deed"
    for deed in sorted(set(record.deeds), key=lambda deed: (-sum(record.presses_for(deed)), deed)):
        presses = record.presses_for(deed)
        yield f"{sum(presses):7}{len(presses):7}  {deed}: {' '.join(map(str, presses))}"


def transcript(record: Record) -> Iterator[str]:
    for step in record.steps:
        if step.kind == "outcomes":
            yield f"{step.waiting_s:4.1f}s     = {step.what}"
        else:
            yield f"{step.presses:5} {step.what}"


def save_sheets(record: Record, stem: Path) -> None:
    """Each distinct screen in order, above what the player did there."""
    distinct: dict[bytes, tuple[Image.Image, str]] = {}
    for step in record.steps:
        if step.picture:
            caption = (
                f"read, {step.waiting_s:.1f} s" if step.kind == "outcomes" else f"{step.presses}: {step.what}"
            )
            distinct.setdefault(step.picture.tobytes(), (step.picture, caption))
    screens = list(distinct.values())
    width, height = (side * SCALE for side in screens[0][0].size)
    across, down = width + GAP, height + CAPTION + GAP
    stem.parent.mkdir(parents=True, exist_ok=True)
    for number, first in enumerate(range(0, len(screens), COLUMNS * ROWS), 1):
        sheet = Image.new("L", (COLUMNS * across, ROWS * down), 200)
        for at, (picture, caption) in enumerate(screens[first : first + COLUMNS * ROWS]):
            x, y = at % COLUMNS * across, at // COLUMNS * down
            sheet.paste(picture.resize((width, height)), (x, y))
            ImageDraw.Draw(sheet).text((x, y + height), caption[:50], fill=0)
        sheet.save(f"{stem}-{number}.png")
