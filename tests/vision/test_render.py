import numpy as np
import pytest

from vision.render import Camera, Die, Style, draw_die
from vision.render.solids import solid

CAMERA = Camera.over_table(1640, 1232)


def table():
    return np.full((1232, 1640, 3), 90, np.uint8)


@pytest.mark.parametrize(
    ("kind", "sides"), [("d4", 4), ("d6", 6), ("d8", 8), ("d10", 10), ("d12", 12), ("d20", 20)]
)
def test_solids_are_fair(kind, sides):
    shape = solid(kind)
    assert len(shape.normals) == sides
    assert np.allclose((shape.centres * shape.normals).sum(axis=1), 1, atol=1e-4)
    assert kind == "d4" or np.allclose(shape.normals, -shape.normals[::-1], atol=1e-5)


@pytest.mark.parametrize("kind", ["d6", "d8", "d10", "d12", "d20"])
def test_the_top_face_leans_away_from_the_axis_as_its_place_says(kind):
    drawn = draw_die(table(), CAMERA, Die(kind, 5, x=100, y=-60, spin_deg=33))
    (top,) = (face for face in drawn.faces if face.value == 5)
    assert np.allclose(top.lean, (drawn.centre - CAMERA.centre) / CAMERA.focal_px, atol=0.04)


def test_a_d20_is_about_120_pixels_wide_where_it_was_put():
    x, y = CAMERA.on_table(400, 300, height_mm=10)
    drawn = draw_die(table(), CAMERA, Die("d20", 1, x, y))
    assert np.allclose(drawn.centre, (400, 300), atol=1)
    assert 115 < drawn.diameter < 145


def test_artwork_is_inked_on_the_chosen_face():
    art = [np.full((20, 20), 255 * (face == 2), np.uint8) for face in range(6)]
    middles = []
    for top in (3, 4):
        frame = table()
        draw_die(frame, CAMERA, Die("d6", top, style=Style(body=(0, 0, 0), ink=(255, 255, 255)), art=art))
        middles.append(frame[616, 820].mean())
    assert middles[0] > 200 > 50 > middles[1]


def test_a_die_beyond_the_edge_draws_nothing():
    frame = table()
    draw_die(frame, CAMERA, Die("d12", 1, x=400))
    assert (frame == 90).all()
