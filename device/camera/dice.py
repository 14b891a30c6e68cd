"""Throws into a roll's pool: which dice count, whose they are, and what must be asked."""

from device.camera.observations import Observation, SeenDie, Thrown, Unreadable, Watch
from device.camera.pool import Pool
from device.camera.reading import Asking, Doubt, Reading, which
from engine.dice import Face

TROUBLES = {
    "unclear": "is hard to read",
    "cocked": "is cocked",
    "stacked": "is on another die",
    "blurred": "is blurred",
    "hidden": "is half hidden",
    "dark": "is too dark",
}


class DiceReading(Reading):
    def __init__(self, pool: Pool) -> None:
        super().__init__(Watch("dice", pool.prompt.die.kind))
        self.pool = pool
        self.prompt = pool.prompt
        self._offer: Doubt | None = None

    @property
    def begun(self) -> bool:
        return self.pool.begun or self.doubt not in (None, self._offer)

    def see(self, observation: Observation) -> bool:
        if isinstance(observation, Unreadable):
            self.status = observation.why
        elif isinstance(observation, Thrown):
            if self.doubt and not (self.doubt.yields_to_a_throw and observation.dice):
                return False
            self._ask(self._take(observation))
        return True

    def offer(self, early: Thrown) -> None:
        """A throw that came before its prompt is never used unasked."""
        dice = self._of_the_kind(early)
        if 0 < len(dice) <= (self.prompt.up_to or len(self.pool.owed)) and not self.doubt:
            self._ask(self._ask_about_early(dice))

    def _of_the_kind(self, throw: Thrown) -> tuple[SeenDie, ...]:
        return tuple(die for die in throw.dice if die.reading.kind == self.prompt.die.kind)

    def _ask_about_early(self, dice: tuple[SeenDie, ...]) -> Asking[None]:
        shown = " ".join(self.prompt.label(die.reading.value or "?") for die in dice)
        choices, text = (f"Use {shown}", "Throw again"), "Thrown before it was asked for:"
        self._offer = Doubt(self.prompt.title, choices, text, yields_to_a_throw=True)
        if (yield self._offer) == 0:
            yield from self._take(Thrown(dice))

    def _take(self, throw: Thrown) -> Asking[None]:
        self.status = ""
        for die in throw.knocked:
            yield from self._ask_about_knocked(die)
        self.pool.count_from(len(self._of_the_kind(throw)))
        self.status = self._objection(throw)
        if not self.status:
            yield from self._place(self._of_the_kind(throw))
        if not self.pool.owed:
            self.reply = self.pool.reply()

    def _objection(self, throw: Thrown) -> str:
        kind, dice, owed = self.prompt.die.kind, self._of_the_kind(throw), len(self.pool.owed)
        if throw.dice and not dice:
            other = next((die.reading.kind for die in throw.dice if die.reading.sure), None)
            return f"Not a {other}: throw {kind}" if other else f"No {kind} seen"
        return f"{len(dice)} seen. Throw {owed}" if len(dice) > owed else ""

    def _place(self, dice: tuple[SeenDie, ...]) -> Asking[None]:
        # A doubtful die holds its place in the row, so that its neighbours keep their owners.
        places = dict(zip(dice, self.pool.owed, strict=False))
        by_colour = len(set(self.prompt.colours)) > 1
        for die in sorted(dice, key=lambda die: not die.reading.sure):
            name = f"Die {dice.index(die) + 1} from the left" if len(dice) > 1 else "The die"
            if (face := (yield from self._face(die, name))) is None:
                continue
            slot = (yield from self._slot_by_colour(die, face)) if by_colour else places[die]
            if slot is not None:
                self.pool.fill(slot, face, die)

    def _face(self, die: SeenDie, name: str) -> Asking[Face | None]:
        faces, read = self.prompt.die.distinct_faces, die.reading.value
        if die.reading.sure and read in faces:
            return read
        chosen = yield Doubt(
            "Is this right?",
            tuple(map(self.prompt.label, faces)),
            f"{name} {TROUBLES[die.reading.doubt or 'unclear']}",
            place_to_start(faces, read),
            about_a_face=True,
            yields_to_a_throw=True,
        )
        return None if chosen is None else faces[chosen]

    def _ask_about_knocked(self, die: SeenDie) -> Asking[None]:
        """A die that was still tipping over and one that the next die hit look the same from above."""
        slot, now = self.pool.slot_of_die.get(die.id), die.reading.value
        if slot is None or now is None or now not in self.prompt.die.faces:
            return
        was, label = self.pool.faces[slot], self.prompt.label
        if was is None or was == now:
            return
        choices = [(False, f"Keep the {label(was)}"), (True, f"Use the {label(now)}")]
        if (yield from which("A die turned over", choices)):
            self.pool.fill(slot, now, die)

    def _slot_by_colour(self, die: SeenDie, face: Face) -> Asking[int | None]:
        prompt = self.prompt
        owners = prompt.owners or prompt.colours
        open_slots = {(owners[slot], prompt.colours[slot]): slot for slot in reversed(self.pool.owed)}
        matching = [slot for (_, colour), slot in open_slots.items() if colour == die.reading.colour]
        if len(matching) == 1:
            return matching[0]
        choices = [(slot, f"{owner} ({colour})") for (owner, colour), slot in reversed(open_slots.items())]
        looks = f", which looks {die.reading.colour}" if die.reading.colour else ""
        return (yield from which("Whose die?", choices, f"The {prompt.label(face)}{looks}"))


def place_to_start(faces: tuple[Face, ...], guess: Face | None) -> int:
    """Without a guess, the middle number is the fewest presses from any other."""
    if guess in faces:
        return faces.index(guess)
    return (len(faces) - 1) // 2 if isinstance(faces[0], int) else 0
