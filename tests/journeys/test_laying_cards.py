"""Cards of our own artwork, laid on the simulated table and read by the real reader."""

from dataclasses import replace
from random import Random

import pytest

from device.content.pictures import add_look
from device.diagnostics.selfplay.bot import random_answer
from device.simulator import Card
from engine.asking import Ask
from engine.cards import Deck, NumberField
from engine.dice import D20
from engine.game import Game, Steps, task
from engine.games import TITLES, load_game
from engine.prompts import Choose, Option, Roll, Text
from engine.state import GameState
from engine.view import View
from vision.cards import look_of, the_card_in
from vision.render.cards import draw_card

RAT, IMP, MOTH = Card("Bog Rat", (3, 1, 14)), Card("Cave Imp", (5, 2, 12)), Card("Grave Moth", (7, 0, 16))
TONIC = Card("Red Tonic", frame=(60, 130, 50))
FIELDS = (NumberField("health", "Health"), NumberField("defense", "Defense"), NumberField("hit", "Hit"))
ENEMIES = Deck("enemies", "Enemy", FIELDS, printed={"Skeleton Archer": {"hit": 15}})
ITEMS = Deck("items", "Item", ())
step = Steps()


@step
def deal(state, count=3, fields=(), menu=(), after_a_roll=()):
    if after_a_roll:
        yield Ask(lambda: Roll(key="first", title="Attack", die=D20))
        cards = tuple(Option(id=label[:3], label=label) for label in ("Nothing", *after_a_roll))
        yield Ask(
            lambda: Choose(key="menu/after", title="A card?", options=cards, default="Not", assume="Card")
        )
    if menu:
        options = tuple(Option(id=label[:3], label=label) for label in ("End turn", *menu))
        yield Ask(lambda: Choose(key="menu", title="Do what?", options=options))
    for at in range(count):
        name = yield from ENEMIES.pick(state, f"enemy/{at}", f"Enemy {at + 1}?")
        for field in fields:
            yield from ENEMIES.number(state, name, field)
    yield Ask(lambda: Roll(key="roll", title="Attack", die=D20))
    state.agenda.append(task(deal, count=count, fields=list(fields), menu=list(menu)))


class Table:
    def __init__(self, rig, monkeypatch):
        self.rig, self._monkeypatch = rig, monkeypatch
        self.library = rig.appliance.store.library("deal")

    def start(self, *shown, **options):
        game = Game(
            id="deal",
            title="Deal",
            state_type=GameState,
            steps=step,
            first_task=task(deal, **options),
            view=lambda state: View(headline="Deal"),
            dials=lambda state: [],
            decks=(ENEMIES, ITEMS),
        )
        self._monkeypatch.setattr("device.play.load_game", lambda _: game)
        for card in shown:
            scan = draw_card(card)
            look = replace(look_of(scan, the_card_in(scan)), title=card.title, numerals=())
            add_look(self.rig.play, game, "items" if card is TONIC else "enemies", card.title, look)
        self.rig.daemon.call(lambda: self.rig.play.start("deal"))
        self.rig.wait(0)
        return self.rig

    @property
    def named(self):
        moves = (entry.move for entry in self.rig.play.match.journal)
        return [move.value for move in moves if getattr(move, "key", "").startswith(("enemy", "menu"))]

    @property
    def offered(self):
        return list(self.rig.screen.items)


@pytest.fixture
def table(make_rig, monkeypatch):
    return Table(make_rig(size=(1230, 924)), monkeypatch)


def test_a_row_answers_from_left_to_right_once_and_dice_beside_it_still_read(table):
    rig = table.start(RAT, IMP)
    rig.lay(IMP, RAT, IMP, sleeved=True)
    assert (table.named, rig.presses) == (["Cave Imp", "Bog Rat", "Cave Imp"], 0)
    assert [notice.text for notice in rig.outcome] == ["Read Cave Imp, Bog Rat, Cave Imp"]
    rig.roll(17)
    rig.table.pass_hand(pause=12)
    rig.table.bump()
    rig.film()
    assert (rig.prompt.key, len(table.named), rig.appliance.reader.reading.doubt) == ("enemy/0", 3, None)
    rig.lay(RAT, pick_up=False)
    assert table.named[3:] == ["Bog Rat"]


def test_a_card_that_is_picked_up_and_laid_again_counts_again(table):
    rig = table.start(RAT)
    for _ in range(3):
        rig.lay(RAT, turn_deg=0)
    assert table.named == ["Bog Rat"] * 3


def test_a_new_card_is_named_by_its_title_with_one_press_and_its_copy_with_none(table):
    rig = table.start(count=2)
    rig.lay(RAT, RAT)
    assert (table.named, table.offered[0]) == ([], "New: Bog Rat")
    rig.press("ok")
    rig.look_again()
    assert (table.named, rig.presses) == (["Bog Rat"] * 2, 1)


def test_undo_takes_back_the_look_and_asks_about_the_card_again(table):
    rig = table.start(count=1)
    rig.lay(RAT)
    rig.press("ok", "undo")
    rig.look_again()
    assert (table.library.looks.shown(), table.library.names("enemies")) == ([], [])
    assert table.offered[0] == "New: Bog Rat"


def test_a_title_near_a_shipped_name_offers_that_name(table):
    rig = table.start()
    rig.lay(Card("SKELETON ARCHR"))
    assert table.offered[:2] == ["Skeleton Archer", "New: Skeleton Archr"]


def test_another_numeral_is_asked_about_and_the_answer_teaches(table):
    rig = table.start(count=4)
    stronger = replace(RAT, numbers=(8, 1, 14))
    rig.lay(RAT)
    rig.press("ok")
    rig.lay(stronger)
    assert table.offered[:2] == ["New: Bog Rat 2", "Bog Rat"]
    rig.press("ok")
    for card, names in ((stronger, ["Bog Rat 2", "Bog Rat"]), (RAT, ["Bog Rat", "Bog Rat 2"])):
        rig.lay(card)
        assert table.offered[:2] == names
        rig.press("ok")
    assert table.named == ["Bog Rat", "Bog Rat 2", "Bog Rat 2", "Bog Rat"]


def test_a_sure_reading_can_be_undone_and_corrected(table):
    rig = table.start(RAT, IMP, count=2)
    rig.lay(RAT)
    rig.press("undo")
    rig.look_again()
    assert (table.named, table.offered[0]) == ([], "Bog Rat")
    rig.pick("Another name...", "Cave Imp")
    assert table.named == ["Cave Imp"]
    rig.lay(RAT)
    assert table.offered[:2] == ["Cave Imp", "Bog Rat"]


def test_a_card_of_another_deck_is_named_and_answers_nothing(table):
    rig = table.start(RAT, TONIC, count=1)
    rig.lay(TONIC)
    assert (table.named, rig.screen.text) == ([], "Red Tonic is in the Item deck")
    rig.pick("Bog Rat")
    assert len(table.library.looks.shown()) == 2


def test_cards_laid_before_the_question_are_offered_and_one_ok_takes_the_row(table):
    rig = table.start(RAT, IMP, count=2)
    rig.answer("Bog Rat", "Bog Rat")
    rig.lay(IMP, RAT)
    assert (rig.prompt.key, rig.appliance.reader.dice.begun) == ("roll", False)
    rig.roll(5)
    rig.look_again()
    assert (len(table.named), rig.screen.text, table.offered[0]) == (2, "This card lies there:", "Cave Imp")
    rig.press("ok")
    rig.look_again()
    assert table.named[2:] == ["Cave Imp", "Bog Rat"]


def test_after_a_restart_a_card_left_lying_does_not_answer_unasked(table):
    rig = table.start(RAT)
    rig.lay(RAT)
    rig.restart()
    rig.look_again()
    rig.pick("Not this card")
    rig.look_again()
    assert (table.named, rig.appliance.reader.reading.doubt) == (["Bog Rat"], None)


def test_numbers_entered_once_are_read_on_the_next_card_and_taken_with_one_ok(table):
    rig = table.start(fields=["health", "defense", "hit"])
    rig.lay(RAT)
    rig.press("ok")
    rig.answer(3, 1, 14)
    rig.lay(IMP)
    rig.press("ok")
    assert (rig.screen.title, rig.screen.text) == ("Cave Imp", "Health 5, Defense 2\nHit 12")
    assert table.library.card("enemies", "Cave Imp") == {}
    rig.press("ok")
    assert table.library.card("enemies", "Cave Imp") == {"health": 5, "defense": 2, "hit": 12}
    assert rig.prompt.key == "enemy/2"

    rig.lay(MOTH)
    rig.press("ok")
    rig.pick("one by one")
    assert (rig.prompt.card.field, rig.widget.value) == ("health", 7)
    rig.press("undo", "undo")
    assert table.library.names("enemies") == ["Bog Rat"]


def test_a_card_that_was_read_before_the_places_were_known_is_offered_at_its_first_question(table):
    rig = table.start(count=2)
    rig.lay(RAT, IMP)
    for _ in range(2):
        rig.press("ok")
        rig.look_again()
    table.library.put("enemies", "Bog Rat", {"health": 3, "defense": 1, "hit": 14})
    table.start(fields=["defense", "hit"])
    rig.answer("Cave Imp")
    assert rig.screen.text == "Defense 2, Health 5\nHit 12"
    rig.press("ok")
    assert (rig.prompt.key, rig.state.cards["enemies"]["Cave Imp"]) == ("enemy/1", {"defense": 2, "hit": 12})
    rig.press("undo")
    assert table.library.card("enemies", "Cave Imp") == {}


def test_a_card_laid_after_a_roll_is_played_on_it_once(table):
    rig = table.start(RAT, IMP, menu=["Cave Imp"], after_a_roll=["Bog Rat"], count=1)
    rig.roll(9)
    assert (table.named, rig.prompt.key) == (["Not"], "menu")
    rig.lay(RAT)
    rig.look_again()
    assert (table.named, rig.prompt.key, rig.presses) == (["Bog"], "menu", 0)
    assert rig.play.match.journal[1].move.value == [9]


def test_cards_laid_one_at_a_time_are_told_one_at_a_time(table):
    rig = table.start(RAT, IMP)
    rig.lay(IMP)
    rig.lay(RAT)
    assert [notice.text for notice in rig.outcome] == ["Read Bog Rat"]


def test_at_a_menu_that_lists_cards_laying_one_picks_it(table):
    rig = table.start(RAT, IMP, MOTH, menu=["Bog Rat (2 AP)", "Cave Imp"], count=1)
    rig.lay(MOTH)
    assert table.named == []
    rig.lay(RAT)
    assert (table.named, rig.prompt.key) == (["Bog"], "enemy/0")


@pytest.mark.parametrize("game", TITLES)
def test_each_games_first_card_question_takes_a_laid_card(make_rig, game):
    rig, rng = make_rig(size=(1230, 924)), Random(1)
    rig.daemon.call(lambda: rig.play.start(game))
    rig.wait(0)
    while not (isinstance(rig.prompt, Text) and rig.prompt.deck):
        rig.daemon.call(lambda: rig.play.answer(rig.play.prompt_id, random_answer(rig.prompt, rng), "page"))
        rig.wait(0)
    deck = load_game(game).deck(rig.prompt.deck)
    rig.lay(Card("Old Keep"))
    rig.press("ok")
    assert "Old Keep" in rig.state.cards[deck.name]
    assert [one.name for one in rig.appliance.store.library(game).looks.shown()] == ["Old Keep"]
