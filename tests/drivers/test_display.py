import atexit
import itertools

import numpy as np
import pytest
from PIL import Image

from config import DisplaySettings
from drivers.display import SIZE, LumaDisplay, MemoryDisplay
from drivers.errors import DriverError
from tests.fakes.oled import attach_panel

NOISE = Image.fromarray(np.random.default_rng(1).random((64, 128)) < 0.5)
BLACK = Image.new("1", SIZE)


@pytest.fixture(params=itertools.product(["ssd1306", "sh1106"], ["i2c", "spi"]), ids="-".join)
def settings(request):
    return DisplaySettings(controller=request.param[0], bus=request.param[1])


def same(one, other):
    return one.tobytes() == other.tobytes()


@pytest.mark.parametrize("rotation", [0, 180])
def test_pixels_reach_the_panel(monkeypatch, pins, settings, rotation):
    panel = attach_panel(monkeypatch, settings, pins)
    display = LumaDisplay(settings.model_copy(update={"rotation": rotation}), pins)
    assert panel.on and same(panel.image(), BLACK)
    display.show(NOISE)
    assert same(panel.image(), NOISE.rotate(rotation))


def test_dimming_blanking_and_closing(monkeypatch, pins, settings):
    panel = attach_panel(monkeypatch, settings, pins)
    display = LumaDisplay(settings, pins)
    display.show(NOISE)
    bright = panel.contrast
    display.set_level("dim")
    assert 0 < panel.contrast < bright and panel.on
    display.set_level("blank")
    display.refresh()
    assert not panel.on
    display.set_level("bright")
    assert panel.contrast == bright and same(panel.image(), NOISE)
    display.close()
    assert not panel.on and panel.open_buses == 0
    LumaDisplay(settings, pins).close()


def test_a_refresh_recovers_from_a_blink_of_power(monkeypatch, pins, settings):
    panel = attach_panel(monkeypatch, settings, pins)
    display = LumaDisplay(settings, pins)
    display.show(NOISE)
    panel.lose_power()
    display.refresh()
    assert same(panel.image(), NOISE)


def test_the_wrong_controller_does_not_give_the_picture(monkeypatch):
    panel = attach_panel(monkeypatch, DisplaySettings(controller="sh1106"))
    LumaDisplay(DisplaySettings(controller="ssd1306")).show(NOISE)
    assert not same(panel.image(), NOISE)


def test_retrying_an_absent_panel_leaks_nothing(monkeypatch):
    panel = attach_panel(monkeypatch, DisplaySettings())
    panel.unplug()
    hooks = []
    monkeypatch.setattr(atexit, "register", hooks.append)
    for _ in range(5):
        with pytest.raises(DriverError, match="No display answers at I2C address 0x3c"):
            LumaDisplay(DisplaySettings())
    assert len(hooks) <= 1 and panel.open_buses == 0


def test_a_bus_that_is_off_is_named_and_its_pins_are_freed(monkeypatch, pins, settings):
    attach_panel(monkeypatch, settings, pins)
    with pytest.raises(DriverError, match=f"{settings.bus.upper()} is switched off"):
        LumaDisplay(settings.model_copy(update={"i2c_port": 7, "spi_device": 1}), pins)
    LumaDisplay(settings, pins).close()


def test_the_stand_in_refuses_what_the_panel_would():
    with pytest.raises(ValueError, match="mode"):
        MemoryDisplay().show(Image.new("L", SIZE))
