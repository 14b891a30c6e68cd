"""Made-up cards, for the simulated table and for tests. The artwork follows from the title."""

import textwrap
import zlib
from dataclasses import dataclass

import cv2
import numpy as np

from vision.readings import Picture

SIZE_MM = (63.0, 88.0)
MOST_NUMBERS = 8
_WIDTH, _HEIGHT = 504, 704
_INK, _PAPER = (28, 24, 24), (218, 232, 238)
_FONT = cv2.FONT_HERSHEY_DUPLEX
_PLACES = ("Ash", "Bog", "Cave", "Dusk", "Ember", "Frost", "Grave", "Iron", "Marsh", "Pit", "Rust", "Storm")
_BEINGS = ("Rat", "Imp", "Moth", "Hound", "Brute", "Troll", "Wisp", "Ogre", "Witch", "Wolf", "Drake")
_RANKS = ("Cub", "King", "Lord", "Scout", "Elder", "Guard", "Queen", "Thief")
_WORDS = "when the next hero enters this room each enemy may move or strike again until the round ends"


@dataclass(frozen=True)
class Card:
    title: str
    numbers: tuple[int | None, ...] = ()
    """Printed in badges along the foot, four to a row."""
    frame: tuple[int, int, int] = (60, 70, 150)
    """B, G, R."""
    illustrated: bool = True


def made_up_card(number: int) -> Card:
    """The titles of the first 1,056 all differ."""
    words = (part[number % len(part)] for part in (_PLACES, _BEINGS))
    rank = _RANKS[number // (len(_PLACES) * len(_BEINGS)) % len(_RANKS)]
    return Card(" ".join([*words, rank]), tuple(np.random.default_rng(number).integers(0, 10, 4).tolist()))


def draw_card(card: Card) -> Picture:
    rng = np.random.default_rng(zlib.crc32(card.title.encode()))
    picture = np.full((_HEIGHT, _WIDTH, 3), _INK, np.uint8)
    picture[18:-18, 18:-18] = card.frame
    picture[34:94, 34:-34] = _PAPER
    _write(picture, card.title, (_WIDTH // 2, 64), 1.15, 2, _WIDTH - 90)
    text_top = 396 if card.illustrated else 108
    if card.illustrated:
        picture[108:382, 34:-34] = _illustration(rng, (_WIDTH - 68, 274))
    picture[text_top:510, 34:-34] = _PAPER
    lines = textwrap.wrap(" ".join(rng.choice(_WORDS.split(), rng.integers(10, 17))).capitalize() + ".", 36)
    for row, line in enumerate(lines[:3]):
        _write(picture, line, (_WIDTH // 2, (text_top + 510) // 2 + 30 * (row - 1)), 0.62, 1, _WIDTH - 90)
    for index, number in enumerate(card.numbers[:MOST_NUMBERS]):
        x, y = 87 + 110 * (index % 4), 556 + 80 * (index // 4)
        picture[y - 32 : y + 32, x - 38 : x + 38] = _PAPER
        _write(picture, "" if number is None else str(number), (x, y), 1.3, 3, 66)
    return picture


def _write(picture: Picture, text: str, middle: tuple[int, int], size: float, weight: int, room: int) -> None:
    size *= min(1.0, room / max(1, cv2.getTextSize(text, _FONT, size, weight)[0][0]))
    (width, height), _ = cv2.getTextSize(text, _FONT, size, weight)
    start = (middle[0] - width // 2, middle[1] + height // 2)
    cv2.putText(picture, text, start, _FONT, size, _INK, weight, cv2.LINE_AA)


def _illustration(rng: np.random.Generator, size: tuple[int, int]) -> Picture:
    sky = cv2.resize(rng.integers(30, 230, (3, 4, 3), np.uint8), size, interpolation=cv2.INTER_CUBIC)
    for reach in np.linspace(120, 25, 16):
        corners = rng.uniform((0, 0), size) + rng.uniform(-reach, reach, (rng.integers(3, 6), 2))
        cv2.fillPoly(sky, [corners.astype(np.int32)], rng.integers(10, 245, 3).tolist(), cv2.LINE_AA)
    return np.asarray(sky, np.uint8)
