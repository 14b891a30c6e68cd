"""What the daemon makes of the camera's observations. The journeys cover the way there from frames."""

from fractions import Fraction
from itertools import count

import pytest

from device.camera.observations import SeenDie, Thrown, Unreadable
from device.wording import percent
from engine.dice import D12, D20, Die
from engine.prompts import Choose, Option, Roll
from tests.device.drill import begin, drill
from vision.readings import DieReading

GO = Choose(key="go", title="Go", options=(Option(id="go", label="Go"),), throws=False)
IDS = count()


def roll(count=1, die=D20, **more):
    return Roll(key="roll", title="Roll", die=die, count=count, **more)


def die(value, kind="d20", id=None, **more):
    return SeenDie(DieReading(kind, value, 0.9, (0, 0, 9, 9), **more), "00", next(IDS) if id is None else id)


def see(rig, *dice, knocked=()):
    rig.daemon.saw(rig.appliance.watcher.watch, Thrown(dice, knocked))
    rig.wait(0)


def source(rig):
    return rig.play.match.journal[len(rig.play.match.journal) - 1].move.source


def test_a_sure_die_needs_no_press(asking):
    rig = asking(roll())
    see(rig, die(7))
    assert (rig.state.answers, rig.presses, source(rig)) == ([[7]], 0, "camera")


@pytest.mark.parametrize(("presses", "value", "named"), [(["ok"], 8, "camera"), (["up", "ok"], 9, "buttons")])
def test_only_the_unsure_die_is_asked_about_with_the_guess_preselected(asking, presses, value, named):
    rig = asking(roll(3))
    see(rig, die(3), die(8, doubt="cocked"), die(17))
    assert (rig.screen.big, rig.screen.text) == ("8", "Die 2 from the left is cocked")
    rig.press(*presses)
    assert (rig.state.answers, source(rig)) == ([[3, value, 17]], named)


def test_a_cocked_die_can_be_thrown_again_while_the_others_keep_their_places(asking):
    rig = asking(roll(3))
    see(rig, die(3), die(8, doubt="cocked"), die(17))
    see(rig, die(11))
    assert rig.state.answers == [[3, 11, 17]]


def test_a_stray_is_waited_for_even_across_a_visit_to_the_menu(asking):
    rig = asking(roll(3))
    see(rig, die(3), die(4))
    rig.press("back", "back")
    assert (rig.screen.big, rig.screen.aside) == ("2 of 3", "seen")
    see(rig, die(4))
    assert rig.state.answers == [[3, 4, 4]]


def test_the_wrong_kind_is_refused_naming_the_right_one(asking):
    rig = asking(roll(die=D12))
    for value in (17, 7):
        see(rig, die(value))
        assert (rig.state.answers, rig.screen.footer) == ([], "Not a d20: throw d12")


def test_too_many_dice_are_refused(asking):
    rig = asking(roll())
    see(rig, die(3), die(4))
    assert (rig.state.answers, rig.screen.footer) == ([], "2 seen. Throw 1")


def test_a_die_thrown_before_its_prompt_is_offered(asking):
    rig = asking(GO, roll())
    see(rig, die(14))
    rig.answer("go")
    assert (rig.state.answers, rig.screen.items) == (["go"], ("Use 14", "Throw again"))
    rig.press("ok")
    assert rig.state.answers == ["go", [14]]


def test_a_die_thrown_long_before_is_not_offered(asking):
    rig = asking(GO, roll())
    see(rig, die(14))
    rig.wait(60)
    rig.answer("go")
    assert rig.screen.footer == "Throw d20"


def test_a_throw_seen_for_an_answered_prompt_does_not_land_on_the_next(asking):
    rig = asking(roll(), roll())
    watch = rig.appliance.watcher.watch
    rig.daemon.call(lambda: rig.play.answer(rig.play.prompt_id, [5], "page"))
    rig.wait(0)
    rig.daemon.saw(watch, Thrown((die(14),)))
    assert (rig.state.answers, rig.screen.items[0]) == ([[5]], "Use 14")


def test_coloured_dice_go_to_their_owners_and_a_doubtful_colour_asks(asking):
    rig = asking(roll(3, owners=("Ann", "Bo", "Cy"), colours=("red", "blue", "green")))
    see(rig, die(1, colour="green"), die(2, colour="red"), die(3))
    assert rig.screen.title == "Whose die?"
    rig.pick("Bo")
    assert rig.state.answers == [[2, 3, 1]]


def test_a_die_that_turns_over_gives_one_value(asking):
    rig = asking(roll(2))
    see(rig, die(7, id=-1))
    see(rig, knocked=(die(12, id=-1),))
    rig.pick("Use the 12")
    assert (rig.screen.big, rig.screen.text) == ("1 of 2", "12")


def test_undo_first_drops_the_dice_so_far(asking):
    rig = asking(GO, roll(2))
    rig.answer("go")
    see(rig, die(7))
    rig.press("undo")
    assert (rig.state.answers, rig.screen.footer) == (["go"], "Throw 2 x d20")


def test_darkness_is_named_until_the_light_returns(asking):
    rig = asking(roll())
    for why, footer in (("Too dark to read", "Too dark to read"), ("", "Throw d20")):
        rig.daemon.saw(rig.appliance.watcher.watch, Unreadable(why))
        assert rig.screen.footer == footer


def test_darkness_that_came_before_the_roll_is_named_too(rig, monkeypatch):
    begin(rig, monkeypatch, drill(GO, roll(), GO.model_copy(update={"throws": True}), roll()))
    rig.table.lights(False)
    rig.film()
    rig.answer("go")
    rig.look_again()
    assert rig.screen.footer == "Too dark to read"
    rig.answer([7])
    rig.look_again()
    assert rig.screen.throw == "Too dark to read"


def test_teaching_is_offered_once_and_the_buttons_serve_without_it(asking):
    runes = roll(die=Die(kind="rune", faces=("sun", "moon")))
    rig = asking(runes, runes)
    assert rig.screen.title == "A new die"
    rig.answer(["moon"])
    assert rig.screen.footer == "Up/down: enter 1 die"


def test_only_certainty_shows_as_all_or_nothing():
    assert [percent(Fraction(n, 1000)) for n in (0, 1, 500, 999, 1000)] == ["0%", "1%", "50%", "99%", "100%"]
    assert [percent(Fraction(n, 8)) for n in (1, 3, 5)] == ["13%", "38%", "63%"]


def test_a_roll_whose_left_die_was_missed_can_be_started_again(asking):
    rig = asking(roll(2, owners=("Thief", "Mage")))
    see(rig, die(9))
    rig.press("ok")
    rig.pick("Start this roll again")
    see(rig, die(4), die(15))
    assert (rig.state.answers, source(rig)) == ([[4, 15]], "camera")


@pytest.mark.parametrize("thrown", [[4], [4, 9, 2]])
def test_the_throw_says_how_many_dice_an_open_pool_has(asking, thrown):
    rig = asking(roll(2, up_to=5))
    see(rig, *map(die, thrown))
    assert (rig.state.answers, rig.presses) == ([thrown], 0)


def test_an_open_pool_waits_for_a_die_that_is_thrown_again(asking):
    rig = asking(roll(2, up_to=5))
    see(rig, die(3), die(8, doubt="cocked"), die(17))
    rig.press("back")
    assert rig.screen.big == "2 of 3"
    see(rig, die(5))
    assert rig.state.answers == [[3, 5, 17]]
