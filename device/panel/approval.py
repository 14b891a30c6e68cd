"""A phone's wish to destroy data, which only somebody at the device can grant."""

from collections.abc import Callable

from device.panel.screens import Screen
from device.panel.widgets import Item, Menu


class Approval:
    """It lies over whatever the OLED was doing, and leaves that as it was."""

    def __init__(self, title: str, yes: str, asker: str, decided: Callable[[bool], object]) -> None:
        self.title = title
        self.yes = yes
        self.asker = asker
        """Names the screen that asked."""
        self._decided = decided
        # An ok that was meant for the game must not grant it.
        self._menu = Menu("A phone asks", [Item(False, "Cancel"), Item(True, yes)], title)

    def screen(self) -> Screen:
        return self._menu.screen()

    def press(self, button: str) -> bool:
        """Says whether that has decided it."""
        if done := self._menu.press(button):
            self._decided(bool(done.value))
        return done is not None
