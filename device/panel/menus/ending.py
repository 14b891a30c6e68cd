"""The end of a game: its last outcome, and then the recap."""

from collections.abc import Callable
from functools import partial

from device.panel.menus.status import show_log, show_status
from device.panel.screens import TableScreen
from device.panel.widgets import REDRAW, Flow, Item, Menu, Showing
from device.play import Play
from device.recap import Recap, recap_of


def recap_screen(recap: Recap) -> TableScreen:
    """The widest heading comes first, where it may overhang the names."""
    shown = 4 if any(hero.luck for hero in recap.heroes) else 3
    rows = [
        [
            "-" if figure in (None, "") else str(figure)
            for figure in (one.worst, one.best, one.damage, one.luck)
        ]
        for one in recap.heroes
    ]
    return TableScreen(
        recap.title if recap.whole else f"{recap.title} (part)",
        ("Worst", "Best", "Dmg", "Luck")[:shown],
        tuple((hero.name, *row[:shown]) for hero, row in zip(recap.heroes, rows, strict=True)),
    )


def game_over(play: Play, has_been_read: Callable[[], bool]) -> Flow[bool]:
    """Says whether the players are done with it. The recap comes by itself, and ok leads home from both."""
    match = play.open_match
    recap = recap_of(match.journal)
    assert recap
    items: list[Item[object]] = [
        Item(None, "Home"),
        *([Item(REDRAW, "Recap")] if recap.heroes else []),
        Item(partial(show_status, play), "Final state"),
        Item(partial(show_log, play), "Log"),
        *([Item(play.undo, f"Undo: {match.undoable}")] if match.undoable else []),
        *(Item(partial(play.interrupt, one.id), one.label) for one in reversed(match.interruptions)),
    ]
    menu = Menu(recap.title, items, recap.text, at_prompt=True)
    menu.until = lambda: bool(recap.heroes) and not menu.selected and has_been_read()
    chosen = yield menu
    if chosen is REDRAW and (yield Showing(recap_screen(recap), at_prompt=True)) != "ok":
        return False
    if callable(chosen):
        yield from chosen() or ()
        return False
    play.put_away()
    return True
