"""What there is to look at: the state of play, the log and any faults."""

from device.panel.panel import verdict_screen
from device.panel.screens import Screen
from device.panel.widgets import Flow, Item, Showing, browse, menu, message
from device.play import Play
from engine.journal import Answer, Entry
from engine.view import Piece, Stat

RECENT_MOVES = 60


def recent_moves(play: Play) -> list[tuple[int, Entry]]:
    journal = play.open_match.journal
    return [(at, journal[at]) for at in reversed(range(max(0, len(journal) - RECENT_MOVES), len(journal)))]


def _stat(stat: Stat) -> str:
    most = "" if stat.most is None else f"/{stat.most}"
    return f"{stat.label} {stat.value}{most}{' (assumed)' if stat.assumed else ''}"


def _details(piece: Piece) -> list[str]:
    return [line for line in (*map(_stat, piece.stats), *piece.tags, piece.note) if line]


def show_status(play: Play) -> Flow[None]:
    view = play.view
    assert view
    items: list[Item[Piece | None]] = [Item(None, _stat(stat)) for stat in view.stats]
    for panel in view.panels:
        items.append(Item(None, f"-- {panel.title} --"))
        for piece in (piece for row in panel.rows for piece in row if piece):
            items.append(
                Item(piece, f">{piece.name}" if piece.active else piece.name, ", ".join(_details(piece)))
            )
    if rules := play.open_match.house_rules:
        items.append(Item(None, "-- House rules --"))
        items += [Item(None, rule.label, rule.help) for rule in rules]

    def inspect(piece: Piece) -> Flow[None]:
        yield from menu(piece.name, [Item(None, line) for line in _details(piece) or ["Nothing more"]])

    yield from browse(view.headline, lambda: items or [Item(None, "Nothing yet")], inspect)


def show_log(play: Play) -> Flow[None]:
    items: list[Item[Screen | None]] = []
    for _, entry in recent_moves(play):
        for notice in reversed(entry.notices):
            items.append(Item(verdict_screen(notice), f"{notice.verdict} {notice.text}".strip()))
        items.append(
            Item(None, f"> {entry.summary}", entry.move.source if isinstance(entry.move, Answer) else "")
        )

    def show(screen: Screen) -> Flow[None]:
        yield Showing(screen)

    yield from browse("Log, newest first", lambda: items, show)


def show_faults(faults: dict[str, str]) -> Flow[None]:
    for part, fault in list(faults.items()):
        yield from message(f"Fault: {part}", fault)
    # Unlike a part's fault, this one is only news.
    faults.pop("store", None)
