"""The list of a deck's cards, while the camera waits for one to be laid."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from device.camera.reading import Reading
from device.panel.screens import ListScreen
from device.panel.widgets import REDRAW, Flow, Menu


@dataclass(kw_only=True)
class CardMenu(Menu):
    reading: Reading

    def screen(self) -> ListScreen:
        screen, status = super().screen(), self.reading.status
        return replace(screen, text=status) if status else replace(screen, hint="or lay it in the tray")


def until_a_card(entering: Flow[Any], reading: Reading, moved_on: Callable[[], bool]) -> Flow[Any]:
    """Runs the buttons' flow, and gives it up with REDRAW once a card answers or has to be asked about."""
    widget = next(entering)
    while True:
        if isinstance(widget, Menu):
            widget = CardMenu(**vars(widget), reading=reading)
        widget.until = lambda: reading.doubt is not None or moved_on()
        if (result := (yield widget)) is REDRAW:
            return REDRAW
        try:
            widget = entering.send(result)
        except StopIteration as ended:
            return ended.value
