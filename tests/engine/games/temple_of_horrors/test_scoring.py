from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from engine.games.temple_of_horrors.rolling.dice_variant import as_cubes, odds
from engine.games.temple_of_horrors.rolling.scoring import UNLIMITED, Aim, Terms, Throw, choices, scores
from tests.engine.games.temple_of_horrors.scene import cubes

ANY = Aim(UNLIMITED, UNLIMITED)


def results(letters, aim=ANY, **terms):
    return {
        (one.damage, one.dodge, one.wounds) for one in choices(Throw.of(cubes(letters)), Terms(**terms), aim)
    }


def test_toh_e1_three_reds_and_a_stray_go_to_the_reserve():
    throw = Throw.of(cubes("R R R X O Y"))
    assert (throw.reds_lost + throw.strays, throw.on_board) == (4, 2)
    assert results("R R R X O Y") == {(1, 1, 0)}


def test_toh_e2_a_straddler_counts_in_either_band():
    assert results("R R K OY W") == {(5, 1, 0), (6, 0, 0)}


def test_toh_e3_a_penalty_lowers_the_best_cube_after_the_red_rule():
    assert results("R R O O", to_hit=-1) == {(1, 1, 0)}


def test_toh_e4_a_fumble_costs_damage_or_a_wound():
    assert results("R O F") == {(2, 0, 0), (4, 0, 1)}


def test_toh_e5_a_shot_with_two_to_hit():
    assert results("R R K Y Y Y") == {(5, 3, 0)}
    assert 7 in {one.damage for one in scores(Throw.of(cubes("R R K Y Y Y")), Terms(to_hit=2))}
    # The rule also lets one cube move twice, which does better than the example's two cubes once.
    assert results("R R K Y Y Y", Aim(damage=9), to_hit=2) == {(8, 2, 0)}


def test_toh_e16_a_save_is_pairs_of_damage_and_dodge():
    assert [choices(Throw.of(cubes(one)), Terms(), Aim(dc=9))[0].save for one in ("K G G", "O O G G")] == [
        4,
        2,
    ]


def test_toh_e22_a_sword_doubles_one_cube_of_its_band():
    assert results("R O O", meeples=("red",)) == {(8, 0, 0)}


@pytest.mark.parametrize(
    ("letters", "terms", "expected"),
    [
        ("KR RO Y", {}, {(0, 1, 0)}),
        ("KR", {}, {(5, 0, 0)}),
        ("K GF", {}, {(3, 0, 0), (5, 0, 1)}),
        ("KW", {}, {(5, 0, 0)}),
        ("R O", {"to_hit": 1}, {(6, 0, 0)}),
        ("O O", {"to_hit": 2}, {(6, 0, 0)}),
        ("G", {"to_hit": 3}, {(0, 2, 0)}),
        ("K R", {"to_hit": -2}, {(4, 0, 0)}),
        ("K", {"to_hit": -2}, {(3, 0, 0)}),
        ("Y G", {"to_hit": -2}, {(0, 2, 0)}),
        ("K O", {"to_hit": -1, "house_rules": ("penalty-removes",)}, {(1, 0, 0)}),
        ("Y Y", {"house_rules": ("yellow-damages",)}, {(2, 2, 0)}),
        ("O Y", {"damage": ((-2, "Mage"),), "dodge": ((-2, "Mage"),)}, {(0, 0, 0)}),
        ("O F F F", {}, {(1, 0, 1)}),
        ("R F F F", {"house_rules": ("wound-per-fumble",)}, {(1, 0, 2), (3, 0, 3)}),
        ("O O O", {"meeples": ("orange", "orange", "black")}, {(5, 0, 0)}),
        ("K O", {"meeples": ("black", "black"), "tripled": ("black",)}, {(16, 0, 0)}),
        ("K G Y", {"fleeing": True}, {(5, 1, 0)}),
        ("K G Y", {"fleeing": True, "house_rules": ("flee-highest-band",)}, {(0, 3, 0)}),
    ],
)
def test_the_rolling_procedure(letters, terms, expected):
    assert results(letters, **terms) == expected


def test_a_choice_that_cannot_matter_is_not_offered():
    assert results("K OY", Aim(damage=5, dodge=4)) == {(5, 1, 0)}
    assert results("R O G F", Aim(damage=9)) == {(4, 0, 0)}


def test_the_first_choice_kills_unless_that_is_fatal():
    throw = Throw.of(cubes("R O OY"))
    assert choices(throw, Terms(), Aim(5, 2))[0].damage == 5
    assert choices(throw, Terms(), Aim(5, 2, spare_hp=1))[0].dodge == 1


@pytest.mark.parametrize("aim", [Aim(damage=5), Aim(dc=2)])
@pytest.mark.parametrize(
    "terms",
    [
        Terms(damage=((-1, "class"),)),
        Terms(to_hit=2),
        Terms(to_hit=-1, meeples=("red", "green"), tripled=("red",)),
        Terms(to_hit=1, house_rules=("dice-red-rule", "yellow-damages")),
    ],
)
def test_d12_odds_match_brute_force(aim, terms):
    red_rule = "dice-red-rule" in terms.house_rules
    throws = Counter(
        Throw.of(as_cubes(faces), red_rule=red_rule) for faces in product(range(1, 13), repeat=3)
    )
    good = sum(
        ways
        for throw, ways in throws.items()
        if any(one.save >= aim.dc if aim.dc else one.damage >= aim.damage for one in scores(throw, terms))
    )
    assert odds(3, terms, aim) == Fraction(good, 12**3)


def test_one_to_hit_lets_a_red_d12_kill_as_a_black_does():
    assert [odds(1, Terms(to_hit=bonus), Aim(damage=5)) for bonus in (-1, 0, 1)] == [
        0,
        Fraction(1, 12),
        Fraction(3, 12),
    ]
