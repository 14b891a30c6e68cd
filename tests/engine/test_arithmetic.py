from fractions import Fraction
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from engine.asking import roll_numbers
from engine.dice import D6, D20, Die, chance, numbered, totals
from engine.testing import run
from engine.working import Sum


@given(st.integers(2, 6), st.integers(0, 4), st.integers(0, 24))
def test_odds_agree_with_counting_every_throw(sides, count, target):
    throws = list(product(range(1, sides + 1), repeat=count))
    counted = Fraction(sum(sum(throw) <= target for throw in throws), len(throws))
    assert chance(numbered(sides), lambda total: total <= target, count) == counted


def test_a_symbol_on_three_sides_counts_three_times():
    die = Die(kind="x", faces=("hit", "hit", "hit", "a", "a", "b"))
    assert totals(die, 2, lambda face: int(face == "hit"))[2] == Fraction(1, 4)
    assert chance(D20, lambda total: total <= 14) == Fraction(7, 10)


def test_a_pool_of_no_dice_asks_nothing():
    assert run(roll_numbers("k", "Nothing", D6, 0)) == []


def test_a_sum_shows_its_working():
    hit = Sum.of(15, "Hit").minus(1, "Archer").plus(0, "nothing")
    assert (hit.value, str(hit), hit.explained) == (14, "15 - 1 = 14", "15 Hit - 1 Archer = 14")
    assert str(Sum.of(2).minus(3).at_least(0)) == "2 - 3, min 0 = 0"
    assert str(Sum.of(7)) == "7"
