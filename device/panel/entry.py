"""Any prompt by the buttons alone. Each flow returns None when the players back out of it."""

from collections import Counter as Tally
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from device.camera.dice import place_to_start
from device.panel.spelling import spell
from device.panel.widgets import Counter, Flow, Item, Menu, Spinner, confirm
from engine.dice import Face
from engine.prompts import Choose, Cubes, Number, Option, Order, Prompt, Roll, Several, Text

DONE, SPELL, BY_NUMBER, ANOTHER = object(), object(), object(), object()


def by_buttons(prompt: Prompt, current: Any = None) -> Flow[Any]:
    """`current` is an earlier answer to start from, as when correcting it."""
    match prompt:
        case Choose():
            return _choose(prompt, prompt.default if current is None else current)
        case Several():
            return _several(prompt)
        case Order():
            return order(prompt.title, prompt.options, prompt.text)
        case Number():
            return _number(prompt, prompt.default if current is None else current)
        case Text():
            return _text(prompt if current is None else prompt.model_copy(update={"default": current}))
        case Roll():
            return faces(prompt, [None] * prompt.count, current)
        case Cubes():
            return cubes(prompt, current or [])


def _item(option: Option, mark: str = "") -> Item[str]:
    label = f"{mark}{'! ' if option.warning else ''}{option.label}"
    return Item(option.id, label, option.warning or option.hint)


def option_menu(prompt: Choose, preselected: str | None) -> Menu:
    ids = [option.id for option in prompt.options]
    items = [_item(option) for option in prompt.options]
    return Menu(prompt.title, items, prompt.text, ids.index(preselected or ids[0]), at_prompt=True)


def going_ahead(option: Option) -> Flow[bool]:
    return not option.warning or (yield from confirm(option.label, option.warning, "Go ahead anyway"))


def _choose(prompt: Choose, preselected: str | None) -> Flow[str | None]:
    choices = option_menu(prompt, preselected)
    while (chosen := (yield choices)) is not None:
        if (yield from going_ahead(prompt.options[choices.selected])):
            return str(chosen)
    return None


def _several(prompt: Several) -> Flow[list[str] | None]:
    ticked = list(prompt.default)
    selected = 0 if len(ticked) >= prompt.fewest else 1
    touched = False
    while True:
        owed = prompt.fewest - len(ticked)
        done = f"Tick {owed} more" if owed > 0 else f"Done ({len(ticked) or 'none'})"
        items = [_item(option, "[x] " if option.id in ticked else "[ ] ") for option in prompt.options]
        choices = Menu(prompt.title, [Item(DONE, done), *items], prompt.text, selected, at_prompt=not touched)
        chosen = yield choices
        selected = choices.selected
        if chosen is None:
            return None
        if chosen is DONE:
            if owed <= 0:
                return ticked
            continue
        touched = True
        ticked = (
            [one for one in ticked if one != chosen]
            if chosen in ticked
            else [*ticked, chosen][-prompt.most :]
        )
        if len(ticked) == prompt.most:
            selected = 0


def order(
    title: str, options: Sequence[Option], text: str = "", *, at_prompt: bool = True
) -> Flow[list[str] | None]:
    placed: list[str] = []
    while len(left := [option for option in options if option.id not in placed]) > 1:
        asking = f"Who is number {len(placed) + 1}?" if placed else f"{text} Who is first?".strip()
        chosen = yield Menu(
            title, [_item(option) for option in left], asking, at_prompt=at_prompt and not placed
        )
        if chosen is not None:
            placed.append(chosen)
        elif placed:
            placed.pop()
        else:
            return None
    return [*placed, *(option.id for option in left)]


def _number(prompt: Number, start: int) -> Flow[int | None]:
    value: int | None = yield Counter(
        prompt.title, prompt.low, prompt.high, start, prompt.text, at_prompt=True
    )
    return value


def _name_item(prompt: Text, name: str) -> Item[Any]:
    return Item(name, f"New: {name}" if prompt.deck and name == prompt.default else name)


def _text(prompt: Text) -> Flow[str | None]:
    """The cards that this table has used make a short ring, and one row of it leads to every other name."""
    if not prompt.shortlist:
        return (yield from _any_name(prompt))
    items = [_name_item(prompt, name) for name in prompt.shortlist]
    items.insert(len(items) - (prompt.default in prompt.shortlist), Item(ANOTHER, "Another card..."))
    start = prompt.shortlist.index(prompt.usual) if prompt.usual in prompt.shortlist else 0
    choices = Menu(prompt.title, items, prompt.text, start, at_prompt=True)
    while (chosen := (yield choices)) is ANOTHER:
        if name := (yield from _any_name(prompt)):
            return name
    return None if chosen is None else str(chosen)


def _any_name(prompt: Text) -> Flow[str | None]:
    """The new name comes last, which is one press up from the first."""
    listed = {prompt.default, *prompt.shortlist}
    known = [_name_item(prompt, name) for name in prompt.suggestions if name not in listed]
    fresh, spelling = _name_item(prompt, prompt.default), Item(SPELL, "Spell it...")
    typing = [spelling, Item(BY_NUMBER, "By its number...")] if prompt.numbered else [spelling]
    if prompt.shortlist:
        items = [*typing, *known, fresh]
    elif prompt.deck and known and known[0].value not in prompt.in_play:
        items = [*known, *typing[::-1], fresh]
    else:
        items = [fresh, *known, *typing[::-1]]
    first_list = not prompt.shortlist
    while (chosen := (yield Menu(prompt.title, items, prompt.text, at_prompt=first_list))) in (
        SPELL,
        BY_NUMBER,
    ):
        if chosen is BY_NUMBER:
            if number := (yield Counter("Card number", 1, prompt.numbered, (prompt.numbered + 1) // 2)):
                return f"#{number}"
        elif spelt := (yield from spell(prompt.title)):
            return spelt
    return None if chosen is None else str(chosen)


def _face_spinner(prompt: Roll, title: str, start: Face | None, text: str = "") -> Spinner:
    options = prompt.die.distinct_faces
    selected = place_to_start(options, start)
    return Spinner(title, [Item(face, prompt.label(face)) for face in options], selected, text)


def faces(
    prompt: Roll, known: Sequence[Face | None], start: Sequence[Face] | None = None
) -> Flow[list[Face] | None]:
    """Fills the gaps in `known`, one die after another. Back returns to the die before."""
    entered = list(known)
    gaps = [slot for slot, face in enumerate(known) if face is None]
    at = 0
    while 0 <= at < len(gaps):
        slot = gaps[at]
        guess = entered[slot] or (start[slot] if start else None)
        whose = f": {prompt.owners[slot]}" if prompt.owners else ""
        which = (
            f"Die {slot + 1} of {len(known)}{whose}" if len(known) > 1 else f"Your {prompt.die.kind}{whose}"
        )
        face = yield _face_spinner(prompt, prompt.title, guess, f"{which}\n{prompt.target}")
        if face is None:
            at -= 1
        else:
            entered[slot] = face
            at += 1
    return None if at < 0 else [face for face in entered if face is not None]


def cubes(
    prompt: Cubes, start: Sequence[Sequence[str]], *, at_prompt: bool = False
) -> Flow[list[list[str]] | None]:
    """Each ok adds a cube to a zone, or to the line between two."""
    tally = Tally(tuple(cube) for cube in start)
    lines = [pair for pair in pairwise(prompt.zones) if "off" not in pair]
    places = list(dict.fromkeys([*((zone,) for zone in prompt.zones), *lines, *tally]))
    selected = 0 if tally else 1
    while True:
        items: list[Item[Any]] = [Item(DONE, f"Done ({tally.total()} of {prompt.most})")]
        items += [Item(place, f"{tally[place] or '-'} {'/'.join(place)}") for place in places]
        choices = Menu(
            prompt.title,
            [*items, Item((), "Start again")],
            selected=selected,
            at_prompt=at_prompt and not tally,
        )
        chosen = yield choices
        selected = choices.selected
        if chosen is None:
            return None
        if chosen is DONE:
            return [list(place) for place in tally.elements()]
        if chosen:
            tally[chosen] += 1
            selected = 0 if tally.total() == prompt.most else selected
        else:
            tally.clear()
            selected = 1
