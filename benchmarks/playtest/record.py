"""What an evening cost, step by step."""

from collections import Counter
from dataclasses import dataclass, field

from PIL import Image


@dataclass
class Step:
    """One question answered, one throw, or one page of an outcome."""

    kind: str
    """The same for every question of its sort."""
    what: str
    presses: int = 0
    prompts: int = 0
    throws: int = 0
    waiting_s: float = 0
    deed: int = 0
    """Which of the record's deeds it was part of."""
    picture: Image.Image | None = None
    """The screen as the player first saw it."""


@dataclass
class Record:
    steps: list[Step] = field(default_factory=list)
    deeds: list[str] = field(default_factory=lambda: ["start"])
    """The kind of each thing that happened on the table, in order."""

    def totals(self) -> dict[str, int]:
        names = ("presses", "prompts", "throws", "waiting_s")
        return {name: round(sum(getattr(step, name) for step in self.steps)) for name in names}

    def presses_for(self, deed: str) -> list[int]:
        """What each deed of this kind took."""
        presses = Counter[int]()
        for step in self.steps:
            presses[step.deed] += step.presses
        return [presses[at] for at, kind in enumerate(self.deeds) if kind == deed]
