import string

import pytest

from device.panel.canvas import COLUMNS
from device.panel.spelling import END, Speller


def presses_for(speller, character):
    """The buttons that spell it, and what the last of them ended with."""
    before, buttons, done = speller.typed, [], None
    while speller.typed == before and not done:
        assert max(map(len, speller.screen().items)) <= COLUMNS
        buttons.append(speller.button_towards(character))
        done = speller.press(buttons[-1])
    return buttons, done


@pytest.mark.parametrize(
    ("characters", "most"), [("ABCDEFGHIJKLMNOPQRSTUVW ", 3), ("XYZ", 4), (string.digits, 6)]
)
def test_every_character_is_a_few_presses_away(characters, most):
    for character in characters:
        speller = Speller("Name", 20)
        assert len(presses_for(speller, character)[0]) <= most
        assert speller.typed == character


def test_the_screen_says_what_each_button_takes():
    speller = Speller("Name", 20, "OG")
    assert speller.screen().items == ("up: ABCDEFGHI", "ok: JKLMNOPQR", "down: S-Z, space/end")
    speller.press("ok")
    speller.press("down")
    assert (speller.screen().text, speller.screen().items) == ("Og_", ("up: P", "ok: Q", "down: R"))


def test_a_name_ends_when_told_to_or_when_it_is_full():
    assert presses_for(Speller("Name", 20, "OGRE"), END)[1].value == "OGRE"
    assert presses_for(Speller("Name", 4, "OGR"), "E")[1].value == "OGRE"


def test_back_leaves_a_third_then_rubs_out_then_gives_up():
    speller = Speller("Name", 20, "O")
    speller.press("up")
    assert (speller.press("back"), speller.typed) == (None, "O")
    assert (speller.press("back"), speller.typed) == (None, "")
    assert speller.press("back").value == ""
