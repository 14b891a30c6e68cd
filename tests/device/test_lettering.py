import pytest

from device.panel.draw import draw
from device.panel.lettering import legible
from device.panel.screens import VerdictScreen


@pytest.mark.parametrize("name", ["Żółw i Wąż", "Škřítek", "Ağaç İblisi", "Δράκος ΐ", "Гоблин Ёж Їжак ґ"])
def test_latin_greek_and_cyrillic_names_are_drawn_as_they_are(name):
    assert legible(name) == name
    with_question_marks = name.encode("latin-1", "replace").decode("latin-1")
    assert draw(VerdictScreen("", "", (name,))) != draw(VerdictScreen("", "", (with_question_marks,)))


def test_what_the_font_lacks_comes_as_near_as_it_can():
    assert legible("Rồng lửa") == "Rông lưa"
    assert legible("🧙\u200d♀️ Witch") == "? Witch"
