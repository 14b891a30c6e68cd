"""Turns a description of one moment into pixels, small for every frame and large on demand."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from device.simulator.cards import LaidCard, draw_laid
from device.simulator.dice import Lying, Place
from drivers.camera import small_size
from vision.board.render import PAINTS, Cube, Light, Table
from vision.readings import Picture
from vision.render import Camera, draw_die

Bgr = tuple[int, int, int]
Tilt = tuple[float, float]
"""Degrees from straight down, and where the far side is, clockwise from the picture's top."""
UPRIGHT = (0.0, 0.0)

_BACKDROP = 200
_SPRITE_MM = 56.0
_TRAY_MM = 130
_SPRITES_KEPT = 160
_NOISE_FRAMES = 7
_NOISE = 1.2
_FINE = 16
"""OpenCV draws between pixels in sixteenths."""
_ARM = [((60, 0), (400, 12), 26), ((22, -12), (52, -6), 27), ((22, 12), (52, 6), 27)]
_FINGERS = [((5, y), (-reach, y * 1.35), 8) for y, reach in ((-27, 42), (-9, 52), (9, 48), (26, 32))]
_HAND = [*_ARM, *_FINGERS, ((45, -28), (12, -56), 9)]
"""Rounded bars in millimetres, with the palm at the origin and the arm to the right."""


@dataclass(frozen=True)
class Moved:
    """A die, or a cube on its way, drawn away from where it rests."""

    piece: Lying | Cube
    place: Place
    turn_deg: float = 0.0
    zoom: float = 1.0


@dataclass(frozen=True)
class Hand:
    palm: Place
    from_deg: float
    """The side that the arm comes from: 0 is the right, and 90 the bottom."""
    holding: Lying | None = None


@dataclass(frozen=True)
class Ground:
    board: bool = False
    cubes: tuple[Cube, ...] = ()
    cards: tuple[LaidCard, ...] = ()


@dataclass(frozen=True)
class Shot:
    ground: Ground
    pieces: tuple[Moved, ...] = ()
    hand: Hand | None = None
    brightness: float = 1.0
    shake_mm: Place = (0.0, 0.0)
    tilt: Tilt = UPRIGHT


class Stage:
    def __init__(self, table: Table, skin: Bgr) -> None:
        self._table = table
        self._skin = skin
        width, height = table.picture_size
        span_mm = 2 * table.camera_height_mm * math.tan(math.radians(table.fov_deg) / 2)
        self._camera = Camera.over_table(width, height, table.fov_deg, span_mm)
        self._px_per_mm = width / span_mm
        self._small_size = small_size(width, height)
        self._small_scale = self._small_size[0] / width
        noise = np.random.default_rng(0).normal(0, _NOISE, (_NOISE_FRAMES, *self._small_size[::-1]))
        self._noise = np.rint(noise).astype(np.int8)
        self._ground = lru_cache(6)(self._draw_ground)
        self._sprite = lru_cache(_SPRITES_KEPT)(self._draw_sprite)
        self._small = lru_cache(1)(self._draw_small)
        self.full = lru_cache(1)(self._draw_full)

    def prepare(self, shot: Shot) -> None:
        """Does the slow drawing ahead, so that a throw plays smoothly."""
        self._ground(shot.ground, shot.tilt)
        for moved in shot.pieces:
            self._sprite(moved.piece, shot.tilt)

    def small(self, shot: Shot, number: int) -> Picture:
        noisy = cv2.add(self._small(shot), self._noise[number % _NOISE_FRAMES], dtype=cv2.CV_8U)
        return np.asarray(noisy, np.uint8)

    def portrait(self, die: Lying) -> Picture:
        """The die alone, cut out as a finder would."""
        picture = self._ground(Ground(), UPRIGHT)[0].copy()
        left, top, right, bottom = draw_die(picture, self._camera, die.solid()).box
        margin = (right - left) // 10
        return picture[top - margin : bottom + margin, left - margin : right + margin].copy()

    def _draw_full(self, shot: Shot) -> Picture:
        return self._compose(shot, small=False)

    def _draw_small(self, shot: Shot) -> Picture:
        return np.asarray(cv2.cvtColor(self._compose(shot, small=True), cv2.COLOR_BGR2GRAY), np.uint8)

    def _draw_ground(self, ground: Ground, tilt: Tilt) -> tuple[Picture, Picture]:
        picture = self._table.picture(ground.cubes, light=Light(), board=ground.board)
        for card in ground.cards:
            draw_laid(picture, card, self._table)
        if tilt[0]:
            corners = np.array([(-50, -50, 0), (50, -50, 0), (50, 50, 0), (-50, 50, 0)], float)
            above, aslant = (
                one.project(corners).astype(np.float32) for one in (self._camera, self._tilted(tilt))
            )
            slant = cv2.getPerspectiveTransform(above, aslant)
            warped = cv2.warpPerspective(picture, slant, picture.shape[1::-1], borderMode=cv2.BORDER_REFLECT)
            picture = np.asarray(warped, np.uint8)
        return picture, np.asarray(
            cv2.resize(picture, self._small_size, interpolation=cv2.INTER_AREA), np.uint8
        )

    def _draw_sprite(self, piece: Lying | Cube, tilt: Tilt) -> tuple[Picture, Picture]:
        """B, G, R already multiplied by a fourth plane, opacity. The piece's place is the middle."""
        side = round(_SPRITE_MM * self._px_per_mm)
        sprite = np.zeros((side, side, 4), np.uint8)
        if isinstance(piece, Cube):
            start, end = (
                round(side / 2 + way * self._table.cube_mm * self._px_per_mm / 2) for way in (-1, 1)
            )
            sprite[start:end, start:end] = (*PAINTS[piece.colour], 255)
        else:
            x, y = ((side - 1) / 2 - along * self._px_per_mm for along in self._seen_at(piece.place, tilt))
            picture = np.full((side, side, 3), _BACKDROP, np.uint8)
            outline = draw_die(picture, replace(self._tilted(tilt), centre=(x, y)), piece.solid()).outline
            body = np.zeros((side, side), np.uint8)
            cv2.fillConvexPoly(body, np.rint(outline * _FINE).astype(np.int32), (255,), shift=4)
            # The rim is part backdrop, so the body stops one pixel short of it.
            solid = cv2.erode(body, np.ones((3, 3), np.uint8)) > 0
            rim = cv2.dilate(body, np.ones((3, 3), np.uint8)) > 0
            shade = cv2.convertScaleAbs(picture[..., 1], alpha=255 / _BACKDROP, beta=-255)
            sprite[..., 3] = np.where(solid, 255, np.where(rim, 70, shade))
            sprite[..., :3] = picture * solid[..., None]
            sprite = np.asarray(cv2.GaussianBlur(sprite, (3, 3), 0.6), np.uint8)
        small_side = round(side * self._small_scale)
        return sprite, np.asarray(
            cv2.resize(sprite, (small_side,) * 2, interpolation=cv2.INTER_AREA), np.uint8
        )

    def _tilted(self, tilt: Tilt) -> Camera:
        """It backs away as it tilts, to keep the near corners in view."""
        distance = self._camera.distance_mm * (1 + 0.35 * math.sin(math.radians(tilt[0])))
        return replace(self._camera, distance_mm=distance, tilt_deg=tilt[0], toward_deg=tilt[1])

    def _seen_at(self, place: Place, tilt: Tilt) -> Place:
        """Where a thing would lie that the upright camera saw at the same pixel."""
        if not tilt[0]:
            return place
        camera = self._tilted(tilt)
        x, y = (camera.project(np.array([*place, 0.0])) - camera.centre) / self._px_per_mm
        return float(x), float(y)

    def _compose(self, shot: Shot, small: bool) -> Picture:
        picture, tilt = self._ground(shot.ground, shot.tilt)[small].copy(), shot.tilt
        px_per_mm = self._px_per_mm * (self._small_scale if small else 1)
        for moved in shot.pieces:
            seen = replace(moved, place=self._seen_at(moved.place, tilt))
            _paste(picture, self._sprite(moved.piece, tilt)[small], seen, px_per_mm)
        if shot.hand:
            # Out of reach of the tray it is drawn as from above, so that it still leaves the picture.
            over_the_tray = max(map(abs, shot.hand.palm)) < _TRAY_MM
            hand = (
                replace(shot.hand, palm=self._seen_at(shot.hand.palm, tilt)) if over_the_tray else shot.hand
            )
            _draw_hand(picture, hand, self._skin, px_per_mm)
            if held := hand.holding:
                _paste(picture, self._sprite(held, tilt)[small], Moved(held, hand.palm, zoom=1.15), px_per_mm)
        if any(shot.shake_mm):
            shift = np.column_stack([np.eye(2), np.array(shot.shake_mm) * px_per_mm])
            shaken = cv2.warpAffine(picture, shift, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
            picture = np.asarray(shaken, np.uint8)
        if shot.brightness != 1:
            picture = np.asarray(cv2.convertScaleAbs(picture, alpha=shot.brightness), np.uint8)
        return picture


def _paste(picture: Picture, sprite: Picture, moved: Moved, px_per_mm: float) -> None:
    size = np.array(picture.shape[1::-1])
    centre = (size - 1) / 2 + np.array(moved.place) * px_per_mm
    half = (len(sprite) - 1) / 2
    left, top = np.maximum(centre - half, 0).astype(int).tolist()
    right, bottom = np.minimum(centre + half + 1, size).astype(int).tolist()
    if right <= left or bottom <= top:
        return
    matrix = cv2.getRotationMatrix2D((half, half), -moved.turn_deg, moved.zoom)
    matrix[:, 2] += centre - half - (left, top)
    placed = cv2.warpAffine(sprite, matrix, (right - left, bottom - top))
    window = picture[top:bottom, left:right]
    behind = cv2.multiply(window, cv2.merge([255 - placed[..., 3]] * 3), scale=1 / 255)
    window[:] = cv2.add(behind, cv2.cvtColor(placed, cv2.COLOR_BGRA2BGR))


def _draw_hand(picture: Picture, hand: Hand, skin: Bgr, px_per_mm: float) -> None:
    height, width = picture.shape[:2]
    turn = complex(math.cos(math.radians(hand.from_deg)), math.sin(math.radians(hand.from_deg)))

    def bars(onto: Picture, colour: tuple[float, ...], scale: float, shift: complex, thinner: float) -> None:
        for *ends, radius in _HAND:
            spots = ((complex(*end) * turn + complex(*hand.palm) + shift) * px_per_mm for end in ends)
            start, end = (
                (round((s.real + width / 2) * scale), round((s.imag + height / 2) * scale)) for s in spots
            )
            cv2.line(onto, start, end, colour, max(1, round(2 * (radius - thinner) * px_per_mm * scale)))

    coarse = 80 / width
    lit = np.full((round(height * coarse), 80), 255, np.uint8)
    bars(lit, (185,), coarse, 14 + 18j, 0)
    shadow = cv2.merge([cv2.resize(cv2.blur(lit, (5, 5)), (width, height))] * 3)
    picture[:] = cv2.multiply(picture, shadow, scale=1 / 255)
    bars(picture, tuple(0.82 * level for level in skin), 1, 0, 0)
    bars(picture, skin, 1, -0.7 - 0.7j, 2.5)
