"""Accounts for everything on the board: as a cube, as something to ask about, or as a hand."""

from dataclasses import replace

import cv2
import numpy as np

from vision.board.backdrop import CELLS_PER_EDGE, Backdrop, Comparison
from vision.board.choosing import GUESSED, Detection, fit_and_choose, mark, silhouettes
from vision.board.errors import BoardCovered
from vision.board.finder import Tops, find_tops
from vision.board.fitting import CubeFitter, face_points
from vision.board.geometry import Array, Grid, View, inset, project, sample, square
from vision.board.proposals import new_edges, propose, propose_around
from vision.readings import Picture

_SMALLEST_PATCH = 0.42
_LARGEST_PATCH = 4.0
"""In cube faces. An unexplained patch up to this size may be a tilted cube; a larger one hides the board."""
_STACKED = 0.13
_LEAST_SCORE, _MOST_FOUND = 0.15, 64


def detect(
    picture: Picture, view: View, backdrop: Backdrop, comparison: Comparison, edge: float
) -> list[Detection]:
    """The cubes in a picture. A patch of a cube's size that fits no upright cube is an uncertain one."""
    grid, fitter = backdrop.grid, CubeFitter(picture, view, edge)
    found, from_cells = (
        _footprints_found(fitter, backdrop, comparison),
        np.linalg.inv(view.lean(edge)) @ grid.to_mm,
    )
    strength, edges = new_edges(comparison)
    cells, angles = propose(strength, edges, comparison.foreign)
    cubes = fit_and_choose(
        project(from_cells, cells.astype(float)), angles, found, fitter, grid, comparison, edges
    )
    left = _unexplained(cubes, view, grid, comparison, edge)
    if patches := _patches(left):
        retry_cells, retry_angles = propose_around([patch.mean(axis=0) for patch in patches], grid.size)
        cells, angles = np.vstack([cells, retry_cells]), np.concatenate([angles, retry_angles])
        cubes = fit_and_choose(
            project(from_cells, cells.astype(float)), angles, found, fitter, grid, comparison, edges
        )
        left = _unexplained(cubes, view, grid, comparison, edge)
        patches = _patches(left)
    cubes = _doubt_stacks(cubes, left, view, grid, edge)
    to_mm = np.linalg.inv(view.lean(edge / 2)) @ grid.to_mm
    for patch in patches:
        paint = np.array([np.median(plane[patch[:, 1], patch[:, 0]]) for plane in comparison.seen])
        cubes.append(Detection(project(to_mm, patch.mean(axis=0)), 0, paint, GUESSED, certain=False))
    return cubes


def _footprints_found(fitter: CubeFitter, backdrop: Backdrop, comparison: Comparison) -> Tops:
    tops, view = find_tops(comparison.encoded, _LEAST_SCORE), fitter.view
    hidden = project(backdrop.wide.to_mm, tops.centres)
    in_view = inset(view.pixels(hidden), fitter.picture.shape[1::-1]) > 0
    footprints = replace(tops, centres=project(np.linalg.inv(view.lean(fitter.cube_mm)), hidden))
    return footprints.only(np.flatnonzero(in_view)[:_MOST_FOUND])


def footprints_of(cubes: list[Detection], edge: float) -> Array:
    centres = np.array([cube.centre for cube in cubes]).reshape(-1, 2)
    return square(centres, np.array([cube.angle for cube in cubes]), edge)


def _unexplained(
    cubes: list[Detection], view: View, grid: Grid, comparison: Comparison, edge: float
) -> Array:
    """A mask of the foreign cells on the board that these cubes do not account for."""
    left: Array = ((comparison.foreign > 0.6) & (grid.inset > 0)).astype(np.uint8)
    # White lettering under a white cube leaves holes.
    left = cv2.morphologyEx(left, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    for body in silhouettes(footprints_of(cubes, 1.1 * edge), edge, view, grid):
        mark(left, body, 0)
    return left


def _doubt_stacks(
    cubes: list[Detection], left: Array, view: View, grid: Grid, edge: float
) -> list[Detection]:
    """A cube that lies on another shows more side than one cube has, unless it is right under the camera."""
    centres = np.array([cube.centre for cube in cubes]).reshape(-1, 2)
    beneath = project(np.linalg.inv(view.lean(edge)), centres)
    points = face_points(beneath, np.array([cube.angle for cube in cubes]), edge, spread=1.3)
    surplus = sample(left, grid.from_mm, points).mean(axis=1)
    return [
        replace(cube, tolerance=GUESSED, certain=False) if extra > _STACKED else cube
        for cube, extra in zip(cubes, surplus, strict=True)
    ]


def _patches(left: Array) -> list[Array]:
    """The cells, as x and y, of each patch that is large enough to be a cube."""
    left = cv2.morphologyEx(left, cv2.MORPH_OPEN, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5)))
    if not left.any():
        return []
    _, parts, stats, _ = cv2.connectedComponentsWithStats(left)
    faces = stats[1:, cv2.CC_STAT_AREA] / CELLS_PER_EDGE**2
    if faces.max() > _LARGEST_PATCH or faces.sum() > 2 * _LARGEST_PATCH:
        raise BoardCovered("A hand or glare hides part of the combat board. Uncover it.")
    return [np.argwhere(parts == part)[:, ::-1] for part in np.flatnonzero(faces > _SMALLEST_PATCH) + 1]
