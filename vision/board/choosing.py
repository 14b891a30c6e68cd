"""Decides which fitted squares are cubes, and which are shadows, gaps or print."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.board.backdrop import Comparison, middle
from vision.board.finder import Tops
from vision.board.fitting import CubeFitter, Fits, beyond_feet, face_points, side_points
from vision.board.geometry import Array, Grid, View, inset, lengths, project, sample, square

_DISTINCT = 0.35
"""With this share of its top in a colour that the board lacks there, colour alone shows a cube."""
_POSSIBLE = 1.4
_CERTAIN = 2.2
"""Evidence counts the sides that are a square's own, four for a wholly foreign top, two for a sure finder."""
_MOST_OVERLAP = 0.15
_LIKELY, _SURE = 0.4, 0.85
"""The finder's scores."""
_AGREED = 0.2
"""In edges. The finder's score stands for a fit that is this near to what it found."""
FITTED, FOUND, GUESSED = 0.044, 0.1, 0.25
"""How far out a footprint may be, in edges: from a clear outline, from a faint one, or from neither."""


@dataclass(frozen=True)
class Detection:
    centre: Array
    """Of the footprint, in millimetres."""
    angle: float
    paint: Array
    tolerance: float
    """In edges. A footprint nearer than this to a zone's border is too close to call."""
    certain: bool
    """False when it may be tilted, stacked or no cube at all."""
    likely: bool = False
    """The finder takes it for a cube, whatever its outline shows."""


@dataclass(frozen=True)
class _Looks:
    """How each fitted square looks, a row each."""

    paints: Array
    roughness: Array
    """How far the top is from one flat colour, in faint edges."""
    foreign: Array
    scores: Array
    """The finder's."""
    standing: Array
    """Near 0 where the empty board shows in place of the footprint."""
    bases: Array
    """Points over the footprint, as cells."""
    gains: Array
    rims: Array
    """Points along each edge, as cells."""
    novelty: Array
    """For those points, how surely the edge is one that the empty board lacks."""


def silhouettes(footprints: Array, edge: float, view: View, grid: Grid) -> Array:
    """Points whose hull is the cells that each cube hides, with four fractional bits for `mark`."""
    corners = np.concatenate([footprints, project(view.lean(edge), footprints)], axis=1)
    return np.asarray(np.rint(project(grid.from_mm, corners) * 16), np.int32)


def mark(mask: Array, silhouette: Array, value: int) -> None:
    cv2.fillConvexPoly(mask, cv2.convexHull(silhouette), (value,), shift=4)


def fit_and_choose(
    centres: Array,
    angles: Array,
    found: Tops,
    fitter: CubeFitter,
    grid: Grid,
    comparison: Comparison,
    edges: Array,
) -> list[Detection]:
    """The places proposed, and those that the finder has `found`, are of footprints in millimetres."""
    centres, angles = np.vstack([centres, found.centres]), np.concatenate([angles, found.angles])
    if not len(centres):
        return []
    view, edge = fitter.view, fitter.cube_mm
    to_cells = grid.from_mm @ view.lean(edge)
    faint = sample(comparison.faint, to_cells, centres)
    rough = fitter.fit(centres, angles, faint, reach=0.22)
    doubted, alternatives = beyond_feet(rough, view, edge)
    sources = np.concatenate([np.arange(len(centres)), doubted])
    centres = np.vstack([rough.centres, alternatives])
    kept = _first_of_each(centres, rough.sides[sources].mean(axis=1) > 0.35, edge / 12)
    cubes: list[Detection] = []
    if len(kept):
        faint = faint[sources[kept]]
        fits = fitter.fit(centres[kept], rough.angles[sources[kept]], faint, reach=0.09)
        looks = _describe(fits, found, fitter, faint, comparison, edges, to_cells)
        cubes = _choose(fits, looks, comparison.foreign, view, grid, edge)
    return _with_faint_ones(cubes, found, fitter, grid, comparison)


def _with_faint_ones(
    cubes: list[Detection], found: Tops, fitter: CubeFitter, grid: Grid, comparison: Comparison
) -> list[Detection]:
    """A cube in the colour of its zone may show no outline to fit, and still be plain to the finder."""
    likely = found.only((found.scores > _LIKELY) & (inset(found.centres, grid.size_mm) > 0))
    for centre, angle, score in zip(likely.centres, likely.angles, likely.scores.tolist(), strict=True):
        if all(lengths(cube.centre - centre) > 0.85 * fitter.cube_mm for cube in cubes):
            paint = fitter.tops(centre[None], angle[None], spread=0.6)[0].mean(axis=0)
            face = face_points(centre[None], angle[None], fitter.cube_mm)
            foreign = sample(comparison.foreign, grid.from_mm @ fitter.view.lean(fitter.cube_mm), face)
            # In any other colour, an upright cube would have shown its outline.
            sure = bool(score > _SURE and foreign.mean() < _DISTINCT)
            cubes = [
                *cubes,
                Detection(centre, float(angle), paint, 1.5 * FOUND if sure else GUESSED, sure, True),
            ]
    return cubes


def _first_of_each(centres: Array, wanted: Array, within: float) -> Array:
    same = lengths(centres[:, None] - centres) < within
    return np.flatnonzero(wanted & ~np.tril(same & wanted, -1).any(axis=1))


def _describe(
    fits: Fits,
    found: Tops,
    fitter: CubeFitter,
    faint: Array,
    comparison: Comparison,
    edges: Array,
    to_cells: Array,
) -> _Looks:
    tops = fitter.tops(fits.centres, fits.angles).reshape(-1, 8, 3)
    patches = cv2.resize(tops, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA).reshape(-1, 16, 3)
    paints = middle(patches.transpose(0, 2, 1))
    face = face_points(fits.centres, fits.angles, fitter.cube_mm, spread=1.1)
    base = face_points(fits.centres, fits.angles, fitter.cube_mm, spread=1.35)
    from_mm = to_cells @ np.linalg.inv(fitter.view.lean(fitter.cube_mm))
    rims = side_points(fits.centres, fits.angles, fitter.view, fitter.cube_mm)
    facing = np.column_stack([np.cos(2 * fits.angles), np.sin(2 * fits.angles)])
    novelty = np.einsum("nepi,ni->nep", sample(edges, to_cells, rims), facing)
    novelty[:, 3:] *= -1
    last_cell = np.subtract(edges.shape[1::-1], 1)
    agreed = lengths(fits.centres[:, None] - found.centres) < _AGREED * fitter.cube_mm
    return _Looks(
        scores=(agreed * found.scores).max(axis=1, initial=0),
        standing=np.clip(sample(comparison.changed, from_mm, face).mean(axis=1) * 3 - 1.3, 0, 1),
        paints=paints,
        roughness=np.sort(lengths(patches - paints[:, None]), axis=1)[:, -3] / faint,
        foreign=sample(comparison.foreign, to_cells, face).mean(axis=1),
        bases=np.clip(np.rint(project(from_mm, base)), 0, last_cell).astype(int),
        gains=middle(sample(comparison.gain, to_cells, face)),
        rims=np.clip(np.rint(project(to_cells, rims)), 0, last_cell).astype(int),
        novelty=novelty,
    )


def _choose(
    fits: Fits, looks: _Looks, foreign: Array, view: View, grid: Grid, edge: float
) -> list[Detection]:
    """Takes the best squares first, since cubes cannot overlap."""
    distinct, sides = looks.foreign > _DISTINCT, fits.sides.mean(axis=1)
    on_table = inset(fits.centres, grid.size_mm) < -edge / 4
    likely, outlined = looks.scores > _LIKELY, fits.firm & (fits.sides.min(axis=1) > 0.5)
    # Further out, the table's colour has not been compared.
    far_out = inset(fits.centres, grid.size_mm) < -edge
    plain = outlined & (likely | (distinct & ~far_out))
    # A shadow's edge may cross a top, so the clearer the outline, the less flat its colour need be.
    flat = looks.roughness < np.select([plain & (looks.foreign > 0.7), distinct | likely], [6.0, 1.8], 1.0)
    eligible = (sides > 0.4) & flat & (plain | ~on_table)
    dimness = np.maximum(0.9 - looks.gains, 0) * ~(distinct | likely)
    merit = (
        sides + 0.5 * (looks.foreign + looks.scores) - 0.2 * looks.roughness - 3 * fits.scatter - 2 * dimness
    )
    shadowy = (looks.foreign < 0.15) & (looks.gains < 0.85) & ~likely
    distances = (lengths(fits.centres[:, None] - fits.centres) / edge).tolist()
    footprints = square(fits.centres, fits.angles, edge).astype(np.float32)
    bodies = silhouettes(square(fits.centres, fits.angles, 1.3 * edge), edge, view, grid)
    # The table's grain and the board's own shadow are always new, so they are no evidence.
    claimed = (grid.inset < 1).astype(np.uint8)
    chosen: dict[int, Detection] = {}
    for i in np.flatnonzero(eligible)[np.argsort(-merit[eligible])].tolist():
        neighbours = [j for j in chosen if distances[i][j] < 2.2]
        # A dim square of the board's own colour beside a cube is that cube's shadow.
        if neighbours and shadowy[i]:
            continue
        overlaps = (cv2.intersectConvexConvex(footprints[i], footprints[j])[0] for j in neighbours)
        if max(overlaps, default=0) > _MOST_OVERLAP * edge**2:
            continue
        evidence = 4 * float(looks.foreign[i]) + 2 * float(looks.scores[i])
        if evidence <= _CERTAIN:
            evidence += _own_sides(fits.sides[i], looks.novelty[i], looks.rims[i], claimed)
            # Its top may match the board while its side hides another colour.
            base = looks.bases[i, :, 1], looks.bases[i, :, 0]
            beneath = float((foreign[base] * (1 - claimed[base])).mean())
            evidence += min(8 * max(beneath - float(looks.foreign[i]), 0), 1)
        # Another cube's side can pass for a top, but then nothing stands beneath it.
        evidence *= looks.standing[i] if neighbours and looks.foreign[i] > 0.15 else 1
        # Two edges of a neighbour's shadow can frame a corner of bare board.
        framed = neighbours and not fits.firm[i] and looks.foreign[i] < 0.1
        if evidence > (_CERTAIN if framed else _POSSIBLE):
            pose = fits.centres[i], float(fits.angles[i])
            # A tilted cube has the colour but not the outline.
            certain = evidence > _CERTAIN and (fits.firm[i] or sides[i] > 0.8)
            certain |= looks.scores[i] > _SURE and not distinct[i]
            tolerance = (FITTED if distinct[i] or outlined[i] else FOUND) if fits.firm[i] else GUESSED
            # The shadows of several neighbours can cross in a dark square of the board's own colour.
            crossed = len(neighbours) > 1 and looks.foreign[i] < 0.05 and looks.gains[i] < 0.8
            certain, is_likely = bool(certain and not crossed), bool(likely[i] and not crossed)
            chosen[i] = Detection(*pose, looks.paints[i], tolerance, certain, is_likely)
            mark(claimed, bodies[i], 1)
    return list(chosen.values())


def _own_sides(sides: Array, novelty: Array, rim: Array, claimed: Array) -> float:
    """How many sides are neither print nor another cube's. A gap between cubes has none."""
    unclaimed = (novelty * (1 - claimed[rim[..., 1], rim[..., 0]])).mean(axis=1)
    new = np.clip(unclaimed / 0.3, 0, 1).reshape(2, 3)
    return float(sides @ np.concatenate([new[:, 0], new[:, 1:].max(axis=1)]))
