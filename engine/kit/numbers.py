"""A figure's numbers: the ids of its dials, and the timed modifiers on them."""

from collections.abc import Callable, MutableMapping
from dataclasses import dataclass
from typing import Any

from engine.dials import Dial
from engine.kit.health import Health
from engine.state import GameState, Modifier

UNKNOWN_RANGE = 20


@dataclass(frozen=True)
class Numbers:
    """Saves and programs hold dial ids, so a game keeps its `owner`s and `separator` once released."""

    owner: str
    """The start of each id: "hero/2"."""
    group: str = ""
    """Whose they are, as the players see it."""
    separator: str = "/"

    def id(self, name: str) -> str:
        return f"{self.owner}{self.separator}{name}"

    def name_in(self, dial: str) -> str | None:
        """Which of these numbers the dial is, if any."""
        return dial.removeprefix(self.id("")) if dial.startswith(self.id("")) else None

    def dial(
        self,
        name: str,
        label: str,
        read: Callable[[], int],
        write: Callable[[int], None],
        low: int = 0,
        high: int = 99,
        timed: bool = False,
    ) -> Dial:
        return Dial(self.id(name), self.group, label, read, write, low, high, timed)

    def field(
        self,
        holder: object,
        field: Any,
        label: str,
        low: int = 0,
        high: int = 99,
        timed: bool = False,
        name: str = "",
    ) -> Dial:
        """A dial on an attribute of `holder`, or on one of its keys. `name` is the field's unless given."""
        return Dial.on(holder, field, self.id(name or field), self.group, label, low, high, timed)

    def health(self, name: str, label: str, health: Health) -> Dial:
        return self.dial(name, label, health.read, health.write, high=max(health.most, health.read()))

    def printed(
        self,
        changes: MutableMapping[str, int],
        name: str,
        label: str,
        printed: int | str | None,
        low: int = 0,
        high: int = 99,
        timed: bool = False,
    ) -> Dial:
        """A card's number plus `changes[name]`. Until the card's is known, it is the change alone."""
        base = int(printed or 0)
        if printed is None:
            label, low = f"{label} change", -UNKNOWN_RANGE

        def write(value: int) -> None:
            changes[name] = value - base

        return self.dial(name, label, lambda: base + changes.get(name, 0), write, low, high, timed)

    def bonus(self, state: GameState, name: str) -> int:
        return state.bonus(self.id(name))

    def modify(self, state: GameState, name: str, amount: int, until: str, why: str = "card") -> None:
        state.modifiers.append(Modifier(dial=self.id(name), amount=amount, until=until, why=why))

    def expire(self, state: GameState, until: str, *names: str) -> None:
        """End the modifiers that last `until` now: on the numbers named, or on all of them."""
        ids = [self.id(name) for name in names]
        self._end(state, lambda one: one.until == until and (not ids or one.dial in ids))

    def forget(self, state: GameState) -> None:
        """For a figure that leaves play."""
        self._end(state, lambda one: True)

    def _end(self, state: GameState, is_over: Callable[[Modifier], bool]) -> None:
        state.modifiers = [
            one for one in state.modifiers if self.name_in(one.dial) is None or not is_over(one)
        ]
