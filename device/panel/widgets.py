"""What five buttons can do. A flow yields a widget and gets its result: None for back."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from device.panel.screens import BigScreen, ListScreen, Screen

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

REDRAW = object()


@dataclass(frozen=True)
class Done:
    value: Any


@dataclass(kw_only=True)
class Widget:
    until: Callable[[], bool] | None = None
    """Once this holds, what the widget shows is out of date, and it ends with REDRAW."""
    at_prompt: bool = False
    """It shows the game's prompt with nothing entered yet, so the undo button undoes a move."""
    takes_undo: bool = False
    destroys: bool = False
    """Going ahead loses data, so a phone's copy of the buttons cannot."""

    def screen(self) -> Screen:
        raise NotImplementedError

    def press(self, button: str) -> Done | None:
        raise NotImplementedError

    def poll(self) -> Done | None:
        return Done(REDRAW) if self.until and self.until() else None


Flow = Generator[Widget, Any, T]
Action = Callable[[], Flow[None] | None]
STEP = {"up": -1, "down": 1}


@dataclass(frozen=True)
class Item(Generic[T_co]):
    value: T_co
    label: str
    hint: str = ""


@dataclass
class Menu(Widget):
    title: str
    items: Sequence[Item[Any]]
    text: str = ""
    selected: int = 0

    def screen(self) -> ListScreen:
        hint = self.items[self.selected].hint if any(item.hint for item in self.items) else None
        return ListScreen(
            self.title, tuple(item.label for item in self.items), self.selected, self.text, hint
        )

    def press(self, button: str) -> Done | None:
        if button in STEP:
            self.selected = (self.selected + STEP[button]) % len(self.items)
            return None
        return Done(self.items[self.selected].value if button == "ok" else None)


@dataclass
class Spinner(Widget):
    """Up goes to the next item, as it does for a number."""

    title: str
    items: Sequence[Item[Any]]
    selected: int = 0
    text: str = ""
    footer: str = ""

    def screen(self) -> Screen:
        return BigScreen(self.title, self.items[self.selected].label, text=self.text, footer=self.footer)

    def press(self, button: str) -> Done | None:
        if button in STEP:
            self.selected = (self.selected - STEP[button]) % len(self.items)
            return None
        return Done(self.items[self.selected].value if button == "ok" else None)


@dataclass
class Counter(Widget):
    title: str
    low: int
    high: int
    value: int
    text: str = ""
    was: int | None = None
    """With it, the change is shown too."""

    def screen(self) -> Screen:
        change = "" if self.was in (None, self.value) else f"{self.value - (self.was or 0):+}"
        return BigScreen(self.title, str(self.value), change, self.text)

    def press(self, button: str) -> Done | None:
        if button in STEP:
            self.value = min(max(self.value - STEP[button], self.low), self.high)
            return None
        return Done(self.value if button == "ok" else None)


@dataclass
class Showing(Widget):
    """A fixed screen. Any button ends it, with the button's name."""

    shown: Screen

    def screen(self) -> Screen:
        return self.shown

    def press(self, button: str) -> Done | None:
        return Done(None if button == "back" else button)


@dataclass
class Busy(Widget):
    title: str
    work: Future[Any]

    def screen(self) -> Screen:
        return BigScreen(self.title, "...")

    def press(self, button: str) -> Done | None:
        return None

    def poll(self) -> Done | None:
        return Done(None) if self.work.done() else None


def in_background(title: str, work: Callable[[], T]) -> Flow[T]:
    """For work that takes seconds, during which the loop must keep turning."""
    executor = ThreadPoolExecutor(1)
    future = executor.submit(work)
    executor.shutdown(wait=False)
    yield Busy(title, future)
    return future.result()


def browse(
    title: str, items: Callable[[], Sequence[Item[T | None]]], visit: Callable[[T], Flow[None] | None]
) -> Flow[None]:
    """A menu to come back to, until back is pressed. An item without a value is only there to be read."""
    selected = 0
    while True:
        listed = items()
        places = [Item(at, item.label, item.hint) for at, item in enumerate(listed)]
        if (chosen := (yield from menu(title, places, selected=selected))) is None:
            return
        selected = chosen
        if (value := listed[chosen].value) is not None:
            yield from visit(value) or ()


def menu(title: str, items: Sequence[Item[T]], text: str = "", selected: int = 0) -> Flow[T | None]:
    chosen: T | None = yield Menu(title, items, text, min(selected, len(items) - 1))
    return chosen


def act_on(title: str, items: Sequence[Item[Action]], selected: int = 0) -> Flow[None]:
    if action := (yield from menu(title, items, selected=selected)):
        yield from action() or ()


def confirm(title: str, text: str, yes: str, *, destroys: bool = False) -> Flow[bool]:
    """Going ahead is never the preselected item."""
    return bool((yield Menu(title, [Item(False, "Cancel"), Item(True, yes)], text, destroys=destroys)))


def message(title: str, text: str) -> Flow[None]:
    yield from menu(title, [Item(True, "OK")], text)
