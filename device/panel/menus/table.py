"""What the back button offers during a game: adjusting a number, and correcting a roll."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from pydantic import JsonValue

from device.panel.entry import by_buttons
from device.panel.menus.status import recent_moves
from device.panel.widgets import Action, Counter, Flow, Item, confirm, menu, message
from device.play import Play
from engine.dials import Dial
from engine.journal import AUTOMATIC_SOURCES, Answer, Source
from engine.prompts import Prompt


def adjust(play: Play) -> Flow[None]:
    match = play.open_match
    dials = match.game.dials(match.state)
    groups = [Item(group, group) for group in dict.fromkeys(dial.group for dial in dials)]
    if not groups:
        yield from message("Adjust", "No numbers are in play yet.")
        return
    if (group := (yield from menu("Adjust whose?", groups))) is None:
        return
    numbers = [Item(dial, f"{dial.label} {dial.value(match.state)}") for dial in dials if dial.group == group]
    if (dial := (yield from menu(group, numbers))) is None:
        return
    yield from _turn(play, dial)


def shortcuts(play: Play) -> tuple[list[Item[Action]], int]:
    """The table menu's first items, and where its cursor starts: at the Health of whoever is to act.

    Upwards from there come the ways back to what the last move assumed, and then the game's own items.
    """
    match = play.open_match
    items: list[Item[Action]] = [
        Item(partial(play.interrupt, one.id), one.label) for one in reversed(match.interruptions)
    ]
    selected = len(items)
    if match.game.id == match.game.owner_id and (dials := match.game.dials(match.state)):
        health, above = dials[0], f"up: {items[-1].label}" if match.assumed else ""
        label = f"{health.group} {health.label} {health.value(match.state)}"
        items.append(Item(partial(_turn, play, health, -1), label, above))
    return items, selected


def _turn(play: Play, dial: Dial, likely_change: int = 0) -> Flow[None]:
    match = play.open_match
    now, bonus = dial.value(match.state), match.state.bonus(dial.id)
    low, high = dial.low + bonus, dial.high + bonus
    start = max(low, now + likely_change)
    wanted = yield Counter(f"{dial.group} {dial.label}", low, high, start, f"Was {now}", now)
    if wanted in (None, now):
        return
    until: str | None = ""
    if dial.timed and match.game.expiries:
        spans = [
            *(Item(expiry, label.capitalize()) for expiry, label in match.game.expiries.items()),
            Item("", "For good"),
        ]
        until = yield from menu("For how long?", spans)
    if until is not None:
        play.adjust(dial.id, wanted - now, until or None)


class Answered(NamedTuple):
    prompt_id: int
    """Of the prompt that was open when it was listed."""
    position: int
    asked: Prompt
    value: JsonValue
    source: Source


def check_last_rolls(play: Play, source: Callable[[], Source]) -> Flow[None]:
    """After a knock, which can take three throws to notice."""
    while rolls := [one for one in _correctable(play) if one.value.source == "camera"][:3]:
        items: list[Item[Any]] = [Item(None, "They are right"), *rolls]
        if (chosen := (yield from menu("The camera moved", items, "Check these rolls"))) is None:
            return
        yield from _correct(play, chosen, source)


def correct(play: Play, source: Callable[[], Source]) -> Flow[None]:
    if not (rolls := _correctable(play)):
        yield from message("Correct", "Nothing has been rolled lately.")
        return
    given = next((at for at, one in enumerate(rolls) if one.value.source not in AUTOMATIC_SOURCES), 0)
    if chosen := (yield from menu("Correct which?", rolls, selected=given)):
        yield from _correct(play, chosen, source)


def _correctable(play: Play) -> list[Item[Answered]]:
    return [
        Item(
            Answered(play.prompt_id, at, entry.asked, entry.move.value, entry.move.source),
            f"{entry.asked.describe(entry.move.value)}: {entry.asked.title}",
        )
        for at, entry in recent_moves(play)
        if entry.asked and isinstance(entry.move, Answer)
    ]


def _correct(play: Play, chosen: Answered, source: Callable[[], Source]) -> Flow[None]:
    prompt_id, position, asked, before, _ = chosen
    if (value := (yield from by_buttons(asked, before))) in (None, before):
        return
    play.expect(prompt_id)
    correction = play.open_match.plan_correction(position, value, source())
    lost = "; ".join(correction.dropped)
    if not lost or (yield from confirm(f"Drops {len(correction.dropped)} later moves", lost, "Correct it")):
        play.correct(correction)
