"""Turns photos whose labels give only kinds and values into tiles, scenes and empty tables.

The networks of the first round say where each die and its top face are. The label says what it shows.
"""

import json
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from vision.dice import DiceReader, faces, finding, layout
from vision.dice.layout import Floats
from vision.dice.network import Network, softmax
from vision.dice.pose import Pose, Spot, point
from vision.pictures import load_picture
from vision.readings import Picture
from vision.training import assets
from vision.training.renders import SCENE_PX, TILE_PX, Scene, Tile
from vision.training.variety import spread

_NO_FACES = np.zeros((0, 10), np.float32)
_TILE_DIAMETER = 72
Label = dict[str, Any]


@dataclass
class Harvest:
    tiles: list[Tile] = field(default_factory=list)
    scenes: list[Scene] = field(default_factory=list)
    tables: list[Picture] = field(default_factory=list)


def _jpeg(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 95])[1].tobytes()


def _tile(picture: Picture, spot: Spot, kind: str, rows: Floats = _NO_FACES) -> Tile:
    zoom, middle = _TILE_DIAMETER / spot.diameter, np.full(2, (TILE_PX - 1) / 2)
    rows = rows.copy()
    rows[:, :2] = (rows[:, :2] - point(spot.centre)) * zoom + middle
    rows[:, 2:6] *= zoom
    cut = layout.cut(picture, point(spot.centre), np.eye(2) * TILE_PX / 2 / zoom, TILE_PX)
    return Tile(_jpeg(cut), kind, "clear", middle, _TILE_DIAMETER, rows)


def _labelled_face(network: Network, picture: Picture, pose: Pose, labels: list[Label]) -> Floats:
    """The face and turn that best show one of the labelled values. Its lean is unknown."""
    kind = labels[0]["kind"]
    classes = [label["value"] + layout.PIPS * label.get("pips", False) for label in labels if label["value"]]
    if kind in ("d4", "d100") or not classes:
        return _NO_FACES
    count = layout.SYMMETRY[kind]
    facets = sorted(pose.facets, key=lambda facet: abs(facet.lean))[: 3 if kind == "d20" else 1]
    views = [
        (point(facet.centre), facet.axes(kind, math.tau * step / count))
        for facet in facets
        for step in range(count)
    ]
    chances = softmax(network(layout.standardised([faces.patch([picture], *view) for view in views]))[0])[
        :, classes
    ]
    view, label = np.unravel_index(chances.argmax(), chances.shape)
    if chances[view, label] < (0.1 if len(labels) == 1 else 0.6):
        return _NO_FACES
    centre, axes = views[view]
    return np.array([[*centre, *axes.ravel(), np.nan, np.nan, 1, classes[label]]], np.float32)


def _labels_at(spot: Spot, labels: list[Label]) -> list[Label]:
    def near(box: list[int]) -> bool:
        return abs(complex(box[0] + box[2], box[1] + box[3]) / 2 - spot.centre) < spot.diameter / 2

    return [label for label in labels if label["box"] is None or near(label["box"])]


def _scene(rng: Generator, picture: Picture, spots: list[Spot]) -> Scene:
    centre = rng.uniform(0.15, 0.85, 2) * picture.shape[1::-1]
    zoom = SCENE_PX / min(picture.shape[:2]) * spread(rng, 1, 4)
    if spots and rng.random() < 0.6:
        chosen = spots[rng.integers(len(spots))]
        zoom = spread(rng, 19, 44) / chosen.diameter
        centre = point(chosen.centre) + rng.uniform(-45, 45, 2) / zoom
    rows = [[*(point(s.centre) - centre) * zoom + (SCENE_PX - 1) / 2, s.diameter * zoom] for s in spots]
    cut = layout.cut(picture, centre, np.eye(2) * SCENE_PX / 2 / zoom, SCENE_PX)
    return Scene(_jpeg(cut), np.array(rows, np.float32).reshape(-1, 3))


def _emptied(picture: Picture, spots: list[Spot]) -> Picture:
    zoom = min(1.0, 640 / max(picture.shape))
    small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    mask = np.zeros(small.shape[:2], np.uint8)
    for spot in spots:
        cv2.circle(
            mask,
            (point(spot.centre) * zoom).astype(int).tolist(),
            int(spot.diameter * zoom * 0.75),
            (255,),
            -1,
        )
    return np.asarray(cv2.inpaint(small, mask, 2, cv2.INPAINT_TELEA), np.uint8)


def _lookalikes(finder: Network, picture: Picture) -> list[Tile]:
    """Whatever the finder most takes for a die, in a picture without any."""
    return [_tile(picture, spot, "none") for _, spot in finding.propose(finder, picture, None)[:8]]


def harvest(folder: Path, weights: Path, size: float = 1) -> Harvest:
    every = math.ceil(1 / size)
    reader, rng, crop = DiceReader(weights=weights), np.random.default_rng(0), Harvest()
    finder, face = Network(weights / "finder.onnx", "cells"), Network(weights / "face.onnx", "classes")
    for index, line in enumerate((folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()[::every]):
        row = json.loads(line)
        picture, labels = load_picture(folder / row["file"]), row["dice"]
        best = sorted(reader.find(picture), key=lambda found: -found.score)
        dice = [f.pose for f in best if f.pose and _labels_at(f.pose.spot, labels)][: len(labels)]
        for pose in dice:
            mine = _labels_at(pose.spot, labels)
            tile = _tile(picture, pose.spot, mine[0]["kind"], _labelled_face(face, picture, pose, mine))
            # Photos of numerals are few, and are what renders imitate least well.
            crop.tiles += [tile] * (2 if mine[0].get("pips") else 12)
        if len(dice) == len(labels):
            spots = [pose.spot for pose in dice]
            crop.scenes += [_scene(rng, picture, spots) for _ in range(3)]
            if index % 3 == 0:
                crop.tables.append(
                    _emptied(picture, spots + [found.spot for found in best if found.score > 0.9])
                )
    for picture in (*crop.tables, *assets.textures()[::every]):
        crop.tiles += _lookalikes(finder, picture) * 2
    return crop
