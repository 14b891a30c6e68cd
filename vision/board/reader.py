"""Reads every cube on the learnt board from one picture."""

import math

import cv2
import numpy as np

from vision.board.backdrop import CELLS_PER_EDGE, Backdrop, Comparison
from vision.board.colours import name_colour
from vision.board.cubes import CubeReading, judge
from vision.board.detection import Detection, detect
from vision.board.errors import BoardCovered, BoardNotSeen, TooDark
from vision.board.geometry import Array, View, as_corners, inset, outline, project, square
from vision.board.learning import DARKEST_WHITE, Board, require_light
from vision.board.overlay import draw_cubes, draw_zones
from vision.board.tracking import Tracker
from vision.board.zones import ZoneMap
from vision.readings import Picture

_TOLERANCE_MM = 0.35
"""A well-fitted footprint nearer than this to a zone's border is too close to call."""
_POOR_FIT_EDGES = 0.15
_UNFITTED_EDGES = 0.5
_LARGEST_STRAY = 4.0
"""In cube faces. An unexplained patch up to this size may be a tilted cube; a larger one hides the board."""


class BoardReader:
    """Remembers where the board last lay, so one reader serves one thread."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.view = board.view
        self._tracker = Tracker(board)
        self._backdrop = Backdrop(board)
        self._zones = ZoneMap(board.zones, board.size_mm)

    def read(self, picture: Picture) -> list[CubeReading]:
        """The cubes, black end first. Raises TooDark, BoardNotSeen or BoardCovered."""
        require_light(picture)
        self.view = view = self._tracker.locate(picture)
        self._require_whole(picture, view)
        comparison = self._backdrop.compare(picture, view)
        if comparison.white.max() < DARKEST_WHITE:
            raise TooDark
        edge = self.board.cube_mm
        cubes = detect(picture, view, self._backdrop, comparison, edge)
        strays = self._strays(cubes, comparison, view)
        tolerances = [_TOLERANCE_MM if cube.well_fitted else _POOR_FIT_EDGES * edge for cube in cubes]
        readings = self._readings(
            cubes + strays, tolerances + [_UNFITTED_EDGES * edge] * len(strays), comparison
        )
        return sorted(readings, key=lambda cube: cube.place_mm[1])

    def overlay(self, picture: Picture, cubes: list[CubeReading]) -> Picture:
        """The zones and footprints, drawn on the picture that was read last."""
        return draw_cubes(draw_zones(picture, self.board.zones, self.board.size_mm, self.view), cubes)

    def _require_whole(self, picture: Picture, view: View) -> None:
        corners = project(view.to_picture, outline(self.board.size_mm))
        if (
            inset(corners, (picture.shape[1], picture.shape[0])).min()
            < -view.px_per_mm * self.board.cube_mm / 2
        ):
            raise BoardNotSeen("Part of the combat board is out of view. Move it under the camera.")

    def _strays(self, cubes: list[Detection], comparison: Comparison, view: View) -> list[Detection]:
        """Cube-sized things on the board that fit no upright cube."""
        grid, edge = self._backdrop.grid, self.board.cube_mm
        left = ((comparison.foreign > 0.6) & (self._backdrop.inset > 0)).astype(np.uint8)
        for cube in cubes:
            base = square(cube.centre, cube.angle, 1.1 * edge)
            body = project(grid.from_mm, np.vstack([base, project(view.lean(edge), base)]))
            cv2.fillConvexPoly(left, cv2.convexHull(np.rint(body * 16).astype(np.int32)), (0,), shift=4)
        left = cv2.morphologyEx(left, cv2.MORPH_OPEN, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5)))
        if not left.any():
            return []
        _, parts, stats, middles = cv2.connectedComponentsWithStats(left)
        faces = stats[1:, cv2.CC_STAT_AREA] / CELLS_PER_EDGE**2
        if faces.max() > _LARGEST_STRAY:
            raise BoardCovered("A hand or glare hides part of the combat board. Uncover it.")
        to_mm = np.linalg.inv(view.lean(edge / 2)) @ grid.to_mm
        strays = []
        for part in np.flatnonzero(faces > 0.45) + 1:
            paint = np.median(comparison.seen[parts == part], axis=0)
            strays.append(Detection(project(to_mm, middles[part]), 0, paint, np.zeros(4), 1, 0, 0, 1, 1))
        return strays

    def _readings(
        self, cubes: list[Detection], tolerances: list[float], comparison: Comparison
    ) -> list[CubeReading]:
        if not cubes:
            return []
        edge = self.board.cube_mm
        footprints = np.array([square(cube.centre, cube.angle, edge) for cube in cubes])
        readings = []
        for cube, footprint, reach, tolerance in zip(
            cubes, footprints, self._zones.reach(footprints), tolerances, strict=True
        ):
            zones, doubtful = judge(
                reach, tolerance, bool(inset(cube.centre, self.board.size_mm) < -tolerance)
            )
            if not cube.sides.any():
                doubtful = doubtful or zones
            blue, green, red = map(float, cube.paint * 235 / np.maximum(comparison.white, 1))
            colour, certain = name_colour((blue, green, red))
            x, y = project(self.view.at_height(edge / 2), cube.centre)
            readings.append(
                CubeReading(
                    centre=(float(x), float(y)),
                    zones=zones,
                    doubtful=doubtful,
                    colour=colour if certain else None,
                    place_mm=(float(cube.centre[0]), float(cube.centre[1])),
                    footprint=as_corners(project(self.view.to_picture, footprint)),
                    paint=(blue, green, red),
                )
            )
        return readings
