import csv
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from device.content import (
    MAX_BYTES,
    ContentError,
    export_csv,
    export_toml,
    import_cards,
    read_cards,
    save_card,
)
from device.content.values import find_field, tidy
from device.play import Play
from device.store import Store
from engine.cards import ChoiceField, Deck, NumberField, TextField, flag
from engine.games import TITLES, load_game
from tests.device.drill import install
from tests.engine import duel

FOES = Deck(
    "foes",
    "Foe",
    (
        NumberField("hit_chance", "Hit Chance", -5, 20),
        ChoiceField("element", "Element", {"none": "None", "fire": "Fire", "ice": "Ice cold"}),
        flag("ranged", "Ranged"),
        TextField("rule", "Rule"),
    ),
)
GAME = replace(duel.GAME, decks=[duel.MONSTERS, FOES])
CLEAN = "name,hit_chance,element,ranged\nCave Imp,12,fire,yes\nÉlan,-1,ice,\n"
CARDS = {
    "foes": {
        "Cave Imp": {"hit_chance": 12, "element": "fire", "ranged": "yes"},
        "Élan": {"hit_chance": -1, "element": "ice"},
    }
}


def read(text, filename="foes.csv", deck=None):
    return read_cards(GAME, text.encode(), filename, deck)


@pytest.fixture
def play(home, monkeypatch):
    install(monkeypatch, GAME)
    with closing(Store(home / "tableside.db")) as store:
        yield Play(store)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        "Our foes, second edition\nFoe\n\n" + CLEAN.replace("\n", "\n,,,\n\n"),
        CLEAN + CLEAN,
        CLEAN.replace("ranged", "ranged,Notes").replace("yes", "yes,from the big box"),
        " ; FOE ; Ranged?; Hit  Chance ;Element;\n"
        ';"Cave\xa0 Imp"; TRUE ;+12,0; FIRE;\n;E\u0301lan;;\u22121;Ice Cold',
    ],
)
def test_a_sheet_as_people_save_it_gives_the_same_cards(text):
    assert read(text) == CARDS


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (CLEAN.replace("12", "1.5"), "Row 2, column B: '1.5' should be a whole number from -5 to 20"),
        (CLEAN.replace("12", "1.000"), "Row 2, column B"),
        (CLEAN.replace("12", "21"), "Row 2, column B"),
        (CLEAN.replace("ice", "mud"), "Row 3, column C: 'mud' should be one of"),
        (CLEAN.replace("element", "elemnt"), "Row 1, column C: 'elemnt' is not a field"),
        (CLEAN.replace("ranged", "Hit Chance"), "Row 1, column D: hit_chance has two columns"),
        (CLEAN.replace("Élan", "cave imp"), "Row 3, column A: 'cave imp' is in row 2"),
        (CLEAN.replace("Élan", ""), "Row 3, column A: the card has no name"),
        (CLEAN.replace("yes", "yes,7"), "Row 2, column E: '7' has no heading"),
        (CLEAN.replace("Élan", '"Élan'), "Row 3 has a quotation mark"),
        ("name\nImp\n", "these columns fit monsters, foes"),
        ("", "No header"),
        ("x" * (MAX_BYTES + 1), "at most 1 MB"),
        ("name,health\n" + "".join(f"m{n},1\n" for n in range(5001)), "at most 5,000 cards"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_ambiguous_is_refused_with_its_place(text, complaint):
    with pytest.raises(ContentError, match=complaint):
        read(text)


def test_a_file_that_is_not_utf8_says_how_to_save_it():
    with pytest.raises(ContentError, match="CSV UTF-8"):
        read_cards(GAME, CLEAN.encode("cp1252"), "foes.csv")


def test_toml_is_read_as_loosely():
    text = '[FOES."Cave Imp"]\n"Hit Chance" = "12"\nelement = "Fire"\nranged = true\n'
    text += '[foe."Élan"]\nhit-chance = -1\nelement = "ice"'
    assert read(text, "Cards.TOML") == CARDS


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("format = 2", "format '2'"),
        ('game = "chess"', "are for 'chess'"),
        ("[foes.Imp]\nhit_chance = [1]", "foes, 'Imp', 'hit_chance'"),
        ("[foes.Imp]\nhit_chance = true", "whole number"),
        ("[foes]\nhit_chance = 1", "a table of its own"),
        ("[foes.Imp]\n[foes.imp]", "twice"),
        ("[fows.Imp]", "no deck 'fows'"),
        ("[foes.Imp\n", "line 1"),
    ],
)
def test_bad_toml_is_refused_with_its_cause(text, complaint):
    with pytest.raises(ContentError, match=complaint):
        read(text, "cards.toml")


NAMES = st.text("=+-@'\",;| aé1", min_size=1, max_size=8).map(tidy).filter(bool)


@given(st.dictionaries(NAMES, NAMES, max_size=4))
def test_any_name_comes_back_from_either_file_and_is_no_formula(rules):
    class Library:
        def cards(self, deck):
            return (
                {name: {"rule": rule, "hit_chance": -2} for name, rule in rules.items()}
                if deck == "foes"
                else {}
            )

    sheet = export_csv(FOES, Library())
    assert (
        read(sheet)["foes"]
        == read(export_toml(GAME, Library()), "x.toml").get("foes", {})
        == Library().cards("foes")
    )
    assert not any(
        row[at].startswith(tuple("=+-@")) for row in csv.reader(sheet.splitlines()) for at in (0, 4)
    )


@pytest.mark.parametrize("game_id", TITLES)
def test_every_real_decks_sheet_reads_back(game_id, play):
    game = load_game(game_id)
    for deck in game.decks:
        assert [find_field(deck, field.name) for field in deck.fields] == list(deck.fields)
        for field in deck.fields:
            for value in getattr(field, "choices", ()):
                save_card(play, game, deck.name, f"{field.name} {value}", {field.name: value})
                assert play.store.library(game_id).card(deck.name, f"{field.name} {value}") == {
                    field.name: value
                }
        library = play.store.library(game_id)
        assert read_cards(game, export_csv(deck, library).encode(), "x.csv", deck.name) == {
            deck.name: library.cards(deck.name)
        }


def test_an_import_merges_and_reaches_the_open_game(play):
    play.start("duel")
    for value in ("Orc", "strike", [1]):
        play.answer(play.prompt_id, value, "buttons")
    assert import_cards(play, GAME, read("name,health\nORC,3")) == 1
    assert (play.prompt.key, play.match.state.cards["monsters"]) == ("act/2", {"Orc": {"health": 3}})
    import_cards(play, GAME, read("name,health\norc,\nImp,1"))
    save_card(play, GAME, "monsters", "Imp", {"health": ""})
    assert play.store.library("duel").cards("monsters") == {"Imp": {}, "Orc": {"health": 3}}
    import_cards(play, GAME, read("name,health\norc,5"))
    assert play.match.state.cards["monsters"]["Orc"] == {"health": 5}
