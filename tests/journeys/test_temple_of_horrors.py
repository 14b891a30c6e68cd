"""The rulebook's Melee Example, a saving throw and the d12s, from camera frames to the OLED's pixels."""

from device.panel.screens import BigScreen, VerdictScreen
from engine.game import task
from engine.games.temple_of_horrors.rounds import next_segment
from tests.engine.games.temple_of_horrors.scene import CARDS, ROOM, add, cubes, party

GAME = "temple-of-horrors"
KNOWN = CARDS | {"heroes": {"Cleric": {"power": "Bless"}}, "powers": {"Bless": {"timing": "turn"}}}
START_FIGHT, DEPLOYING, ATTACK, SAVE = 5, 2, 6, 2


def commit(rig):
    """Presses ok on the running score, and agrees with the camera wherever it asks."""
    asked = rig.play.prompt_id
    while rig.play.prompt_id == asked:
        rig.press("ok")


def sources(rig, key):
    journal = rig.play.match.journal
    moves = (journal[at].move for at in range(len(journal)))
    return [
        move.source
        for move in moves
        if getattr(move, "key", "").startswith(key) and isinstance(move.value, list)
    ]


def test_toh_e14_the_melee_example_before_the_camera(rig):
    rig.remember(GAME, KNOWN)
    rig.learn_board()
    rig.pick("New game", "Temple of Horrors", "Start")
    rig.answer(1, [], "1", "Test", "Cleric", "blue", "done")

    before = rig.presses
    rig.scatter(["black", "red", "blue"])
    assert (rig.state.initiative, rig.presses) == (["creatures", "melee", "cleric"], before)

    rig.answer("melee", "spectre", 3, "reach")
    assert rig.presses - before <= START_FIGHT + DEPLOYING

    rounds = [("R O Y OY OY", 5, "5 / 2", 2), ("R O O Y G", 6, "5 / 3", 1), ("K O O G F", 5, "5 / 2", 1)]
    for left, (letters, thrown, score, hp) in zip((2, 1, 0), rounds, strict=True):
        before, was = rig.presses, rig.state.heroes[0].hp
        rig.read_on()
        rig.press("ok")
        if left == 2:
            rig.flick(*cubes("R R"))
            assert rig.shows(
                BigScreen("Cleric attacks", "0 / 0", "!!", "2 on red: all lost", "2/8 cubes ok: done")
            )
        rig.flick(*cubes(letters))
        assert rig.screen.big == score
        assert rig.shows(rig.screen)
        commit(rig)
        rig.answer(thrown)
        if "/result/" in rig.prompt.key:
            rig.answer(rig.prompt.default)
        assert rig.outcome[0].verdict == "KILL" and rig.shows(rig.screen)
        assert ("1 Mana to reserve" in rig.outcome[0].working) == (thrown == 6)
        assert rig.presses - before <= ATTACK
        rig.read_on()
        assert (rig.state.heroes[0].hp, len(rig.state.creatures)) == (hp, left)
        assert hp == was or rig.told[-1].text == f"Cleric HP {was} -> {hp}"

    assert (rig.prompt.key, rig.state.heroes[0].xp) == ("explore", 1)
    assert sources(rig, "melee/") + sources(rig, "initiative/") == ["camera"] * 4


def test_a_save_costs_two_presses(rig):
    state = party("Cleric", room=ROOM, agenda=[task(next_segment)])
    add(state, "spider", "leader")
    rig.learn_board()
    rig.start_at(GAME, state)
    rig.flick(*cubes("K G G"))
    assert rig.screen.big == "4 of 4"
    before = rig.presses
    commit(rig)
    rig.answer(3)
    assert rig.presses - before <= SAVE
    assert rig.shows(VerdictScreen("", "SAVED", ("Cleric resists", "Save 4, needs 4")))


def test_toh_e31_d12s_and_a_paid_reroll_before_the_camera(rig):
    state = party("Cleric", room=ROOM, variants=["dice"], agenda=[task(next_segment)])
    goblins = add(state, "goblin", "minion", "minion")
    rig.start_at(GAME, state)
    rig.answer(goblins[0], 4)
    rig.roll(1, 2, 11, 12)
    rig.answer("1")
    rig.roll(3)
    rig.answer("stop")
    assert rig.shows(VerdictScreen("", "KILL", ("Goblin 1 falls", "2 Mana to reserve", "Damage 5, Dodge 3")))
