import json
import sys
from contextlib import closing

import cv2
import pytest

from device.cli import main
from device.content import forget_card, rename_card
from device.play import Play
from device.store import Store
from device.store.home import Home
from device.store.looks import LOOKS_A_CARD
from engine.games import load_game
from tests.vision.cards.photographs import photograph
from vision.card_looks import Look
from vision.render.cards import Card, draw_card

GAME = "dungeons-of-infinity"
TROLL, RAT = Card("Cave Troll", (4, 8)), Card("Bog Rat", (3, 0))


@pytest.fixture
def tableside(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    cv2.imwrite("Cave Troll.png", draw_card(TROLL))
    cv2.imwrite("troll.jpg", photograph(TROLL, turn=200))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["tableside", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def store(home):
    with closing(Store(Home(home).store)) as opened:
        yield opened


def show(tableside, *arguments):
    return tableside("cards", "show", GAME, "--deck", "enemies", *arguments)


def names_read(tableside):
    return [
        card["name"]
        for card in json.loads(tableside("cards", "read", GAME, "--json", "troll.jpg")[1])["cards"]
    ]


def test_a_shown_card_is_named_and_a_new_one_has_its_title(tableside):
    cv2.imwrite("both.jpg", photograph(RAT, TROLL, turn=0))
    assert show(tableside, "Cave Troll.png")[0] == 0
    line = json.loads(tableside("cards", "read", GAME, "--json", "both.jpg")[1])
    boxes = [card.pop("box") for card in line["cards"]]
    assert line == {
        "file": "both.jpg",
        "cards": [
            {"name": None, "deck": None, "sure": False, "title": "Bog Rat"},
            {"name": "Cave Troll", "deck": "enemies", "sure": True, "title": None},
        ],
    }
    assert [(box[0], box[2]) for box in boxes] == [
        pytest.approx(ends, abs=12) for ends in ((240, 580), (1060, 1400))
    ]
    assert (
        tableside("cards", "read", GAME, "both.jpg")[1]
        == 'both.jpg: a new card, "Bog Rat", Cave Troll (enemies)\n'
    )


def test_a_refused_picture_is_named_and_the_others_are_kept(tableside):
    cv2.imwrite("table.jpg", photograph())
    code, _, errors = show(tableside, "table.jpg", "gone.jpg", "Cave Troll.png")
    assert "2 of 3" in code
    assert "table.jpg: No card was found" in errors and "Cannot read gone.jpg" in errors
    assert names_read(tableside) == ["Cave Troll"]


def test_a_name_is_spelt_as_the_library_has_it(tableside, store):
    store.library(GAME).put("enemies", "Old Troll", {"health": 4})
    show(tableside, "--name", "old  troll", "Cave Troll.png")
    assert names_read(tableside) == ["Old Troll"]
    assert store.library(GAME).cards("enemies") == {"Old Troll": {"health": 4}}


def test_a_look_follows_its_card_and_is_in_backups(tableside, store):
    show(tableside, "Cave Troll.png")
    rename_card(Play(store), load_game(GAME), "enemies", "Cave Troll", "Ogre")
    assert names_read(tableside) == ["Ogre"]
    tableside("backup", "kept.zip")
    forget_card(Play(store), load_game(GAME), "enemies", "Ogre")
    assert store.database.scalar("SELECT count(*) FROM looks") == 0
    store.close()
    assert tableside("restore", "kept.zip")[0] == 0
    assert names_read(tableside) == ["Ogre"]


def test_a_card_keeps_its_first_look_and_its_latest(store):
    looks = store.library(GAME).looks
    for number in range(6):
        looks.add("enemies", "Ogre", Look(bytes([number]), b""))
    assert [looks.jpeg(one)[0] for one in looks.of_card("enemies", "Ogre")] == [0, 4, 5][:LOOKS_A_CARD]


def test_a_look_of_a_later_format_is_kept_and_not_used(tableside, store):
    show(tableside, "Cave Troll.png")
    store.database.run("UPDATE looks SET format = format + 1")
    assert names_read(tableside) == [None]
    assert store.database.scalar("SELECT count(*) FROM looks") == 1
