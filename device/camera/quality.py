"""Scores for light and focus, which the OLED, the page and the doctor share."""

from dataclasses import dataclass

import numpy as np

from vision.readings import Picture

DARK, GLARING = 40, 225
LEAST_D20_PX = 80


@dataclass(frozen=True)
class Quality:
    light: int
    """0 to 100."""
    focus: int
    """0 to 100. It depends on what is in view, so only its rise and fall mean anything."""
    trouble: str | None


def judge(picture: Picture) -> Quality:
    brightness = picture[::8, ::8].max(axis=2)
    trouble = None
    if np.percentile(brightness, 99) < DARK:
        trouble = "The picture is dark. Add a lamp, and check for a cap or film on the lens."
    elif np.percentile(brightness, 25) > GLARING:
        trouble = "The picture is washed out. Move the lamp aside, or use a darker tray."
    # The sharpest edges' rise over two pixels, as a share of their rise over sixteen.
    rows = picture[::4, :, 1].astype(np.int16)
    near, far = (float(np.percentile(np.abs(rows[:, gap:] - rows[:, :-gap]), 99.95)) for gap in (2, 16))
    return Quality(
        round(float(np.percentile(brightness, 90)) / 2.55),
        min(100, round(100 * near / max(far, DARK))),
        trouble,
    )
