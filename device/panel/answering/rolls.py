"""A roll: dice from the camera, over as many throws as it takes, or from the buttons, or the device's own."""

from dataclasses import dataclass, field
from fractions import Fraction

from device.camera.observations import SeenDie, Thrown, Unreadable, Watch
from device.loop.appliance import Appliance
from device.panel.answering.buttons import face_spinner, faces
from device.panel.answering.reply import Reply
from device.panel.menus.teaching import offer_teaching, teach_game_die, worth_offering
from device.panel.screens import BigScreen
from device.panel.widgets import Flow, Item, Menu, Showing, menu
from engine.dice import Face
from engine.journal import Sighting
from engine.prompts import Roll

DOUBTS = {
    "unclear": "is hard to read",
    "cocked": "is cocked",
    "stacked": "is on another die",
    "blurred": "is blurred",
    "hidden": "is half hidden",
    "dark": "is too dark",
}


def percent(odds: Fraction) -> str:
    """Only certainty shows as 0% or 100%."""
    return f"{min(max(round(odds * 100), int(odds > 0)), 99 + (odds == 1))}%"


@dataclass
class Pool:
    """The dice of one roll so far."""

    prompt: Roll
    faces: list[Face | None] = field(init=False)
    seen: list[Sighting | None] = field(init=False)
    complaint: str = ""
    slot_of_die: dict[int, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.faces = [None] * self.prompt.count
        self.seen = [None] * self.prompt.count

    @property
    def owed(self) -> list[int]:
        return [slot for slot, face in enumerate(self.faces) if face is None]

    @property
    def begun(self) -> bool:
        return len(self.owed) < self.prompt.count

    def fill(self, slot: int, face: Face, die: SeenDie) -> None:
        self.faces[slot] = face
        self.slot_of_die[die.id] = slot
        self.seen[slot] = Sighting(value=die.reading.value, colour=die.reading.colour, picture=die.picture)

    def reply(self, entered: list[Face] | None = None) -> Reply:
        final = entered or self.faces
        all_read = all(seen and seen.value == face for seen, face in zip(self.seen, final, strict=True))
        return Reply(final, "camera" if all_read else "buttons", tuple(self.seen) if any(self.seen) else ())


def roll(appliance: Appliance, prompt: Roll) -> Flow[Reply | None]:
    kind = prompt.die.kind
    if worth_offering(appliance, prompt.die):
        yield from offer_teaching(appliance, prompt.die)
    pool = _pool_for(appliance, prompt)
    watch = Watch("dice", kind)
    event: object = yield from _offer_early_throw(appliance, pool, watch)
    while True:
        while isinstance(event, Thrown) and appliance.watcher.knows(prompt.die):
            event = yield from _take(pool, event, watch)
        if not pool.owed:
            return pool.reply()
        event = yield Showing(_waiting(appliance, pool), watch=watch, at_prompt=not pool.begun)
        if event is None:
            return None
        if isinstance(event, Unreadable):
            pool.complaint = event.why
        elif event == "ok":
            event = yield from _other_ways(appliance, pool, watch)
        if event == "device":
            return Reply(None, "device")
        if event == "restart":
            appliance.half_entered = pool = Pool(prompt)
        if event == "teach":
            yield from teach_game_die(appliance, prompt.die)
        if event in ("up", "down", "enter") and (entered := (yield from faces(prompt, pool.faces))):
            return pool.reply(entered)


def _pool_for(appliance: Appliance, prompt: Roll) -> Pool:
    """Dice already read stay read while the players visit a menu or adjust a number."""
    kept = appliance.half_entered
    if (
        isinstance(kept, Pool)
        and (kept.prompt.key, kept.prompt.count) == (prompt.key, prompt.count)
        and kept.owed
    ):
        kept.prompt = prompt
        return kept
    appliance.half_entered = pool = Pool(prompt)
    return pool


def _offer_early_throw(appliance: Appliance, pool: Pool, watch: Watch) -> Flow[Thrown | None]:
    early = appliance.take_early_throw()
    dice = [die for die in early.dice if die.reading.kind == watch.kind] if early else []
    if not dice or len(dice) > len(pool.owed):
        return None
    shown = " ".join(pool.prompt.label(die.reading.value or "?") for die in dice)
    items = [Item(True, f"Use {shown}"), Item(False, "Throw again")]
    chosen = yield Menu(
        pool.prompt.title, items, "Thrown before it was asked for:", watch=watch, at_prompt=True
    )
    return chosen if isinstance(chosen, Thrown) else Thrown(tuple(dice)) if chosen is True else None


def _waiting(appliance: Appliance, pool: Pool) -> BigScreen:
    prompt = pool.prompt
    wanted = _some(len(pool.owed), prompt.die.kind)
    sees = appliance.camera_works and appliance.watcher.knows(prompt.die)
    by_hand = f"Up/down: enter {wanted}" if len(pool.owed) == 1 else f"Up/down: {wanted}"
    footer = pool.complaint or (f"Throw {wanted}" if sees else by_hand)
    if pool.begun:
        read = " ".join(prompt.label(face) for face in pool.faces if face is not None)
        seen = prompt.count - len(pool.owed)
        return BigScreen(prompt.title, f"{seen} of {prompt.count}", "seen", read, footer)
    odds = "" if prompt.odds is None else percent(prompt.odds)
    return BigScreen(prompt.title, prompt.target or wanted, odds, f"{prompt.text}\n{_whose(prompt)}", footer)


def _some(count: int, kind: str) -> str:
    return kind if count == 1 else f"{count} x {kind}"


def _whose(prompt: Roll) -> str:
    if prompt.colours:
        groups = dict.fromkeys(zip(prompt.owners or prompt.colours, prompt.colours, strict=True))
        return ", ".join(f"{owner}: {colour}" for owner, colour in groups) if prompt.owners else ""
    return f"Left to right: {', '.join(prompt.owners)}" if len(set(prompt.owners)) > 1 else ""


def _other_ways(appliance: Appliance, pool: Pool, watch: Watch) -> Flow[object]:
    items = [Item("enter", "Enter with buttons")]
    items.append(Item("restart", "Start this roll again") if pool.begun else Item("device", "Roll for me"))
    if appliance.camera_works and not isinstance(pool.prompt.die.faces[0], int):
        items.append(Item("teach", "Teach this die"))
    chosen: object = yield Menu(pool.prompt.title, items, watch=watch)
    return chosen


def _take(pool: Pool, throw: Thrown, watch: Watch) -> Flow[Thrown | None]:
    """Puts a throw's dice in the pool. Returns a further throw, if one came while it was asking."""
    prompt = pool.prompt
    dice = [die for die in throw.dice if die.reading.kind == watch.kind]
    pool.complaint = ""
    yield from _ask_about_knocked(pool, throw)
    if not throw.dice:
        return None
    if not dice:
        other = next((die.reading.kind for die in throw.dice if die.reading.sure), None)
        pool.complaint = f"Not a {other}: throw {watch.kind}" if other else f"No {watch.kind} seen"
        return None
    if len(dice) > len(pool.owed):
        pool.complaint = f"{len(dice)} seen. Throw {len(pool.owed)}"
        return None
    # A doubtful die holds its place in the row, so that its neighbours keep their owners.
    places = dict(zip(dice, pool.owed, strict=False))
    for die in sorted(dice, key=lambda die: not die.reading.sure):
        face: object = die.reading.value
        if not die.reading.sure or face not in prompt.die.faces:
            where = f"Die {dice.index(die) + 1} from the left" if len(dice) > 1 else "The die"
            doubt = f"{where} {DOUBTS[die.reading.doubt or 'unclear']}"
            spinner = face_spinner(prompt, "Is this right?", die.reading.value, doubt)
            spinner.footer, spinner.watch = "ok: yes  back: reroll", watch
            while isinstance(face := (yield spinner), Unreadable):
                pass
        if isinstance(face, Thrown):
            return face
        if isinstance(face, int | str):
            slot = (
                (yield from _slot_by_colour(pool, die, face)) if len(set(prompt.colours)) > 1 else places[die]
            )
            if slot is not None:
                pool.fill(slot, face, die)
    return None


def _ask_about_knocked(pool: Pool, throw: Thrown) -> Flow[None]:
    """A die that was still tipping over and one that the next die hit look the same from above."""
    for die in throw.knocked:
        slot, now = pool.slot_of_die.get(die.id), die.reading.value
        if (
            slot is None
            or now is None
            or now not in pool.prompt.die.faces
            or (was := pool.faces[slot]) in (None, now)
        ):
            continue
        items = [
            Item(False, f"Keep the {pool.prompt.label(was or '')}"),
            Item(True, f"Use the {pool.prompt.label(now)}"),
        ]
        if (yield from menu("A die turned over", items)):
            pool.fill(slot, now, die)


def _slot_by_colour(pool: Pool, die: SeenDie, face: Face) -> Flow[int | None]:
    prompt = pool.prompt
    owners = prompt.owners or prompt.colours
    open_slots = {(owners[slot], prompt.colours[slot]): slot for slot in reversed(pool.owed)}
    matching = [slot for (_, colour), slot in open_slots.items() if colour == die.reading.colour]
    if len(matching) == 1:
        return matching[0]
    items = [Item(slot, f"{owner} ({colour})") for (owner, colour), slot in reversed(open_slots.items())]
    looks = f", which looks {die.reading.colour}" if die.reading.colour else ""
    return (yield from menu("Whose die?", items, f"The {prompt.label(face)}{looks}"))
