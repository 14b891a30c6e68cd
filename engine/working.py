"""Arithmetic that can show itself."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sum:
    """`Sum.of(15, "Hit").minus(1, "Archer")` is 14, and prints as "15 - 1 = 14"."""

    value: int
    _figures: str
    _words: str

    @classmethod
    def of(cls, value: int, why: str = "") -> "Sum":
        return cls(value, str(value), f"{value} {why}".strip())

    def plus(self, amount: int, why: str = "") -> "Sum":
        if not amount:
            return self
        term = f" {'+' if amount > 0 else '-'} {abs(amount)}"
        return Sum(self.value + amount, self._figures + term, f"{self._words}{term} {why}".rstrip())

    def minus(self, amount: int, why: str = "") -> "Sum":
        return self.plus(-amount, why)

    def becomes(self, value: int, why: str) -> "Sum":
        """A step that is no addition, such as halving or a floor."""
        if value == self.value:
            return self
        return Sum(value, f"{self._figures}, {why}", f"{self._words}, {why}")

    def at_least(self, floor: int) -> "Sum":
        return self.becomes(max(self.value, floor), f"min {floor}")

    @property
    def explained(self) -> str:
        """With each term's reason: "15 Hit - 1 Archer = 14"."""
        return self._words if self._is_one_term else f"{self._words} = {self.value}"

    @property
    def _is_one_term(self) -> bool:
        return self._figures == str(self.value)

    def __str__(self) -> str:
        return self._figures if self._is_one_term else f"{self._figures} = {self.value}"
