"""Shutting the device down."""

from collections.abc import Callable

from device.panel.widgets import Flow, confirm, in_background, message


def shut_down(power_off: Callable[[], None]) -> Flow[None]:
    if (yield from confirm("Shut down", "Everything is saved.", "Shut down")):
        yield from in_background("Shutting down", power_off)
        yield from message("Shutting down", "Pull the plug when this screen goes dark.")
