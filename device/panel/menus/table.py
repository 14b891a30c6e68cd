"""What the back button offers during a game: look, adjust, correct, or do something out of turn."""

from collections.abc import Callable
from functools import partial

from device.loop.appliance import Appliance
from device.panel.answering.buttons import by_buttons
from device.panel.menus.cards import edit_cards
from device.panel.menus.joining import join_by_phone
from device.panel.panel import verdict_screen
from device.panel.screens import Screen
from device.panel.widgets import Counter, Flow, Item, Showing, browse, confirm, menu, message
from engine.journal import Answer, Entry
from engine.view import Piece, Stat

RECENT_MOVES = 60


def table_menu(appliance: Appliance) -> Flow[None]:
    play = appliance.play
    match = play.open_match
    assert play.view
    items: list[Item[Callable[[], Flow[None] | None]]] = [
        Item(partial(_adjust, appliance), "Adjust a number"),
        Item(partial(_correct, appliance), "Correct a roll"),
        Item(partial(show_status, appliance), "Status"),
        Item(partial(show_log, appliance), "Log"),
        *(Item(partial(play.interrupt, one.id), one.label) for one in match.interruptions),
        Item(partial(edit_cards, appliance, match.game), "Cards"),
        Item(partial(join_by_phone, appliance), "Join by phone"),
    ]
    if appliance.faults:
        items.append(Item(partial(show_faults, appliance), "! Faults"))
    items.append(Item(partial(setattr, appliance, "at_home", True), "Home (game is saved)"))
    if chosen := (yield from menu(play.view.headline, items)):
        yield from chosen() or ()


def show_faults(appliance: Appliance) -> Flow[None]:
    for part, fault in list(appliance.faults.items()):
        yield from message(f"Fault: {part}", fault)
    # Unlike a part's fault, this one is only news.
    appliance.faults.pop("store", None)


def _adjust(appliance: Appliance) -> Flow[None]:
    match = appliance.play.open_match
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
    now, bonus = dial.value(match.state), match.state.bonus(dial.id)
    wanted = yield Counter(f"{group} {dial.label}", dial.low + bonus, dial.high + bonus, now, f"Was {now}")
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
        appliance.play.adjust(dial.id, wanted - now, until or None)


def _recent(appliance: Appliance) -> list[tuple[int, Entry]]:
    journal = appliance.play.open_match.journal
    return [(at, journal[at]) for at in reversed(range(max(0, len(journal) - RECENT_MOVES), len(journal)))]


def _correct(appliance: Appliance) -> Flow[None]:
    play = appliance.play
    rolls = [
        Item(
            (at, entry.asked, entry.move.value),
            f"{entry.asked.describe(entry.move.value)}: {entry.asked.title}",
        )
        for at, entry in _recent(appliance)
        if entry.asked and isinstance(entry.move, Answer)
    ]
    if not rolls:
        yield from message("Correct", "Nothing has been rolled lately.")
        return
    prompt_id = play.prompt_id
    if (chosen := (yield from menu("Correct which?", rolls))) is None:
        return
    position, asked, before = chosen
    if (value := (yield from by_buttons(asked, before))) in (None, before):
        return
    play.expect(prompt_id)
    correction = play.open_match.plan_correction(position, value, appliance.pressed_from)
    lost = "; ".join(correction.dropped)
    if not lost or (yield from confirm(f"Drops {len(correction.dropped)} later moves", lost, "Correct it")):
        play.correct(correction)


def _stat(stat: Stat) -> str:
    most = "" if stat.most is None else f"/{stat.most}"
    return f"{stat.label} {stat.value}{most}{' (assumed)' * stat.assumed}"


def _details(piece: Piece) -> list[str]:
    return [line for line in (*map(_stat, piece.stats), *piece.tags, piece.note) if line]


def show_status(appliance: Appliance) -> Flow[None]:
    view = appliance.play.view
    assert view
    items: list[Item[Piece | None]] = [Item(None, _stat(stat)) for stat in view.stats]
    for panel in view.panels:
        items.append(Item(None, f"-- {panel.title} --"))
        for piece in (piece for row in panel.rows for piece in row if piece):
            items.append(Item(piece, f"{'>' * piece.active}{piece.name}", ", ".join(_details(piece))))

    def inspect(piece: Piece) -> Flow[None]:
        yield from menu(piece.name, [Item(None, line) for line in _details(piece) or ["Nothing more"]])

    yield from browse(view.headline, lambda: items or [Item(None, "Nothing yet")], inspect)


def show_log(appliance: Appliance) -> Flow[None]:
    items: list[Item[Screen | None]] = []
    for _, entry in _recent(appliance):
        for notice in reversed(entry.notices):
            items.append(Item(verdict_screen(notice), f"{notice.verdict} {notice.text}".strip()))
        items.append(
            Item(None, f"> {entry.summary}", entry.move.source if isinstance(entry.move, Answer) else "")
        )

    def show(screen: Screen) -> Flow[None]:
        yield Showing(screen)

    yield from browse("Log, newest first", lambda: items, show)
