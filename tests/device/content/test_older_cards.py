from contextlib import closing
from dataclasses import replace

import pytest

from device.content import read_cards
from device.store import Store
from device.store.home import Home
from engine import saves
from engine.cards import ChoiceField, Deck
from tests.engine import duel

GAME = replace(
    duel.GAME,
    decks=[Deck("foes", "Foe", (ChoiceField("bulk", "Bulk", {"small": "Small", "large": "Large"}),))],
    migrations=saves.Migrations(
        [
            saves.rename_card_field("foes", "size", "bulk"),
            saves.rename_card_choice("foes", "bulk", "big", "large"),
            saves.drop_card_field("foes", "mood"),
        ]
    ),
)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("old.csv", "name,size,mood\nOrc,big,2\n"),
        ("old.toml", 'format = 1\n[foes.Orc]\nsize = "big"\nmood = 2'),
    ],
)
def test_a_card_file_of_an_earlier_release_is_migrated(name, text):
    assert read_cards(GAME, text.encode(), name) == {"foes": {"Orc": {"bulk": "large"}}}


def test_the_library_of_an_earlier_release_is_migrated(home, monkeypatch):
    monkeypatch.setattr("device.store.library.load_game", lambda game_id: GAME)
    with closing(Store(Home(home).store)) as store:
        library = store.library("duel")
        library.put("foes", "Orc", {"size": "big", "mood": 2})
        assert library.cards("foes") == {"Orc": library.card("foes", "Orc")} == {"Orc": {"bulk": "large"}}
