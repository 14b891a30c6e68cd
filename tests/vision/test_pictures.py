import numpy as np
import pytest
from PIL import Image

from vision import pictures
from vision.errors import VisionError
from vision.pictures import load_picture, load_scaled


@pytest.mark.parametrize("name", ["red.png", "RED.JPG", "würfel 1.webp", "red.bmp", "red.tiff"])
def test_formats_load_as_blue_green_red(tmp_path, name):
    Image.new("RGB", (8, 6), (200, 0, 0)).save(tmp_path / name)
    picture = load_picture(tmp_path / name)
    assert picture.shape == (6, 8, 3)
    assert np.abs(picture.astype(int) - (0, 0, 200)).max() < 6


@pytest.mark.parametrize(("mode", "level"), [("L", 100), ("RGBA", (100, 100, 100, 255)), ("I;16", 100 << 8)])
def test_other_pixel_layouts_keep_their_brightness(tmp_path, mode, level):
    Image.new(mode, (4, 4), level).save(tmp_path / "a.png")
    assert load_picture(tmp_path / "a.png").tolist() == np.full((4, 4, 3), 100).tolist()


def test_a_phone_photo_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (8, 4)).save(tmp_path / "a.jpg", exif=exif)
    assert load_picture(tmp_path / "a.jpg").shape == (8, 4, 3)


def test_each_fault_is_named(tmp_path):
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "notes.png").write_text("three sixes")
    Image.effect_noise((200, 200), 50).save(tmp_path / "whole.jpg")
    (tmp_path / "half.jpg").write_bytes((tmp_path / "whole.jpg").read_bytes()[:4000])
    Image.new("1", (9000, 8000)).save(tmp_path / "large.png")
    Image.new("1", (15000, 15000)).save(tmp_path / "huge.png")
    for name, cause in {
        "missing.jpg": "No such file",
        ".": "Is a directory",
        "empty.jpg": "not a picture",
        "notes.png": "not a picture",
        "half.jpg": "cut short",
        "large.png": "more than 64 megapixels",
        "huge.png": "more than 64 megapixels",
    }.items():
        with pytest.raises(VisionError, match=cause):
            load_picture(tmp_path / name)


@pytest.mark.parametrize(("name", "mode"), [("a.jpg", "RGB"), ("a.png", "RGB"), ("a.png", "P")])
def test_a_large_picture_is_halved_and_still_turned_upright(tmp_path, monkeypatch, name, mode):
    monkeypatch.setattr(pictures, "MOST_AT_FULL_SIZE", 1000)
    exif = Image.Exif()
    exif[0x0112] = 6
    image = Image.new("RGB", (640, 64), "white")
    image.paste("black", (0, 0, 320, 64))
    image.convert(mode).save(tmp_path / name, exif=exif)
    picture, scale = load_scaled(tmp_path / name)
    assert (picture.shape, scale) == ((320, 32, 3), 2)
    assert picture[:150].max() < 10 < 245 < picture[170:].min()
