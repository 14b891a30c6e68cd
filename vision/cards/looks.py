"""Makes a card's look from a picture, and a picture from its look."""

import io
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image

from vision.card_looks import Look, Numeral
from vision.cards.printing import read_print
from vision.cards.quads import Quad, cut_out
from vision.cards.thumbnails import thumbnail_of
from vision.readings import Picture

LONG_SIDE_PX = 504


def look_of(picture: Picture, outline: Quad) -> Look:
    card, packed = cut_out(picture, outline, LONG_SIDE_PX), io.BytesIO()
    Image.fromarray(card[..., ::-1]).save(packed, "JPEG", quality=85)
    return Look(packed.getvalue(), thumbnail_of(card).tobytes())


def read_look(picture: Picture, outline: Quad, expected: Sequence[Numeral] = ()) -> Look:
    """With its title and numbers, and turned upright by them. This takes five times as long as finding it."""
    printed = read_print(picture, outline, expected)
    return replace(look_of(picture, printed.outline), title=printed.title, numerals=printed.numerals)


def unpacked(jpeg: bytes) -> Picture | None:
    """None if it is damaged."""
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
            if max(image.size) > LONG_SIDE_PX:
                return None
            return np.asarray(cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR), np.uint8)
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
