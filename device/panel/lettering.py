"""The OLED's fonts. The small one has Latin, Greek and Cyrillic letters, and the big ones Latin-1."""

import gzip
import io
import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageFont

PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "’": "'", "→": "->", "≤": "<=", "≥": ">="})
FOLDER = Path(__file__).with_name("fonts")
NO_SUCH_LETTER = "\uf8f0"


@dataclass(frozen=True)
class Font:
    file: str
    width: int
    height: int

    def fits(self, text: str, room: int = 128) -> bool:
        has_its_letters = self is SMALL or all(letter <= "\xff" for letter in legible(text))
        return has_its_letters and len(text) * self.width <= room


SMALL = Font("fixed-6x10.pcf.gz", 6, 10)
MEDIUM = Font("spleen-8x16.pil", 8, 16)
LARGE = Font("spleen-12x24.pil", 12, 24)
HUGE = Font("spleen-16x32.pil", 16, 32)


@cache
def loaded(font: Font) -> ImageFont.ImageFont | ImageFont.FreeTypeFont:
    if font is not SMALL:
        return ImageFont.load(str(FOLDER / font.file))
    unpacked = io.BytesIO(gzip.decompress((FOLDER / font.file).read_bytes()))
    return ImageFont.truetype(unpacked, font.height, layout_engine=ImageFont.Layout.BASIC)


def legible(text: str, font: Font = SMALL) -> str:
    """The text in letters that the font has."""
    if text.isascii():
        return text
    # A joined emoji is one sign, however many it is made of.
    plain = re.sub("\u200d.", "", unicodedata.normalize("NFKC", text.translate(PLAIN_SIGNS)))
    shown = "".join(map(_nearest, plain))
    return shown if font is SMALL else shown.encode("latin-1", "replace").decode("latin-1")


@lru_cache(maxsize=2048)
def _nearest(letter: str) -> str:
    """A letter that the font lacks sheds its accents one by one, as Vietnamese ones must."""
    if unicodedata.category(letter) in ("Mn", "Cf", "Sk") and letter > "\xff":
        return ""
    parts = unicodedata.normalize("NFD", letter)
    simpler = (unicodedata.normalize("NFC", parts[:end]) for end in range(len(parts), 0, -1))
    return next((one for one in simpler if one <= "\xff" or _picture(one) != _picture(NO_SUCH_LETTER)), "?")


def _picture(letter: str) -> bytes:
    return bytes(loaded(SMALL).getmask(letter, "1"))
