"""Only the OLED shortens a name, and the map tells every figure apart."""

import pytest

from device.history import log_as_csv
from device.panel.canvas import shortened
from device.panel.draw import page_count
from device.panel.screens import BigScreen
from engine.games import load_game
from engine.testing import Table
from engine.view import MapCell, MapView, Token

LONG = "Alexandra the Unready of Mercia"


@pytest.mark.parametrize(
    ("text", "columns", "shown"),
    [
        ("Orc 2 v Elf", 21, "Orc 2 v Elf"),
        ("Dread Warrior 2 v Barbarian", 21, "Dread Warr. 2 v Barb."),
        ("Barbarian 2", 6, "Bar. 2"),
        ("One two six ten red cat 12", 21, "One two six ten.. 12"),
    ],
)
def test_the_oled_abbreviates_the_longest_words_and_keeps_numbers(text, columns, shown):
    assert shortened(text, columns) == shown


def test_a_long_title_turns_no_page():
    assert page_count(BigScreen("Dread Warrior 2 v Barbarian", "3 AD")) == 1


def test_a_long_name_is_whole_in_the_view_and_the_export():
    game = load_game("infinities")
    table = Table(game).say("skirmish", 2, LONG, LONG)
    assert [player.name for player in table.state.players] == [LONG, f"{LONG} 2"]
    assert game.view(table.state).panels[0].rows[0][0].name == LONG
    assert LONG in log_as_csv(table.match.journal)


def labels(*figures):
    cells = [
        MapCell(cell=(at, 0), sides=(), tokens=(Token(label=label, name=name),))
        for at, (label, name) in enumerate(figures)
    ]
    return {cell.tokens[0].name: cell.tokens[0].label for cell in MapView(grid="square", cells=cells).cells}


def test_no_two_figures_share_a_map_label_wherever_they_stand():
    figures = [
        ("Go2", "Goblin 2"),
        ("Go2", "Gorgon 2"),
        ("Gr2", "Grub 2"),
        ("War", "Warrior"),
        ("War", "Warlock"),
    ]
    figures += [("L", "Lich"), ("L", "Lamia")]
    assert list(labels(*figures).values()) == ["Go2", "Gg2", "Gr2", "Wai", "War", "Li", "L"]
    assert labels(*figures) == labels(*reversed(figures))
