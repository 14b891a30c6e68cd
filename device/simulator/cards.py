"""The simulated table's cards, which are dealt in a row along the tray's far side."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from device.errors import TablesideError
from device.simulator.dice import Place
from vision.board.geometry import project
from vision.board.render import Placement, Table
from vision.readings import Picture
from vision.render.cards import SIZE_MM, Card, draw_card

MAX_CARDS = 4
_STEP_MM, _ROW_MM = 68.0, -50.0
_SLEEVE = (130, 70, 40)


@dataclass(frozen=True)
class LaidCard:
    card: Card
    place: Place
    turn_deg: float
    sleeved: bool = False

    @property
    def covers(self) -> list[Place]:
        """Places that a thrown die keeps clear of."""
        x, y = self.place
        return [
            (x + across, y + down) for across, down in itertools.product((-22, 0, 22), (-33, -11, 11, 33))
        ]


def deal(
    cards: Sequence[Card], lying: Sequence[LaidCard], rng: Random, turn_deg: float | None, sleeved: bool
) -> tuple[LaidCard, ...]:
    if not 1 <= len(cards) <= MAX_CARDS - len(lying):
        raise TablesideError(f"Lay at least one card, and keep the tray to {MAX_CARDS}.")
    laid = list(lying)
    first = -_STEP_MM * (MAX_CARDS - 1) / 2 if len(cards) > 2 or lying else -_STEP_MM / 2
    for card in cards:
        taken = [one.place[0] for one in laid]
        slots = (first + _STEP_MM * step for step in (*range(MAX_CARDS), -1))
        x = next(x for x in slots if all(abs(x - other) > _STEP_MM / 2 for other in taken))
        turn = rng.choice((0, 180)) + rng.uniform(-1.5, 1.5) if turn_deg is None else turn_deg
        laid.append(LaidCard(card, (x + rng.uniform(-0.5, 0.5), _ROW_MM + rng.uniform(-4, 6)), turn, sleeved))
    return tuple(laid)


def draw_laid(picture: Picture, laid: LaidCard, table: Table) -> None:
    face = draw_card(laid.card)
    px_per_mm = face.shape[1] / SIZE_MM[0]
    if laid.sleeved:
        covered = cv2.copyMakeBorder(face, 16, 8, 10, 10, cv2.BORDER_CONSTANT, value=_SLEEVE)
        face = np.asarray(cv2.convertScaleAbs(covered, alpha=0.9, beta=18), np.uint8)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * face.shape[1::-1]
    view = table.view(Placement(*laid.place, laid.turn_deg + 90))
    on_table = (corners - corners.mean(axis=0)) / px_per_mm + np.array(table.size_mm) / 2
    matrix = cv2.getPerspectiveTransform(
        corners.astype(np.float32), project(view.to_picture, on_table).astype(np.float32)
    )
    lit = cv2.convertScaleAbs(cv2.GaussianBlur(face, (0, 0), 0.8), alpha=0.9)
    cv2.warpPerspective(lit, matrix, picture.shape[1::-1], picture, borderMode=cv2.BORDER_TRANSPARENT)
