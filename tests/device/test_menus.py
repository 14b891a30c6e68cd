from dataclasses import dataclass, field

import pytest

from config import Settings, load_settings
from device.panel.menus.tray import throw_screen
from device.panel.screens import PictureScreen
from drivers.errors import DriverError
from drivers.network import NetworkStatus
from engine.dice import D20
from engine.prompts import Roll
from tests.device.drill import begin, drill
from vision.readings import DieReading


@pytest.fixture
def blind(make_rig):
    return make_rig(camera=False)


def look(rig):
    rig.table.wait(8)
    rig.film()


def test_first_boot_runs_on_the_oled_alone_and_only_once(make_rig):
    rig = make_rig(settings=Settings())
    rig.press("down")
    assert rig.screen.text == "That was down. Wire up to pin 5."
    rig.press("up", "down", "ok", "back", "undo")
    look(rig)
    assert isinstance(rig.screen, PictureScreen) and rig.screen.picture.getbbox()
    rig.press("ok")
    look(rig)
    rig.press("down", "down", "ok", "down", "ok", "up", "ok", "ok")
    look(rig)
    assert "Good" in rig.screen.text
    rig.press("ok", "ok")
    rig.throw("d20", [17])
    assert rig.screen.big == "17"
    rig.press("ok")
    saved = load_settings(rig.home.settings)
    assert saved.setup_done
    assert saved.camera.tray == ((0.05, 0.025), (0.975, 0.025), (0.975, 1), (0.05, 1))
    assert rig.screen.title == "Tableside"


def test_first_boot_gets_past_a_missing_camera_and_a_dead_button(make_rig):
    rig = make_rig(settings=Settings(), camera=False)
    rig.press("up", "down", "ok", "back", "ok", "ok", "ok")
    assert rig.screen.title == "No camera"
    rig.press("ok")
    assert rig.screen.title == "Tableside"


def test_the_dice_tray_adds_up_any_throw(rig):
    rig.pick("Dice tray")
    rig.throw("d6", [2, 6, 5])
    assert (rig.screen.big, rig.screen.text) == ("13", "2 + 6 + 5")


@pytest.mark.parametrize(
    ("dice", "big", "text"),
    [
        ([("d100", 40), ("d10", 7)], "47", "d100 and d10"),
        ([("d10", 10), ("d100", 40)], "40", "d100 and d10"),
        ([("d100", 0), ("d10", 10)], "100", "d100 and d10"),
        ([("d100", 0), ("d10", 3)], "3", "d100 and d10"),
        ([("d100", 0)], "00", "d100"),
        ([("d10", 10), ("d4", 2), ("d10", 5), ("d100", 90), ("d8", 8)], "115", "10 + 2 + 95 + 8"),
    ],
)
def test_the_dice_tray_pairs_a_percentile_die_with_the_nearest_d10(dice, big, text):
    row = [
        DieReading(kind, value, 1, (at * 99, 0, at * 99 + 50, 50)) for at, (kind, value) in enumerate(dice)
    ]
    screen = throw_screen("Dice tray", row, "")
    assert (screen.big, screen.text.strip()) == (big, text)


def test_a_die_is_taught_listed_and_forgotten(rig):
    rig.pick("Teach a die", "Skull die")
    rig.teach("skull")
    rig.pick("Teach a die", "List or forget")
    assert (rig.screen.items, rig.screen.hint) == (("skull",), "3 faces, 9 pictures")
    rig.pick("skull", "Forget it")
    assert "skull" not in rig.appliance.watcher.taught


def test_the_made_up_correction_of_a_practice_teaches_the_camera_nothing(rig):
    rig.pick("New game", "Dungeons", "Practice")
    rig.roll(7)
    for face in (17, 18):
        rig.read_on()
        rig.press("back")
        rig.pick("Correct a roll", "7:", str(face))
    rig.press("undo")
    assert "corrected to 17" in rig.play.match.undoable
    assert "d20" not in rig.appliance.watcher.taught


def test_a_corrected_die_is_learnt_until_the_correction_is_undone(rig, monkeypatch):
    begin(rig, monkeypatch, drill(*[Roll(key="roll", title="Roll", die=D20)] * 2)).roll(7)
    rig.read_on()
    rig.press("back")
    rig.pick("Correct a roll", "7:", "17")
    assert rig.appliance.watcher.taught.faces("d20") == ("17",)
    rig.restart()
    rig.press("undo")
    assert "d20" not in rig.appliance.watcher.taught


def test_games_are_left_continued_and_deleted(blind):
    blind.pick("New game", "Dungeons", "Practice")
    blind.press("ok")
    blind.press("back")
    blind.pick("Home", "Continue")
    assert blind.screen.big == "<= 14"
    blind.press("back")
    blind.pick("Home", "Saved games", "1 Practice: Dungeons", "Delete", "Delete it")
    assert blind.screen.items[0] == "New game"


def test_house_rules_are_copied_into_a_new_game(blind):
    blind.pick("New game", "AxianQuest", "House rules")
    blind.press("ok", "back")
    blind.pick("Start")
    assert blind.state.switches == [blind.play.match.game.switches[0].id]


def test_a_setting_is_saved_at_once(blind):
    blind.pick("Settings", "Sound: on", "off")
    assert "Sound: off" in blind.screen.items
    assert not load_settings(blind.home.settings).buzzer.enabled


@dataclass
class FakeNetwork:
    hotspots: list = field(default_factory=list)

    def status(self):
        return NetworkStatus(("10.42.0.1",) if self.hotspots else (), "tableside.local", bool(self.hotspots))

    def start_hotspot(self, name, password):
        self.hotspots.append((name, password))


def test_the_hotspot_shows_its_name_key_and_address(blind):
    blind.appliance.network = network = FakeNetwork()
    blind.pick("Network", "Start hotspot")
    ((name, password),) = network.hotspots
    assert blind.screen.items[:3] == (f"Wi-Fi {name}", f"Key {password}", "10.42.0.1:8080")


def test_a_refused_shutdown_is_explained(blind):
    def refuse():
        raise DriverError("Cannot shut down")

    blind.appliance.power_off = refuse
    blind.pick("Shut down", "Shut down")
    assert blind.screen.lines == ("Cannot shut down",)


def test_status_lists_the_house_rules_that_the_game_began_with(blind):
    library = blind.play.store.library("dungeons-of-infinity")
    library.set_switches({"map"})
    blind.daemon.call(lambda: blind.play.start("dungeons-of-infinity"))
    blind.wait(0)
    library.set_switches(set())
    blind.press("back")
    blind.pick("Status")
    assert blind.screen.items[-2:] == ("-- House rules --", "Map")
