import csv
from collections import Counter
from random import Random

import pytest

from device.history.fairness import (
    FALSE_ALARMS,
    Rolls,
    Seen,
    chi_squared_tail,
    histogram,
    histograms_of,
    wilson_interval,
)
from engine.dice import D6, D10, D12, D20, Die
from engine.games.axianquest.dice import COMBAT_DIE
from engine.games.infinities.decks import ACTION_DIE
from engine.prompts import Roll, Text

ROLL = Roll(key="roll", title="Roll", die=D20)


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [
        (3.841, 1, 0.05),
        (9.210, 2, 0.01),
        (11.070, 5, 0.05),
        (18.307, 10, 0.05),
        (36.191, 19, 0.01),
        (0, 5, 1),
    ],
)
def test_the_tail_matches_the_printed_tables(statistic, freedom, tail):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


def test_intervals():
    assert wilson_interval(5, 10) == pytest.approx((0.2366, 0.7634), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson_interval(0, 0) == pytest.approx((0, 1))


def test_fair_dice_are_seldom_accused_and_a_loaded_one_is_caught():
    rng = Random(0)

    def verdict(weights, rolls):
        return histogram(D20, None, Counter(rng.choices(D20.faces, weights, k=rolls))).verdict

    assert Counter(verdict(None, 200) for _ in range(1000))["looks biased"] <= 20
    assert verdict([1] * 19 + [3], 1000) == "looks biased"
    assert verdict([0] * 19 + [1], 99) == "too few rolls"
    assert histogram(D6, None, {6: 100_000}).verdict == "looks biased"


def test_a_symbol_on_three_sides_is_expected_three_times_as_often():
    die = Die(kind="skull", faces=("skull",) * 3 + ("hero",) * 2 + ("monster",))
    assert histogram(die, None, {"skull": 300, "hero": 200, "monster": 100}).verdict == "no sign of bias"
    assert histogram(die, None, {"skull": 200, "hero": 200, "monster": 200}).verdict == "looks biased"


def seen_by_a_fussy_camera(rng, die, throws):
    """The last face has another colour to it, the first has none, and the middle one is often misread."""
    first, middle, last = (die.faces[at] for at in (0, len(die.faces) // 2, -1))
    return Rolls(
        Seen(
            die, {first: None, last: "black"}.get(face, "white"), face, face == middle and rng.random() < 0.5
        )
        for face in rng.choices(die.faces, k=throws)
    )


@pytest.mark.parametrize("throws", [100, 400])
def test_a_table_of_fair_dice_of_every_kind_is_accused_at_no_more_than_the_stated_rate(throws):
    rng, tables, accused = Random(throws), 200, 0
    for _ in range(tables):
        rolls = Rolls()
        for die in (D6, D10, D12, D20, COMBAT_DIE, ACTION_DIE):
            rolls.update(seen_by_a_fussy_camera(rng, die, throws))
        accused += any(one.verdict == "looks biased" for one in histograms_of(rolls))
    assert accused <= FALSE_ALARMS * tables


def test_a_skull_die_has_one_histogram_whatever_colours_were_seen():
    (die,) = histograms_of(seen_by_a_fussy_camera(Random(0), COMBAT_DIE, 600))
    assert (die.colour, die.colour_unsure, die.verdict) == (None, False, "no sign of bias")


def test_a_loaded_die_among_fair_ones_is_named_by_its_colour():
    rng, rolls = Random(0), Rolls()
    for colour, weights in (("red", [1] * 19 + [3]), ("blue", None), ("green", None)):
        rolls.update(Seen(D20, colour, face) for face in rng.choices(D20.faces, weights, k=1000))
    verdicts = {one.colour: one.verdict for one in histograms_of(rolls)}
    assert verdicts == {"red": "looks biased", "blue": "no sign of bias", "green": "no sign of bias"}


def test_a_game_is_named_and_a_bad_name_changes_nothing(serve):
    served = serve()
    served.ask(ROLL)

    def name(text, match=1):
        status = served.post(f"/page/matches/{match}/name", name=text).status_code
        return status < 400, served.http.get("/page/matches").json()[0]["name"]

    assert name("  Zoë's  <b>night ") == (True, "Zoë's <b>night")
    assert name("x" * 61) == name("two\nlines") == name("Other", match=2) == (False, "Zoë's <b>night")
    assert name("") == (True, "")


def test_only_camera_read_rolls_that_still_stand_are_counted(serve):
    served = serve()
    served.ask(*[ROLL] * 9, seeing=True)

    def counted():
        (die,) = served.http.get("/page/histograms").json()
        assert (die["kind"], die["colour"], die["verdict"]) == ("d20", "red", "too few rolls")
        return [face["face"] for face in die["faces"] if face["count"]], die["overruled"]

    served.see(1)
    served.see(2)
    served.answer([3])
    served.post("/page/roll", id=served.prompt_id)
    served.see(5)
    assert counted() == ([1, 2, 5], 0)
    served.post("/api/undo", id=served.prompt_id)
    served.post("/page/correction", id=served.prompt_id, position=2, value=[12])
    assert counted() == ([1], 1)


def test_an_exported_log_runs_no_formula(serve):
    served = serve()
    served.ask(Text(key="name", title="=SUM(A1)", default="Ann"))
    served.answer('Zoë, "the Bold"')
    sheet = served.http.get("/page/matches/1/log.csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(sheet.splitlines()))
    assert (rows[1]["text"], rows[1]["source"]) == ('\'=SUM(A1): Zoë, "the Bold"', "page")
    assert rows[2]["verdict"] == "Done"
    assert served.http.get("/page/matches/2/log.csv").status_code == 404
