import numpy as np
import pytest

from tests.vision.cards.photographs import photograph
from vision.cards import printing, read_look, text, the_card_in
from vision.cards.looks import unpacked
from vision.errors import VisionError
from vision.render.cards import Card, draw_card


def read(picture):
    return read_look(picture, the_card_in(picture))


@pytest.mark.parametrize(
    ("card", "turn"),
    [
        (Card("Cave Troll", (4, 12, 2)), 0),
        (Card("Demon's Maw", (1, 7, 0, 9, 6)), 100),
        (Card("Ogre", (-2, 8)), 190),
    ],
)
def test_the_title_and_numbers_are_read_and_the_look_turned_upright(card, turn):
    look = read(photograph(card, turn=turn, seed=turn))
    in_rows = sorted(look.numerals, key=lambda numeral: (round(numeral.y * 9), numeral.x))
    assert (look.title, tuple(numeral.value for numeral in in_rows)) == (card.title, card.numbers)
    assert (in_rows[0].x, in_rows[0].y) == pytest.approx((0.17, 0.79), abs=0.03)
    kept = unpacked(look.jpeg)
    assert kept[45, 60:300].mean() > kept[-45, 200:330].mean() + 30


def test_a_card_without_print_has_no_title():
    scan = np.rot90(draw_card(Card("Cave Troll"))[108:382, 60:444]).copy()
    assert read(scan).title is None


def test_missing_weights_are_named(monkeypatch, tmp_path):
    monkeypatch.setattr(text, "WEIGHTS", tmp_path)
    with pytest.raises(VisionError, match="text reader is missing"):
        read(draw_card(Card("Cave Troll")))


@pytest.mark.parametrize(
    ("read", "meant"), [("Cave lmp", "Cave Imp"), ("GobIin TrolI", "Goblin Troll"), ("WlSP II", "WISP II")]
)
def test_a_capital_i_and_a_small_l_are_told_by_their_neighbours(read, meant):
    assert printing._with_i_and_l_sorted(read) == meant


def test_a_line_beyond_the_cards_edge_is_passed_over():
    blank = np.full((100, 80, 3), 200, np.uint8)
    assert printing._read(blank, [(80, 10, 140, 30)], ())[1:] == (None, ())
