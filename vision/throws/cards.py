"""Tells a laid card from a throw, since the numbers and emblems on a card can pass for dice."""

import cv2
import numpy as np

from vision.cards.choosing import cards_among
from vision.cards.outlines import find_outlines
from vision.throws.arms import Mask
from vision.throws.search import View

_WIDER_THAN_A_DIE = np.ones((17, 17), np.uint8)


def card_was_laid(view: View, changed: Mask) -> bool:
    """`changed` marks what differs from the last rest, in the small picture."""
    solid = cv2.morphologyEx(changed.view(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    if not cv2.erode(solid, _WIDER_THAN_A_DIE, borderValue=(0,)).any():
        return False
    outlines = find_outlines(view.picture)
    for card in cards_among(outlines, outlines.quads):
        inside = np.zeros_like(solid)
        cv2.fillConvexPoly(inside, np.rint(card / view.scale).astype(np.int32), (1,))
        if 0.02 < inside.mean() < 0.4 and cv2.mean(solid, inside)[0] > 0.5:
            return True
    return False
