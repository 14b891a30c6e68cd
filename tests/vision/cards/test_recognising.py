from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.cards.photographs import album_of, album_of_scans, photograph
from vision.card_looks import Shown
from vision.cards import Album, find_cards, look_of, quads, the_card_in
from vision.cards.looks import unpacked
from vision.errors import VisionError
from vision.render.cards import Card, draw_card

TROLL, RAT, IMP = Card("Cave Troll", (4, 8)), Card("Bog Rat", (3, 0)), Card("Ash Imp", (2, 1))
NOTHING = Album([], lambda _: None)


def named(picture, album):
    return [
        (card.guesses[0].name if card.guesses else None, card.sure) for card in find_cards(picture, album)
    ]


@pytest.fixture(scope="module")
def album():
    return album_of({TROLL.title: photograph(TROLL, seed=90), RAT.title: draw_card(RAT)})


@pytest.mark.parametrize("turn", [0, 37, 90, 180, 250])
@pytest.mark.parametrize("sleeved", [False, True])
def test_a_card_is_known_any_way_round_sleeved_and_under_other_light(album, turn, sleeved):
    assert named(photograph(TROLL, seed=turn, turn=turn, sleeved=sleeved), album) == [(TROLL.title, True)]


@pytest.mark.parametrize("table", [(25, 25, 25), (235, 235, 235), (50, 110, 40)])
def test_cards_run_from_left_to_right_and_a_new_one_has_no_name(album, table):
    picture = photograph(RAT, IMP, TROLL, turn=4, table=table)
    assert named(picture, album) == [(RAT.title, True), (None, False), (TROLL.title, True)]


def test_a_scan_is_one_card(album):
    assert named(draw_card(TROLL), album) == [(TROLL.title, True)]
    assert named(draw_card(IMP), album) == [(None, False)]


def test_cards_that_touch_are_told_apart():
    pair = np.hstack([draw_card(RAT), draw_card(IMP)])
    assert named(photograph(pair, turn=10), NOTHING) == [(None, False)] * 2


def test_a_tray_is_no_card():
    picture = photograph(IMP, turn=20)
    cv2.rectangle(picture, (60, 60), (1580, 1170), (20, 20, 20), 25)
    [card] = find_cards(picture, NOTHING)
    assert quads.width_and_height(quads.standing(card.outline)) == pytest.approx((340, 475), rel=0.05)


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (900, 3), (40, 56), (480, 640)])
def test_a_blank_or_noisy_picture_of_any_size_has_no_known_card(album, size):
    assert find_cards(np.full((*size, 3), 90, np.uint8), album) == []
    noise = np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8)
    assert not any(card.guesses for card in find_cards(noise, album))


@pytest.mark.parametrize(("shown", "laid"), [(3, 8), (5, 6), (8, 9), (0, 8), (6, 8), (1, 11)])
def test_another_numeral_is_never_taken_surely_for_the_known_card(shown, laid):
    album = album_of({"Troll": photograph(replace(TROLL, numbers=(4, shown)), seed=shown + 20)})
    assert named(photograph(replace(TROLL, numbers=(4, laid)), seed=laid), album) == [("Troll", False)]


@pytest.mark.parametrize("frame", [(150, 70, 60), (60, 150, 70), (40, 130, 200)])
def test_another_colour_is_never_taken_surely_for_the_known_card(album, frame):
    [(_, sure)] = named(photograph(replace(TROLL, frame=frame), seed=frame[0]), album)
    assert not sure


def test_known_look_alikes_are_asked_about_with_the_right_one_first():
    trolls = {f"Troll {n}": replace(TROLL, numbers=(4, n)) for n in (3, 6, 8)}
    album = album_of({name: draw_card(card) for name, card in trolls.items()})
    for seed, (name, card) in enumerate(trolls.items()):
        [found] = find_cards(photograph(card, seed=seed), album)
        assert (found.guesses[0].name, found.sure) == (name, False)
        assert {guess.name for guess in found.guesses} == set(trolls)


def test_cards_of_text_alone_are_told_apart():
    cards = [
        Card(f"{one} {other}", illustrated=False)
        for one in ("Ash", "Bog", "Pit")
        for other in ("Fog", "Wind")
    ]
    album = album_of_scans(cards[1:])
    assert named(photograph(*cards[:3], turn=0), album) == [
        (None, False),
        ("Ash Wind", True),
        ("Bog Fog", True),
    ]


def test_only_a_die_excuses_a_covered_spot(album):
    face = draw_card(TROLL)
    cv2.circle(face, (250, 250), 62, (30, 30, 220), -1)
    cv2.putText(face, "17", (210, 270), cv2.FONT_HERSHEY_DUPLEX, 2, (255, 255, 255), 5)
    picture = photograph(face, turn=0)
    [card] = find_cards(picture, album)
    spot = quads.part_of(card.outline, quads.frame(0.25, 0.18) + np.float32([0.87, 0.765]))
    assert not card.sure
    assert find_cards(picture, album, dice=lambda: [quads.box_of(spot, picture)])[0].sure


def test_a_look_holds_nothing_of_the_table():
    picture = photograph(TROLL, turn=30, table=(0, 255, 0))
    kept = unpacked(look_of(picture, the_card_in(picture)).jpeg)
    green = (kept[..., 1] > 140) & (kept[..., [0, 2]].max(axis=2) < 15)
    assert green.mean() < 0.005


def test_a_damaged_look_is_passed_over():
    look = look_of(scan := draw_card(TROLL), the_card_in(scan))
    album = Album(
        [(Shown(1, "a", "b"), look.thumbnail), (Shown(2, "a", "c"), b"x")], lambda _: look.jpeg[:99]
    )
    assert named(photograph(TROLL), album) == [(None, False)]


def test_showing_takes_just_one_card():
    with pytest.raises(VisionError, match="2 cards"):
        the_card_in(photograph(RAT, IMP))
    with pytest.raises(VisionError, match="No card"):
        the_card_in(photograph())
