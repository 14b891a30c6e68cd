"""Draws what was learnt and read over a picture, for the owner to check."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.board.cubes import CubeReading
from vision.board.geometry import Array, Grid, Point, View, outline, project
from vision.board.zones import PRINTED, ZONE_PX_PER_MM
from vision.readings import Picture

_LINE = (255, 0, 255)
_DOUBT = (255, 255, 0)


def draw_zones(picture: Picture, zones: Array, size_mm: Point, view: View) -> Picture:
    canvas = picture.copy()
    to_mm = Grid(size_mm, ZONE_PX_PER_MM).to_mm
    for index, zone in enumerate(PRINTED):
        mask = (zones == index).astype(np.uint8)
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            _outline(canvas, view.pixels(project(to_mm, contour.astype(np.float64))), _LINE)
        depth = cv2.distanceTransform(np.pad(mask, 1), cv2.DIST_L2, 3)
        _label(canvas, zone, view.pixels(project(to_mm, np.array(cv2.minMaxLoc(depth)[3], np.float64))))
    for number, corner in enumerate(view.pixels(outline(size_mm)), start=1):
        cv2.circle(canvas, (round(corner[0]), round(corner[1])), 8, _LINE, 2, cv2.LINE_AA)
        _label(canvas, str(number), corner - (0, 22))
    return canvas


def draw_cubes(picture: Picture, cubes: Iterable[CubeReading]) -> Picture:
    canvas = picture.copy()
    for cube in cubes:
        footprint = np.array(cube.footprint)
        _outline(canvas, footprint, _LINE if cube.sure else _DOUBT)
        text = "+".join(cube.zones) + ("" if cube.sure else "?")
        _label(canvas, text, np.array([cube.centre[0], footprint[:, 1].max() + 16]), scale=0.7)
    return canvas


def _outline(canvas: Picture, points: Array, colour: tuple[int, int, int]) -> None:
    cv2.polylines(canvas, [np.rint(points * 16).astype(np.int32)], True, colour, 1, cv2.LINE_AA, shift=4)


def _label(canvas: Picture, text: str, centre: Array, scale: float = 1.0) -> None:
    size = scale * max(0.5, canvas.shape[1] / 2200)
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, size, 1)
    origin = round(centre[0] - width / 2), round(centre[1] + height / 2)
    for colour, thickness in (((0, 0, 0), 4), ((255, 255, 255), 1)):
        cv2.putText(canvas, text, origin, cv2.FONT_HERSHEY_SIMPLEX, size, colour, thickness, cv2.LINE_AA)
