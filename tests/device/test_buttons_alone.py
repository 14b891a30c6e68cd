from random import Random

import pytest

from device.cli.cards import import_file
from device.diagnostics.selfplay.bot import random_answer
from device.panel.entry import by_buttons
from device.panel.screens import BigScreen, VerdictScreen
from engine.dice import D20, Die
from engine.prompts import Choose, Cubes, Number, Option, Order, Roll, Several, Text
from tests.device.drill import begin, drill
from tests.engine import duel

OPTIONS = tuple(Option(id=name, label=name.title()) for name in ("red", "green", "blue", "black"))
RUNES = Die(kind="rune", faces=("sun", "sun", "moon", "star", "eye", "key"))
PROMPTS = [
    Choose(key="k", title="Choose", options=(*OPTIONS, Option(id="no", label="No", warning="Forbidden"))),
    Several(key="k", title="Several", options=OPTIONS, fewest=1, most=3, default=("green",)),
    Order(key="k", title="Order", options=OPTIONS, by_cubes=True),
    Number(key="k", title="Number", low=-3, high=9, default=2),
    Text(key="k", title="Text", default="Enemy 7", suggestions=("Orc", "Imp")),
    Roll(key="k", title="Roll", die=D20, count=3),
    Roll(key="k", title="Runes", die=RUNES, count=2),
    Cubes(key="k", title="Cubes", zones=("black", "red", "white", "off"), most=4),
]


@pytest.fixture
def rig(make_rig):
    return make_rig(camera=False)


@pytest.fixture
def fight(rig, monkeypatch):
    begin(rig, monkeypatch, duel.GAME).answer("Monster 1")
    return rig


@pytest.mark.parametrize("prompt", PROMPTS, ids=lambda prompt: prompt.title)
def test_the_buttons_give_any_answer_to_any_prompt(rig, monkeypatch, prompt):
    rng = Random(1)
    wanted = [random_answer(prompt, rng) for _ in range(8)]
    begin(rig, monkeypatch, drill(*[prompt] * 8)).answer(*wanted)
    tidy = sorted if prompt.type in ("several", "cubes") else lambda value: value
    assert list(map(tidy, rig.state.answers)) == list(map(tidy, wanted))


def test_every_face_of_a_symbol_die_can_be_entered(rig, monkeypatch):
    faces = [[face] for face in RUNES.distinct_faces]
    begin(rig, monkeypatch, drill(*[Roll(key="k", title="Rune", die=RUNES)] * 5)).answer(*faces)
    assert rig.state.answers == faces


def test_a_name_can_be_spelt(rig, monkeypatch):
    begin(rig, monkeypatch, drill(PROMPTS[4])).answer("Ice Bat 2")
    assert rig.state.answers == ["Ice Bat 2"]


def test_a_forbidden_choice_warns_and_can_be_taken_back(rig, monkeypatch):
    begin(rig, monkeypatch, drill(PROMPTS[0])).pick("! No")
    assert rig.screen.text == "Forbidden"
    rig.pick("Cancel", "Red")
    assert rig.state.answers == ["red"]


def test_a_roll_shows_its_target_and_odds_then_its_verdict_and_working(fight):
    fight.answer("strike")
    assert fight.shows(BigScreen("Strike", "<= 12", "60%", "", "Up/down: enter d20", "12 skill"))
    fight.answer(13)
    assert fight.shows(VerdictScreen("13", "MISS", ("0 wounds", "12, rolled 13")))


@pytest.mark.parametrize(
    ("way", "source"), [(["Enter with buttons", "10"], "buttons"), (["Roll for me"], "device")]
)
def test_the_log_names_a_rolls_source(fight, way, source):
    fight.answer("strike")
    fight.press("ok")
    fight.pick(*way)
    assert fight.play.match.journal[3].move.source == source


def test_a_press_that_dismisses_a_message_or_just_misses_it_answers_nothing(fight):
    prompt_id = fight.play.prompt_id
    for seconds in (0, 2.6):
        fight.daemon.report_fault("serial", "No serial port.")
        fight.wait(0)
        fight.wait(seconds)
        fight.press("ok")
        assert (fight.play.prompt_id, fight.screen.title) == (prompt_id, "Round 1")


def test_an_adjustment_rebuilds_the_open_roll(fight):
    fight.answer("strike")
    fight.press("back")
    fight.pick("Adjust", "Hero", "Skill 12")
    fight.dial(15)
    fight.pick("This round")
    fight.read_on()
    assert (fight.screen.big, fight.screen.aside) == ("<= 15", "75%")


def test_a_correction_shows_what_it_drops_and_is_one_undo(fight):
    fight.answer("strike", 3, 2, "strike", 4)
    assert fight.state.ending.title == "Victory"
    fight.read_on()
    fight.press("undo")
    fight.read_on()
    fight.press("back")
    fight.pick("Correct a roll", "3: Strike", "19")
    assert fight.state.wounds == 0
    fight.press("undo")
    assert fight.state.wounds == 1
    assert fight.shows(VerdictScreen("", "Undone", ("Strike: 3 corrected to 19",)))


def test_undo_in_a_menu_only_leaves_the_menu(fight):
    prompt_id = fight.play.prompt_id
    fight.press("back", "undo")
    assert (fight.play.prompt_id, fight.screen.title) == (prompt_id, "Round 1")


def test_a_restart_resumes_at_the_same_prompt(fight):
    fight.answer("strike", 20, "strike")
    before = (fight.play.prompt_id, fight.prompt, fight.pixels().tobytes())
    fight.restart()
    assert (fight.play.prompt_id, fight.prompt, fight.pixels().tobytes()) == before


def test_a_remembered_card_can_be_changed_in_mid_game(fight):
    fight.answer("strike", 1, 4)
    fight.read_on()
    fight.press("back")
    fight.pick("Cards", "Monster", "Monster 1", "Health: 4")
    fight.dial(2)
    assert fight.state.cards["monsters"]["Monster 1"] == {"health": 2}
    assert fight.appliance.store.library("duel").cards("monsters") == {"Monster 1": {"health": 2}}


def test_a_card_can_be_merged_in_mid_game(fight):
    fight.remember("duel", {"monsters": {"Orc": {"health": 2}}})
    fight.press("back")
    fight.pick("Cards", "Monster", "Monster 1", "Rename or merge", "Orc", "Merge")
    assert (fight.state.monster, fight.widget.title) == ("Orc", "Orc")


def test_an_import_by_the_command_reaches_the_running_game(fight, monkeypatch, tmp_path):
    fight.answer("strike", 1, 4)
    (sheet := tmp_path / "monsters.csv").write_text("name,health\nmonster 1,6")
    monkeypatch.setenv("TABLESIDE_HOME", str(fight.appliance.home.root))
    monkeypatch.setattr("engine.games.load_game", lambda game_id: duel.GAME)
    import_file("duel", sheet, dry_run=True)
    fight.wait(1)
    assert fight.state.cards["monsters"]["Monster 1"] == {"health": 4}
    import_file("duel", sheet)
    fight.wait(1)
    assert fight.state.cards["monsters"]["Monster 1"] == {"health": 6}


def test_a_fault_is_shown_and_play_goes_on(fight):
    fight.daemon.report_fault("serial", "No serial port. Plug it in.")
    fight.wait(0)
    assert fight.screen.lines == ("No serial port. Plug it in.",)
    fight.answer("wait")
    assert fight.screen.title == "Round 2"


def test_a_text_that_is_being_changed_starts_on_what_it_is_now():
    first = next(by_buttons(Text(key="k", title="Power", default="A power"), "Whirlwind"))
    assert first.items[first.selected].value == "Whirlwind"
