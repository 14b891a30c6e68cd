"""Finds the cards in a picture, and says which of them were shown before."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from vision.card_looks import Shown
from vision.cards import quads
from vision.cards.album import WORTH_ALIGNING, Album
from vision.cards.choosing import cards_among, is_scan, strangers_among
from vision.cards.outlines import Outlines, find_outlines
from vision.cards.quads import Quad
from vision.errors import VisionError
from vision.readings import Box, Picture

Sieve = Callable[[Outlines, list[Quad]], list[Quad]]
"""Keeps the shapes that could be cards, for a caller who knows the scene."""

_MOST_GLANCES = 16
_MOST_MISSES = 2


@dataclass(frozen=True, eq=False)
class FoundCard:
    outline: Quad = field(repr=False)
    """From the corner that is most nearly top left in the picture."""
    guesses: tuple[Shown, ...] = ()
    """The best first. There are none for a card that was never shown."""
    sure: bool = False


def find_cards(
    picture: Picture,
    album: Album,
    *,
    sift: Sieve | None = None,
    surely_one: bool = False,
    dice: Callable[[], Sequence[Box]] = tuple,
) -> list[FoundCard]:
    """From left to right. `dice` is asked where dice lie only if one may be covering part of a card."""
    dice = cache(dice)
    outlines = find_outlines(picture)
    if sift:
        outlines = replace(outlines, quads=sift(outlines, outlines.quads))
    scan = not sift and is_scan(picture, outlines, expected=surely_one)
    whole = quads.frame(*picture.shape[1::-1])
    known: list[FoundCard] = []

    def is_free(shape: Quad) -> bool:
        return not any(quads.overlap(shape, card.outline) > 0.6 for card in known)

    def recognise(shape: Quad) -> bool:
        seen = album.recognise(picture, shape, dice)
        if seen and is_free(seen.outline):
            known.append(FoundCard(quads.top_first(seen.outline), seen.guesses, seen.sure))
            return True
        return False

    plain = [whole] if scan else cards_among(outlines, outlines.quads)
    unknown = [shape for shape in plain if not recognise(shape)]
    broken = outlines.broken([card.outline for card in known]) if outlines.print_outside(plain) else []
    broken = sift(outlines, broken) if sift else broken
    # A card may still be known by its inner frame, or by the part of its outline that shows.
    further = [
        shape
        for shape in (*([] if sift else [whole]), *outlines.quads, *broken)
        if quads.slenderness(shape) < 1.7
        and is_free(shape)
        and quads.area(shape) > 0.4 * min((quads.area(card.outline) for card in known), default=0)
        and not any(shape is tried or _box_on(shape, tried) for tried in plain)
    ]
    glances = [
        (album.promise(picture, shape), shape) for shape in further[: _MOST_GLANCES + 4 * len(unknown)]
    ]
    misses = 0
    for promise, shape in sorted(glances, key=lambda glance: -glance[0]):
        if promise > WORTH_ALIGNING and misses < _MOST_MISSES and is_free(shape):
            misses += not recognise(shape)
    strangers = [
        FoundCard(shape) for shape in strangers_among(outlines, unknown, broken, [c.outline for c in known])
    ]
    return sorted(known + strangers, key=lambda card: float(card.outline[:, 0].mean()))


def _box_on(shape: Quad, card: Quad) -> bool:
    return quads.area(shape) < 0.4 * quads.area(card) and quads.share_inside(shape, card) > 0.6


def the_card_in(picture: Picture) -> Quad:
    """For a picture that is meant to show one card."""
    outlines = find_outlines(picture)
    if is_scan(picture, outlines, expected=True):
        return quads.frame(*picture.shape[1::-1])
    cards = cards_among(outlines, outlines.quads)
    if outlines.print_outside(cards):
        cards = strangers_among(outlines, cards, outlines.broken([]), [])
    largest = max(map(quads.area, cards), default=0)
    cards = [card for card in cards if quads.area(card) > 0.6 * largest]
    if len(cards) > 1:
        raise VisionError(f"There are {len(cards)} cards in the picture. Show one at a time.")
    if not cards:
        raise VisionError("No card was found. Lay it whole on a plain surface of another colour.")
    return cards[0]
