"""The dice of one roll so far, over as many throws as it takes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from device.camera.observations import SeenDie
from device.camera.reading import Reply
from engine.dice import Face
from engine.journal import Sighting
from engine.prompts import Roll


@dataclass
class Pool:
    prompt: Roll
    faces: list[Face | None] = field(init=False)
    seen: list[Sighting | None] = field(init=False)
    slot_of_die: dict[int, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.faces = [None] * self.prompt.count
        self.seen = [None] * self.prompt.count

    @property
    def owed(self) -> list[int]:
        return [slot for slot, face in enumerate(self.faces) if face is None]

    @property
    def begun(self) -> bool:
        return len(self.owed) < len(self.faces)

    def suits(self, prompt: Roll) -> bool:
        return (self.prompt.key, self.prompt.count) == (prompt.key, prompt.count) and bool(self.owed)

    def count_from(self, thrown: int) -> None:
        """Where the roll leaves it open, the first throw says how many dice there are."""
        if not self.begun and self.prompt.takes(thrown):
            self.faces, self.seen = [None] * thrown, [None] * thrown

    def fill(self, slot: int, face: Face, die: SeenDie) -> None:
        self.faces[slot] = face
        self.slot_of_die[die.id] = slot
        self.seen[slot] = Sighting(value=die.reading.value, colour=die.reading.colour, picture=die.picture)

    def sightings(self, final: Sequence[object]) -> tuple[Sighting | None, ...]:
        """Dice that were read before the rest were typed in still count as read."""
        held = zip(self.seen, self.faces, final, strict=False)
        kept = tuple(seen if face == given else None for seen, face, given in held)
        return kept if any(kept) else ()

    def reply(self, entered: list[Face] | None = None) -> Reply:
        final = entered or self.faces
        as_read = all(seen and seen.value == face for seen, face in zip(self.seen, final, strict=True))
        return Reply(final, as_read, self.sightings(final))
