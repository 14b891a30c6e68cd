"""Each game's practice, as a newcomer follows it on the OLED."""

from dataclasses import replace
from random import Random

import pytest

from device.diagnostics.selfplay.games import play_game
from device.panel.draw import page_count
from device.panel.panel import BEAT_S
from device.panel.screens import VerdictScreen
from device.recap import recap_of
from engine.games import TITLES, load_game

DUNGEONS, TEMPLE, AXIANQUEST, INFINITIES = TITLES
FACES = {"action-die": {face: {"icon": "power", "number": at + 1} for at, face in enumerate("ABCDEF")}}
SKULL, SHIELD = "skull", "monster shield"
# The throws of an attack that hits, and another reading of the last of them.
THROWS = {
    DUNGEONS: ([[7]], [17]),
    TEMPLE: ([[["black"], ["green"]]], [["green"]]),
    AXIANQUEST: ([[SKULL] * 3, [SKULL] * 2], [SHIELD] * 2),
    INFINITIES: ([["B", "C"]], ["A", "A"]),
}


def tips_shown(rig):
    """The titles of those that come up while nobody presses anything."""
    shown = {}
    for _ in range(8):
        rig.wait(BEAT_S)
        if isinstance(screen := rig.daemon.panel.screen, VerdictScreen):
            assert page_count(screen) == 1, screen
            shown[screen.lines[0]] = screen
    return list(shown)


@pytest.mark.parametrize("game", TITLES)
def test_the_lesson_leads_through_a_hit_a_correction_and_an_undo(make_rig, game):
    rig = make_rig(camera=False)
    rig.remember(INFINITIES, FACES)
    rig.pick("New game", TITLES[game], "Practice")
    assert tips_shown(rig) == ["1/4 THROW"]
    throws, misread = THROWS[game]
    if rig.prompt.type == "choose":
        rig.press("ok")
    rig.answer(*throws)
    (tally,) = rig.state.tallies.values()
    assert (damage := tally.damage) > 0
    assert tips_shown(rig) == ["2/4 THE VERDICT", "3/4 CORRECT IT"]

    rig.press("back")
    rig.pick("Correct a roll")
    position = rig.widget.items[rig.widget.selected].value.position
    rig.press("back")
    match = rig.play.match
    rig.daemon.call(lambda: rig.play.correct(match.plan_correction(position, misread, "page")))
    assert tips_shown(rig) == ["4/4 UNDO"]
    rig.press("undo")
    assert tips_shown(rig) == ["THAT IS ALL"]
    assert [one.damage for one in rig.state.tallies.values()] == [damage]


def test_a_real_game_has_no_lesson(make_rig):
    rig = make_rig(camera=False)
    rig.pick("New game", "Dungeons", "Start")
    assert tips_shown(rig) == []


def test_practice_follows_the_house_rules_but_lays_no_map(make_rig):
    rig = make_rig(camera=False)
    rig.remember(DUNGEONS, {}, switches=["map", "natural-rolls"])
    rig.pick("New game", "Dungeons", "Practice")
    rig.daemon.call(lambda: rig.play.adjust(rig.state.heroes[0].numbers.id("hit"), 10))
    rig.wait(0)
    assert (rig.state.switches, rig.prompt.on_throw.roll.target) == (["natural-rolls"], "<= 19")


@pytest.mark.parametrize("game_id", TITLES)
def test_under_every_house_rule_it_ends_with_a_recap_and_no_campaign(game_id):
    game = load_game(game_id)
    practice, switches = replace(game, first_task=game.practice), [one.id for one in game.switches]
    matches = [play_game(practice, Random(seed), switches)[0] for seed in range(6)]
    assert all(len(switches) - len(one.state.switches) <= 2 for one in matches)
    assert not any(one.state.ending.campaign for one in matches)
    assert any(hero.damage and hero.best for one in matches for hero in recap_of(one.journal).heroes)
