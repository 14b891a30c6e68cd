"""Changes to the library, and how they reach a game in play."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from device.content import ContentError, forget_card, import_cards, rename_card, save_card
from device.diagnostics.selfplay.bot import random_answer
from device.play import Play
from device.store import Store
from device.store.schema import FORMAT
from engine.games import TITLES, load_game
from engine.names import is_one_line, sameness
from tests.device.drill import install
from tests.engine.duel import GAME


@pytest.fixture
def play(home, monkeypatch):
    install(monkeypatch, GAME)
    with closing(Store(home / "tableside.db")) as store:
        yield Play(store)


def say(play, *answers):
    for value in answers:
        play.answer(play.prompt_id, value, "buttons")


def fighting(play, name="Orc", health=3):
    play.start("duel")
    say(play, name, "strike", [1], health)
    return play.store.library("duel")


def test_a_card_changed_while_the_game_was_closed_reaches_it(play):
    fighting(play)
    import_cards(Play(play.store), GAME, {"monsters": {"Orc": {"health": 5}}})
    resumed = Play(play.store)
    resumed.resume()
    assert resumed.match.state.cards["monsters"]["Orc"] == {"health": 5}


def test_a_cleared_value_is_asked_for_again_and_undo_brings_it_back(play):
    library = fighting(play)
    save_card(play, GAME, "monsters", "Orc", {"health": ""})
    play.recall()
    assert play.prompt.card.field == "health"
    say(play, 7)
    assert (play.prompt.key, play.match.state.cards["monsters"]["Orc"]) == ("act/2", {"health": 7})
    play.undo()
    play.undo()
    assert (play.prompt.key, library.card("monsters", "Orc")) == ("act/2", {"health": 3})


def test_a_game_keeps_what_it_knows_of_a_forgotten_card(play):
    fighting(play)
    forget_card(play, GAME, "monsters", "Orc")
    assert (play.prompt.key, play.match.state.cards["monsters"]["Orc"]) == ("act/2", {"health": 3})


def test_a_form_keeps_the_values_that_it_did_not_give(play):
    library = fighting(play)
    save_card(play, GAME, "monsters", "orc", {})
    assert library.cards("monsters") == {"Orc": {"health": 3}}


def test_undo_takes_back_a_new_name_and_the_order_of_use(play):
    library = fighting(play, "Imp")
    fighting(play, "Rat")
    play.start("duel")
    for name in ("oGRE", "Imp"):
        say(play, name)
        play.undo()
        assert (library.names("monsters"), play.prompt.suggestions) == (["Rat", "Imp"], ("Rat", "Imp"))


@pytest.mark.parametrize(
    ("first", "second"),
    [("Demon's Maw", "demon’s\u00a0maw"), ("Half-Orc", "Half\u2011Orc"), ("Élan", "E\u0301LAN"), ("❤", "❤️")],
)
def test_two_spellings_are_one_card(play, first, second):
    library = fighting(play, first)
    play.start("duel")
    say(play, second)
    import_cards(play, GAME, {"monsters": {second: {"health": 4}}})
    assert library.cards("monsters") == {first: {"health": 4}}


def test_names_that_differ_stay_apart_and_only_visible_ones_are_taken():
    assert len({sameness(name) for name in ("Pena", "Peña", "Orc 1", "Orc 11", "Орк", "Opk")}) == 6
    assert all(map(is_one_line, ["🧙\u200d♀️ Witch", "Rat\u00a0King"]))
    assert not any(map(is_one_line, ["\u200d", "a\nb", "a\x1b[2J", "a\u202eb", " "]))


def test_a_placeholder_from_another_evening_is_not_preselected(play):
    fighting(play, "Imp")
    fighting(play, "Monster 1")
    play.start("duel")
    assert (play.prompt.suggestions, play.prompt.default) == (("Imp", "Monster 1"), "Monster 2")
    assert "Monster 1" in play.prompt.in_play


def test_a_rename_reaches_the_open_game_and_saved_ones_and_outlasts_undo(play):
    library = fighting(play, "Monster 1")
    saved = play.match_id
    play.start("duel")
    say(play, "Monster 1", "strike")
    rename_card(play, GAME, "monsters", "Monster 1", "Ogre")
    assert (play.match.state.monster, play.prompt.key) == ("Ogre", "strike/1")
    play.undo()
    assert (play.match.state.monster, play.prompt.key) == ("Ogre", "act/1")
    play.open(saved)
    assert (play.match.state.monster, play.match.state.cards["monsters"]) == ("Ogre", {"Ogre": {"health": 3}})
    play.start("duel")
    assert (library.names("monsters"), play.prompt.default) == (["Ogre"], "Monster 2")


def test_a_merge_keeps_the_other_cards_values_and_can_be_renamed_back(play):
    save_card(play, GAME, "monsters", "Ogre", {"health": 9})
    library = fighting(play, "Ogr")
    assert rename_card(play, GAME, "monsters", "Ogr", "ogre") == "Ogre"
    assert play.match.state.cards["monsters"] == library.cards("monsters") == {"Ogre": {"health": 9}}
    rename_card(play, GAME, "monsters", "Ogre", "Ogr")
    assert play.match.state.monster == "Ogr"
    with pytest.raises(ContentError, match="no card called"):
        rename_card(play, GAME, "monsters", "Ogre", "Troll")


@pytest.mark.parametrize("game_id", TITLES)
def test_every_card_of_a_real_game_can_be_renamed_in_play(game_id, home):
    game, rng, renamed = load_game(game_id), Random(3), 0
    with closing(Store(home / "tableside.db")) as store:
        store.database.run("PRAGMA synchronous = OFF")
        play = Play(store)
        for moves in range(1, 400):
            if not play.prompt:
                play.start(game_id)
            say(play, random_answer(play.prompt, rng))
            state = play.match.state
            own = [
                (deck.name, name)
                for deck in game.decks
                for name in state.cards.get(deck.name, {})
                if name in store.library(game_id).names(deck.name) and name.startswith(f"{deck.noun} ")
            ]
            if own and moves % 5 == 0:
                deck, old = rng.choice(own)
                rename_card(play, game, deck, old, f"Card {moves}")
                game.check(play.match.state)
                assert f'"{old}"' not in play.match.state.model_dump_json()
                renamed += 1
    assert renamed > 2


def test_a_released_store_is_copied_before_it_is_upgraded(home):
    released = gzip.decompress((Path(__file__).parents[2] / "formats/1/tableside.db.gz").read_bytes())
    (home / "tableside.db").write_bytes(released)
    Store(home / "tableside.db").close()

    def facts(name):
        with closing(sqlite3.connect(home / name)) as file:
            return file.execute("PRAGMA user_version").fetchone()[0], file.execute(
                "SELECT * FROM entries"
            ).fetchall()

    (old, copied), (new, upgraded) = facts("tableside-format-1.db"), facts("tableside.db")
    assert (old, new, copied) == (1, FORMAT, upgraded)
    assert copied
