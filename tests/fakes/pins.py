"""gpiozero's own mock pins, with fingers.

with mock_pins() as pins:
    buttons = GpioButtons(settings.buttons, pins)
    tap(pins, settings.buttons.ok)
"""

from contextlib import contextmanager

from gpiozero.pins.mock import MockFactory, MockPWMPin


@contextmanager
def mock_pins():
    factory = MockFactory(pin_class=MockPWMPin)
    factory.reset()
    try:
        yield factory
    finally:
        factory.close()
        factory.reset()


def push(pins, number):
    pins.pin(number).drive_low()


def let_go(pins, number):
    pins.pin(number).drive_high()


def tap(pins, number):
    push(pins, number)
    let_go(pins, number)
