"""The numbers that players can adjust. The table wins, and this is how card effects get in."""

from collections.abc import Callable, MutableMapping
from dataclasses import dataclass
from typing import Any

from engine.errors import RefusalError
from engine.state import GameState, Modifier
from engine.view import Stat


@dataclass(frozen=True)
class Dial:
    id: str
    group: str
    """Whose number it is: a hero, an enemy, the table."""
    label: str
    read: Callable[[], int]
    """The number without timed modifiers."""
    write: Callable[[int], None]
    low: int = 0
    high: int = 99
    timed: bool = False
    """Set it only if the rules add `state.bonus(id)` wherever they use the number."""

    @classmethod
    def on(
        cls,
        owner: object,
        name: Any,
        id: str,
        group: str,
        label: str,
        low: int = 0,
        high: int = 99,
        timed: bool = False,
    ) -> "Dial":
        """A dial on an attribute of `owner`, or on one of its keys if it is a mapping."""
        if isinstance(owner, MutableMapping):
            numbers = owner
            read, write = lambda: numbers.get(name, 0), lambda value: numbers.__setitem__(name, value)
        else:
            read, write = lambda: getattr(owner, name), lambda value: setattr(owner, name, value)
        return cls(id, group, label, read, write, low, high, timed)

    def value(self, state: GameState) -> int:
        return self.read() + state.bonus(self.id)

    def stat(self, state: GameState, most: int | None = None) -> Stat:
        return Stat(label=self.label, value=self.value(state), most=most, dial=self.id)

    def turn(self, state: GameState, change: int, until: str | None) -> None:
        if until is None:
            if not self.low <= self.read() + change <= self.high:
                raise RefusalError(f"{self.group} {self.label} goes from {self.low} to {self.high}")
            self.write(self.read() + change)
        elif not self.timed:
            raise RefusalError(f"{self.group} {self.label} cannot be changed for a time")
        elif abs(change) > self.high - self.low:
            raise RefusalError(f"{self.group} {self.label} changes by at most {self.high - self.low}")
        else:
            self._lend(state, change, until)

    def _lend(self, state: GameState, change: int, until: str) -> None:
        """Where a rule halves or floors the number, it takes a larger modifier to move it that far."""
        wanted = self.value(state) + change
        for extra in range(self.high - self.low + 1):
            amount = change + extra if change > 0 else change - extra
            state.modifiers.append(Modifier(dial=self.id, amount=amount, until=until))
            if self.value(state) == wanted:
                return
            state.modifiers.pop()
        state.modifiers.append(Modifier(dial=self.id, amount=change, until=until))
