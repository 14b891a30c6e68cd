import json
import shutil
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest
from typer.testing import CliRunner

from config import Settings
from device.cli import app
from device.diagnostics import doctor as checkup
from drivers import pins as pins_module
from tests.fakes.commands import Commands
from tests.fakes.oled import attach_panel
from tests.fakes.picamera import attach_sensor
from tests.fakes.pins import mock_pins
from tests.fakes.terminal import Terminal


@pytest.fixture
def pi(monkeypatch, tmp_path):
    monkeypatch.setattr(checkup, "TEST_CARD_S", 0)
    monkeypatch.setattr(checkup, "SETTLING_FRAMES", 2)
    commands = Commands(monkeypatch, tmp_path / "bin")
    commands.add("nmcli", "echo 10.42.0.1/24")
    commands.add(
        "vcgencmd", """[ $1 = measure_temp ] && echo "temp=51.1'C" || echo throttled=${FLAGS:-0x0}"""
    )
    with mock_pins() as pins:
        monkeypatch.setattr(pins_module, "_factory", lambda: pins)
        sensor = attach_sensor(monkeypatch, frame_s=0)
        yield SimpleNamespace(sensor=sensor, panel=attach_panel(monkeypatch, Settings().display))


@pytest.fixture
def dice(monkeypatch):
    """The widths of the dice that the finder reports."""
    widths = [120]
    reader = SimpleNamespace(find=lambda _: [SimpleNamespace(box=(10, 10, 10 + w, 5 + w)) for w in widths])
    monkeypatch.setitem(sys.modules, "vision.dice", SimpleNamespace(DiceReader=lambda: reader))
    return widths


def doctor():
    result = CliRunner().invoke(app, ["doctor", "--json"])
    rows = map(json.loads, result.stdout.splitlines())
    return result.exit_code, {row["check"]: f"{row['status']}: {row['detail']}" for row in rows}


def test_a_sound_device_passes_and_is_left_free(pi, dice, home, tmp_path):
    terminal = Terminal(tmp_path / "port")
    terminal.plug_in()
    (home / "settings.toml").write_text(f'serial.port = "{terminal.port}"')
    status, findings = doctor()
    terminal.unplug()
    assert status == 0
    assert [check for check, finding in findings.items() if not finding.startswith("ok")] == []
    assert len(findings) == 14 and "http://10.42.0.1:8080" in findings["network"]
    assert pi.sensor.owner is None and pi.panel.open_buses == 0


def test_every_fault_is_listed_and_nothing_is_changed(pi, home):
    (home / "settings.toml").write_text(f'camera.fov = 1\nserial.port = "{home}/none"')
    (home / "tableside.db").write_bytes(b"not a database" * 100)
    pi.sensor.plugged = False
    pi.panel.unplug()
    status, findings = doctor()
    assert status == 1
    failed = {check for check, finding in findings.items() if finding.startswith("fail")}
    assert failed == {"settings", "store", "camera", "display", "serial"}
    assert "camera.fov" in findings["settings"] and "ribbon" in findings["camera"]
    assert (home / "tableside.db").read_bytes() == b"not a database" * 100


@pytest.mark.parametrize(
    ("widths", "start"),
    [([50, 80], "ok: The largest die is 80"), ([79], "warn: The largest die is 79"), ([], "warn: No die")],
)
def test_a_small_d20_is_a_warning(pi, dice, widths, start):
    dice[:] = widths
    status, findings = doctor()
    assert status == 0 and findings["dice"].startswith(start)


@pytest.mark.parametrize(("level", "words"), [(10, "dark"), (250, "washed out")])
def test_poor_light_is_a_warning(pi, dice, level, words):
    pi.sensor.show(np.full((48, 64, 3), level, np.uint8))
    assert words in doctor()[1]["light"]


@pytest.mark.parametrize(("free_mb", "start"), [(100, "warn: Only 100 MB"), (1, "fail: Only 1 MB")])
def test_a_filling_disk(pi, dice, monkeypatch, free_mb, start):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free_mb * 1_000_000))
    assert doctor()[1]["disk"].startswith(start)


@pytest.mark.parametrize(
    ("flags", "power", "heat"),
    [
        ("0x50005", "warn", "ok"),
        ("0x50000", "warn", "ok"),
        ("0x60000", "ok", "warn"),
        ("0x90008", "warn", "warn"),
    ],
)
def test_under_voltage_and_overheating_are_told_apart(pi, dice, monkeypatch, flags, power, heat):
    monkeypatch.setenv("FLAGS", flags)
    findings = doctor()[1]
    assert findings["power"].startswith(power) and findings["heat"].startswith(
        f"{heat}: The processor is at 51"
    )


def test_a_hanging_part_does_not_hang_the_doctor(pi, monkeypatch):
    freed = threading.Event()
    monkeypatch.setattr(checkup, "CHECK_TIMEOUT_S", 1)
    monkeypatch.setattr(checkup, "open_camera", lambda _: freed.wait())
    findings = doctor()[1]
    freed.set()
    assert findings["camera"].startswith("fail: It does not answer") and "network" in findings
