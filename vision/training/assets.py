"""The typefaces, textures and objects that the renders draw on, all from Debian packages."""

import subprocess
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.errors import VisionError
from vision.readings import Picture
from vision.render.marks import Field, glyph, stroke_digits

FONT_PACKAGES = """
    fonts-adf-baskervald fonts-adf-gillius fonts-adf-universalis fonts-b612 fonts-beteckna fonts-cabin
    fonts-cantarell fonts-comfortaa fonts-comic-neue fonts-crosextra-caladea fonts-crosextra-carlito
    fonts-dejavu-core fonts-freefont-ttf fonts-jura fonts-karla fonts-lato fonts-league-spartan
    fonts-liberation fonts-linuxlibertine fonts-oldstandard fonts-open-sans fonts-oxygen fonts-play
    fonts-quicksand fonts-roboto-unhinted fonts-routed-gothic fonts-sil-andika fonts-texgyre fonts-urw-base35
"""
TEXTURE_PACKAGES = "colobot-common-textures mate-backgrounds neverball-data"
OBJECT_PACKAGES = "tuxpaint-stamps-default"
PACKAGES = " ".join(f"{FONT_PACKAGES} {TEXTURE_PACKAGES} {OBJECT_PACKAGES}".split())
_UNLIKE_DICE = (
    "thin",
    "hairline",
    "d050",
    "symbol",
    "keyboard",
    "math",
    "tamil",
    "_k",
    "_i.",
    "_dr",
    "z003",
    "chorus",
)
_SLANTED = ("ital", "obli", "_ri", "_rbi", "_rzi", "_ro", "_rbo")


def _files(packages: str, suffixes: tuple[str, ...]) -> list[Path]:
    listing = subprocess.run(["dpkg", "-L", *packages.split()], capture_output=True, text=True, check=False)
    if listing.returncode:
        raise VisionError(f"Training needs fonts and textures. Run: sudo apt-get install {PACKAGES}")
    return sorted({Path(line).resolve() for line in listing.stdout.splitlines() if line.endswith(suffixes)})


def _character(font: ImageFont.FreeTypeFont, character: str) -> Picture:
    image = Image.new("L", (260, 260))
    ImageDraw.Draw(image).text((50, 30), character, 255, font)
    return np.array(image)


@cache
def typefaces() -> list[tuple[Field, ...]]:
    """The digits 0 to 9 of each typeface."""
    found = [stroke_digits(font, width) for font in (0, 2, 3, 4) for width in (7, 11, 15)]
    for index, path in enumerate(_files(FONT_PACKAGES, (".ttf", ".otf"))):
        name = path.name.lower()
        if any(word in name for word in _UNLIKE_DICE) or (
            index % 8 and any(word in name for word in _SLANTED)
        ):
            continue
        font = ImageFont.truetype(str(path), 140)
        found.append(tuple(glyph(_character(font, digit)) for digit in "0123456789"))
    return found


@cache
def legends(sort: str) -> list[Picture]:
    """Short texts as printed on boards ("numbers") and keys ("letters")."""
    rng, found = np.random.default_rng(0), []
    for path in _files(FONT_PACKAGES, (".ttf", ".otf")):
        font = ImageFont.truetype(str(path), 44)
        for _ in range(3):
            letters = "".join(
                rng.choice(
                    list("ABCDEFGHJKLMNPQRSTUVWXYZaefgkmnrt#$%&*+<?@0123456789"), rng.choice([1, 1, 2, 3])
                )
            )
            mask = _character(
                font, str(rng.integers(rng.choice([10, 100, 100]))) if sort == "numbers" else letters
            )
            x, y, width, height = cv2.boundingRect(mask)
            if height > 15:
                found.append(mask[y - 1 : y + height + 1, x - 1 : x + width + 1].copy())
    return found


@cache
def symbols() -> list[Picture]:
    """Pictograms for the faces of symbol dice."""
    font = ImageFont.truetype(str(next(p for p in _files("fonts-dejavu-core", ("/DejaVuSans.ttf",)))), 140)
    found = []
    for code in (
        *range(0x2600, 0x2680),
        *range(0x2690, 0x269D),
        *range(0x2701, 0x2768),
        *map(ord, "+-?!AKMRWX"),
    ):
        mask = _character(font, chr(code))
        x, y, width, height = cv2.boundingRect(mask)
        if width > 40:
            side = max(width, height)
            rows, columns = (side - height) // 2, (side - width) // 2
            found.append(np.pad(mask[y : y + height, x : x + width], ((rows, rows), (columns, columns))))
    return found


@cache
def textures() -> list[Picture]:
    found = []
    for path in _files(TEXTURE_PACKAGES, (".jpg", ".png")):
        picture = cv2.imread(str(path)) if 12_000 < path.stat().st_size < 3_000_000 else None
        if picture is not None and min(picture.shape[:2]) >= 128 and picture.std() > 6:
            scale = min(1.0, 512 / min(picture.shape[:2]))
            found.append(
                np.asarray(
                    cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8
                )
            )
    return found


@cache
def objects() -> list[Picture]:
    """Cut-out pictures of everyday things, with an alpha channel."""
    found = []
    for path in _files(OBJECT_PACKAGES, (".png",)):
        with Image.open(path) as image:
            cutout = image.convert("RGBA")
        cutout.thumbnail((256, 256))
        if min(cutout.size) >= 40:
            found.append(np.asarray(cv2.cvtColor(np.array(cutout), cv2.COLOR_RGBA2BGRA), np.uint8))
    return found
