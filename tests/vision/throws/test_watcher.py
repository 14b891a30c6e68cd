from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.throws import measure
from device.simulator import REST_FRAMES, SimulatedTable
from drivers.camera import Frame
from vision.dice import DiceReader
from vision.readings import DieReading
from vision.render import Camera, Die, draw_dice
from vision.throws import ThrowWatcher
from vision.throws.evidence import Spot
from vision.throws.identity import Seen, trace
from vision.throws.motion import Glimpse

SIZE = (1024, 768)


class CountingReader(DiceReader):
    searches = 0
    blind = False

    def find(self, picture, die_px=None, within=None):
        self.searches += 1
        return [] if self.blind else super().find(picture, die_px, within)

    def find_crop(self, picture, kind=None):
        found = super().find_crop(picture, kind)
        return replace(found, score=0) if self.blind else found


class Watched:
    def __init__(self, seed=0, tray=None, **looks):
        self.table = SimulatedTable(SIZE, seed=seed, **looks)
        self.reader = CountingReader(self.table.fov_deg)
        self.watcher = ThrowWatcher(self.reader, tray)

    def feed(self, frames):
        return [throw for frame in frames if (throw := self.watcher.feed(frame.small, frame.full))]

    def throws(self):
        return self.feed(self.table.frames())

    def values(self):
        return [[die.value for die in throw.dice] for throw in self.throws()]

    def roll(self, *arguments, **options):
        self.table.throw(*arguments, **options)
        (throw,) = self.throws()
        return throw


@pytest.fixture
def tray():
    return Watched()


def faces(dice):
    return [die.value for die in dice]


def still(picture, frames=8):
    return [Frame.of(picture)] * frames


def photo(*dice, span_mm=280):
    picture = np.full((SIZE[1], SIZE[0], 3), (80, 120, 50), np.uint8)
    draw_dice(picture, Camera.over_table(*SIZE, span_mm=span_mm), dice)
    return picture


def test_a_throw_is_read_left_to_right_within_eight_frames(tray):
    tray.table.throw("d6", [4, 1, 6])
    frames = list(tray.table.frames())
    stopped = len(frames) - REST_FRAMES
    (throw,) = tray.feed(frames[: stopped + 9])
    assert [(die.kind, die.value, die.sure) for die in throw.dice] == [("d6", n, True) for n in (4, 1, 6)]
    assert throw.leftovers == throw.knocked == ()
    assert throw.picture.shape == (768, 1024, 3)


def test_the_same_number_counts_each_time_it_is_thrown(tray):
    throws = [tray.roll("d20", [17]) for _ in range(5)]
    assert [faces(throw.dice) for throw in throws] == [[17]] * 5
    assert len({throw.dice[0].id for throw in throws}) == 5


def test_only_the_newcomer_counts_beside_a_leftover(tray):
    first = tray.roll("d20", [17])
    second = tray.roll("d20", [17], pick_up=False)
    assert faces(second.dice) == [17]
    assert second.leftovers == first.dice
    assert len(tray.watcher.dice) == 2


def test_a_reroll_of_some_dice_keeps_the_others(tray):
    first = tray.roll("d6", [1, 5, 1, 6])
    second = tray.roll("d6", [1, 3], pick_up={0, 2})
    assert faces(second.dice) == [1, 3]
    assert second.leftovers == (first.dice[1], first.dice[3])


def test_a_big_pool_adds_up_over_several_throws(tray):
    pool = [[1, 2, 3, 4, 5, 6, 6], [2, 2, 4, 4, 1, 1, 3], [5, 5, 6, 3, 2, 1]]
    throws = [tray.roll("d6", part, pick_up=False) for part in pool]
    assert [sorted(faces(throw.dice)) for throw in throws] == [sorted(part) for part in pool]
    assert len(throws[-1].leftovers) == 14


DISTURBANCES = {
    "passing hand": lambda table: table.pass_hand(),
    "resting hand": lambda table: table.pass_hand(pause=20),
    "bump": lambda table: table.bump(),
    "wobble": lambda table: table.wobble(1),
    "die held still": lambda table: table.hold_die("d20", 20),
    "die held for long": lambda table: table.hold_die("d20", 20, frames=170),
    "blackout": lambda table: (table.lights(False), table.lights(True)),
    "bump in the dark": lambda table: (table.lights(False), table.bump(), table.lights(True)),
    "dimming": lambda table: table.lights(0.5),
}


@pytest.mark.parametrize("name", DISTURBANCES)
def test_a_disturbance_is_no_throw_and_the_next_throw_reads(tray, name):
    tray.roll("d6", [3, 5])
    DISTURBANCES[name](tray.table)
    assert tray.throws() == []
    assert sorted(faces(tray.watcher.dice)) == [3, 5]
    assert faces(tray.roll("d6", [2]).dice) == [2]


@pytest.mark.parametrize("surface", [(70, 120, 40), (195, 200, 205), (40, 38, 36), (72, 96, 124)])
@pytest.mark.parametrize("skin", [(138, 168, 218), (50, 70, 110)])
def test_a_die_in_any_hand_is_not_accepted(surface, skin):
    tray = Watched(surface=surface, skin=skin)
    tray.table.hold_die("d20", 20, frames=12)
    assert tray.throws() == []


def test_a_die_that_tips_over_is_flagged_and_not_counted(tray):
    first = tray.roll("d6", [3, 5])
    tray.table.wobble(0, face=6)
    (throw,) = tray.throws()
    assert throw.dice == ()
    assert [(die.id, die.value) for die in throw.knocked] == [(first.dice[0].id, 6)]


@pytest.mark.parametrize("seed", range(4))
def test_a_struck_leftover_keeps_its_identity(seed):
    tray = Watched(seed)
    (old,) = tray.roll("d6", [2]).dice
    throw = tray.roll("d6", [5], pick_up=False, knock=True)
    assert faces(throw.dice) == [5]
    (leftover,) = throw.leftovers
    assert leftover.id == old.id
    assert throw.knocked == (() if leftover.value == 2 else (leftover,))


def test_another_kind_is_reported_as_what_it_is(tray):
    tray.watcher.expect = "d12"
    seen = [tray.roll("d20", [value]).dice[0] for value in (17, 7)]
    assert [(die.kind, die.value) for die in seen] == [("d20", 17), ("d20", 7)]


def test_dice_that_lie_there_at_the_start_are_leftovers(tray):
    tray.table.throw("d6", [4, 2])
    list(tray.table.frames())
    tray.table.wait(10)
    tray.table.bump()
    assert tray.throws() == []
    assert faces(tray.roll("d6", [1], pick_up=False).leftovers) == [4, 2]


def test_a_die_that_the_finder_overlooked_is_no_throw_later(tray):
    tray.reader.blind = True
    tray.table.throw("d6", [4])
    assert tray.throws() == []
    tray.reader.blind = False
    assert faces(tray.roll("d6", [1], pick_up=False).dice) == [1]


def test_nothing_is_read_in_the_dark(tray):
    tray.table.lights(False)
    tray.table.throw("d20", [12])
    assert tray.throws() == []
    assert tray.watcher.scene == "dark"
    tray.table.lights(True)
    assert tray.values() == [[12]]
    assert faces(tray.roll("d20", [3]).dice) == [3]


def test_drifting_exposure_and_noise_neither_stir_nor_hide_a_throw(tray):
    rng = np.random.default_rng(0)

    def spoilt(frames):
        for frame in frames:
            gain = 0.85 + 0.15 * np.sin(frame.number / 7)
            small = np.clip(frame.small * gain + rng.normal(0, 6, frame.small.shape), 0, 255).astype(np.uint8)
            yield Frame(0, 0, small, lambda f=frame, g=gain: cv2.convertScaleAbs(f.full(), alpha=g))

    tray.table.throw("d6", [6, 2])
    assert [faces(throw.dice) for throw in tray.feed(spoilt(tray.table.frames()))] == [[6, 2]]
    tray.table.wait(60)
    for frame in spoilt(tray.table.frames()):
        assert tray.watcher.feed(frame.small, frame.full) is None
        assert tray.watcher.scene == "still"


def test_an_idle_table_and_a_passing_hand_cost_no_search(tray):
    tray.roll("d20", [5])
    searches = tray.reader.searches
    tray.table.wait(200)
    tray.table.pass_hand()
    for frame in tray.table.frames():
        tray.watcher.feed(frame.small, frame.full)
    assert tray.reader.searches == searches


def test_while_not_reading_it_signals_each_rest_and_counts_nothing(tray):
    tray.watcher.reading = False
    tray.table.throw("d6", [4])
    tray.table.pass_hand()
    story = []
    for frame in tray.table.frames():
        assert tray.watcher.feed(frame.small, frame.full) is None
        story.append("settled" if tray.watcher.settled else tray.watcher.scene)
    assert (story.count("settled"), story[-1], tray.reader.searches) == (3, "still", 0)
    tray.watcher.reading = True
    throw = tray.roll("d6", [2], pick_up=False)
    assert (faces(throw.dice), faces(throw.leftovers)) == ([2], [4])


@pytest.mark.parametrize("reading", [True, False])
def test_dice_are_read_after_the_board_is_swapped_for_the_tray(tray, reading):
    tray.watcher.reading = reading
    tray.table.flick(["red"])
    tray.table.flick(["green"])
    assert tray.throws() == []
    tray.watcher.reading = True
    assert faces(tray.roll("d12", [11]).dice) == [11]


def test_dice_outside_the_tray_are_ignored():
    tray = Watched(tray=[(0, 0), (0.5, 0), (0.5, 1), (0, 1)])
    (throw,) = tray.feed(still(photo()) + still(photo(Die("d6", 3, x=-60), Die("d6", 5, x=60))))
    assert faces(throw.dice) == [3]


def test_a_hand_that_keeps_moving_at_the_side_does_not_hold_up_the_verdict(tray):
    landed = photo(Die("d6", 3, x=-40))
    frames = still(photo())
    for step in range(9):
        picture = landed.copy()
        cv2.ellipse(picture, (1000 + 14 * (step % 3), 400), (200, 130), 0, 0, 360, (138, 168, 218), -1)
        frames.append(Frame.of(picture))
    assert [faces(throw.dice) for throw in tray.feed(frames)] == [[3]]
    assert tray.feed(still(landed)) == []


def test_a_die_that_a_hand_pushes_aside_is_no_throw(tray):
    die = Die("d6", 3, x=-40)
    frames = still(photo()) + still(photo(die))
    for x in (-40, -40, -20, 0, 20, 20):
        picture = photo()
        cv2.line(picture, (512 + round(x * 3.66), 384), (700, 900), (138, 168, 218), 260)
        frames.append(Frame.of(picture))
    frames += still(photo(replace(die, x=20, spin_deg=30)))
    assert [faces(throw.dice) for throw in tray.feed(frames)] == [[3]]


def test_a_die_that_seemed_gone_and_lies_as_before_is_no_throw():
    table = np.full((120, 160), 90, np.uint8)
    lying = cv2.circle(table.copy(), (80, 60), 6, 220, -1)
    arm = np.ones(table.shape, bool)
    history = [Glimpse(lying), Glimpse(table, arm), *[Glimpse(table)] * 30, Glimpse(lying)]
    old, new = (Seen(DieReading("d20", 15, 1, (0, 0, 1, 1)), Spot(80, 60, 12, lying)) for _ in range(2))
    assert trace([old], [new], history).was == {new: old}


def test_a_leaning_die_is_never_sure(tray):
    (throw,) = tray.feed(still(photo()) + still(photo(Die("d6", 3, tilt_deg=40), Die("d6", 5, x=50))))
    assert [die.sure for die in throw.dice] == [False, True]


@pytest.mark.parametrize("span_mm", [110, 520])
def test_dice_of_another_size_in_the_picture_are_found(tray, span_mm):
    (throw,) = tray.feed(still(photo()) + still(photo(Die("d6", 4), span_mm=span_mm)))
    assert faces(throw.dice) == [4]


def test_a_camera_that_reopens_at_another_size_starts_over(tray):
    tray.roll("d6", [4])
    assert tray.feed(still(photo(Die("d6", 4))[:600])) == []
    assert faces(tray.watcher.dice) == [4]


def test_a_seeded_run_of_throws_among_disturbances():
    tally, faults = measure(50, seed=1, size=SIZE)
    assert faults == []
    assert tally["most_frames"] <= 8
    assert tally["dice_asked_about"] <= 0.1 * tally["dice"]


def test_a_portrait_picture_is_watched_as_well_as_one_lying_down():
    table, watcher = SimulatedTable((1280, 720)), ThrowWatcher(DiceReader())
    thrown, seen = [[3, 5], [6], [1, 2]], []
    for faces in thrown:
        table.throw("d6", faces)
        table.pass_hand()
        for frame in table.frames():
            small = cv2.rotate(frame.small, cv2.ROTATE_90_CLOCKWISE)
            if throw := watcher.feed(small, lambda f=frame: cv2.rotate(f.full(), cv2.ROTATE_90_CLOCKWISE)):
                seen.append(sorted(die.value for die in throw.dice))
    assert seen == thrown
    assert Frame.of(np.zeros((1280, 720, 3), np.uint8)).small.shape == (320, 180)
