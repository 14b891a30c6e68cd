import os
import socket

import pytest

from config import HotspotSettings
from drivers.errors import DriverError
from drivers.network import Network, new_password
from drivers.notify import Notifier
from drivers.power import power_off
from drivers.system import run
from tests.fakes.commands import Commands
from tests.fakes.waiting import PATIENCE_S

NMCLI = r"""
case "$*" in
*IP4.ADDRESS*) printf '10.42.0.1/24\n\n127.0.0.1/8\n\n192.168.1.7/24 | 192.168.1.8/24\n' ;;
*"radio wifi") echo "${RADIO:-enabled}" ;;
*"connection show"*) printf 'lo\n%s\n' "$CONNECTION" ;;
esac
"""


@pytest.fixture(autouse=True)
def commands(monkeypatch, tmp_path):
    return Commands(monkeypatch, tmp_path / "bin")


@pytest.fixture(params=["path", "abstract"])
def systemd(request, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    name = "notify" if request.param == "path" else f"@tableside-test-{os.getpid()}"
    monkeypatch.setenv("NOTIFY_SOCKET", name)
    monkeypatch.setenv("WATCHDOG_USEC", "600000000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(name.replace("@", "\0"))
        listener.settimeout(PATIENCE_S)
        yield listener


def test_systemd_hears_each_message_and_few_pings(systemd):
    notifier = Notifier()
    notifier.ready()
    for _ in range(100):
        notifier.alive()
    notifier.status("No camera\nREADY=0")
    notifier.stopping()
    heard = [systemd.recv(100) for _ in range(4)]
    assert heard == [b"READY=1", b"WATCHDOG=1", b"STATUS=No camera READY=0", b"STOPPING=1"]


def test_a_listener_that_has_gone_is_logged(systemd, caplog):
    systemd.close()
    Notifier().ready()
    assert "did not take READY=1" in caplog.text


def test_outside_systemd_nothing_is_sent(monkeypatch, caplog):
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    Notifier().ready()
    assert not caplog.text


@pytest.mark.parametrize(("connection", "hotspot"), [("tableside-hotspot", True), ("Home", False)])
def test_network_status(commands, monkeypatch, connection, hotspot):
    monkeypatch.setenv("CONNECTION", connection)
    commands.add("nmcli", NMCLI)
    status = Network().status()
    assert status.addresses == ("10.42.0.1", "192.168.1.7", "192.168.1.8")
    assert status.hostname.endswith(".local")
    assert status.hotspot is hotspot


def test_a_hotspot_replaces_the_last_one_and_keeps_its_name_as_text(commands, monkeypatch):
    monkeypatch.setenv("CONNECTION", "tableside-hotspot")
    commands.add("nmcli", NMCLI)
    Network().start_hotspot("Jo's $table; 1", "open sesame")
    *_, delete, add, start = commands.calls("nmcli")
    properties = dict(zip(add[::2], add[1::2], strict=True))
    assert delete[-3:] == ["delete", "id", "tableside-hotspot"]
    assert (properties["wifi.ssid"], properties["wifi-sec.psk"]) == ("Jo's $table; 1", "open sesame")
    assert properties["wifi-sec.pmf"] == "disable"
    assert start[-3:] == ["up", "id", "tableside-hotspot"]


def test_a_radio_that_waits_for_its_country_stays_off(commands, monkeypatch):
    monkeypatch.setenv("RADIO", "disabled")
    commands.add("nmcli", NMCLI)
    with pytest.raises(DriverError, match="until its country is set"):
        Network().start_hotspot("Tableside", "open sesame")
    assert [call[2:] for call in commands.calls("nmcli")] == [["radio", "wifi"]]


def test_stopping_no_hotspot_touches_no_connection(commands):
    commands.add("nmcli", NMCLI)
    Network().stop_hotspot()
    assert not any("delete" in call for call in commands.calls("nmcli"))


def test_a_refused_hotspot_says_why(commands):
    commands.add(
        "nmcli", f"{NMCLI}\n[ $4 != up ] || {{ echo 'Error: No Wi-Fi device found.' >&2; exit 10; }}"
    )
    with pytest.raises(DriverError, match=r"No hotspot\. No Wi-Fi device found\.$"):
        Network().start_hotspot("Tableside", new_password())


def test_new_passwords_differ_and_are_valid():
    assert HotspotSettings(password=new_password()).password != new_password()


def test_a_missing_or_hanging_command(commands):
    with pytest.raises(DriverError, match="nmcli is missing"):
        Network().status()
    commands.add("nmcli", "exec /bin/sleep 30")
    with pytest.raises(DriverError, match="did not answer"):
        run("nmcli", timeout_s=0.1)


def test_power_off(commands):
    commands.add("systemctl")
    power_off()
    assert commands.calls("systemctl") == [["--no-ask-password", "poweroff"]]
    commands.add("systemctl", "echo Access denied >&2; exit 1")
    with pytest.raises(DriverError, match=r"pull the plug\. Access denied"):
        power_off()
