"""Damage and healing, said as the marker's move."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Moved:
    marker: str
    before: int
    after: int

    def __str__(self) -> str:
        return f"{self.marker} {self.before} -> {self.after}"


@dataclass(frozen=True)
class Health:
    """What a figure has left. Damage, healing and its dial all go through `write`, so put there whatever
    must follow at once from the number, and every route has the same consequences."""

    marker: str
    """Whose it is, in the game's own term: "Ogre HP"."""
    read: Callable[[], int]
    write: Callable[[int], None]
    most: int

    @classmethod
    def left_in(cls, figure: object, field: str, marker: str, most: int) -> "Health":
        return cls(marker, lambda: getattr(figure, field), lambda left: setattr(figure, field, left), most)

    @classmethod
    def taken_in(cls, figure: object, field: str, marker: str, most: int) -> "Health":
        """For a field that counts damage up."""
        return cls(
            marker,
            lambda: max(0, most - getattr(figure, field)),
            lambda left: setattr(figure, field, most - left),
            most,
        )

    def hurt(self, damage: int) -> Moved:
        """Overkill is lost."""
        return self._move_to(max(0, self.read() - damage))

    def heal(self, amount: int) -> Moved:
        """Healing stops at the most, and takes nothing from a figure that is above it."""
        return self._move_to(max(self.read(), min(self.most, self.read() + amount)))

    def change(self, by: int) -> Moved:
        return self.heal(by) if by > 0 else self.hurt(-by)

    def __str__(self) -> str:
        return f"{self.marker} {self.read()}/{self.most}"

    def _move_to(self, left: int) -> Moved:
        before = self.read()
        self.write(left)
        return Moved(self.marker, before, left)
