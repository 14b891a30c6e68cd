"""`tableside run` as systemd runs it."""

import json
import resource
import signal
import threading
import time
from contextlib import ExitStack, closing

import pytest

from device.panel.draw import draw
from device.panel.screens import VerdictScreen
from device.play import Play
from device.store import Store
from device.store.home import Home
from tests.fakes.process import Process
from tests.fakes.terminal import Terminal
from tests.fakes.waiting import PATIENCE_S, until

UNLIMITED = resource.RLIM_INFINITY


@pytest.fixture
def run(home):
    with ExitStack() as running:

        def start(settings="", **options):
            Home(home).settings.write_text(f'setup_done = true\npage.host = "127.0.0.1"\n{settings}\n')
            process = running.enter_context(closing(Process(home, "--port", "0", **options)))
            until(lambda: "READY=1" in process.notified() or process.child.poll() is not None)
            assert process.child.poll() is None, "".join(process.log)
            return process

        yield start


def pings(process):
    return process.notified().count("WATCHDOG=1")


def keeps_pinging(process):
    before = pings(process)
    return until(lambda: pings(process) > before + 3)


def has_shown(process, text):
    return until(lambda: draw(VerdictScreen("", "", (text,))).tobytes() in list(process.pictures))


def test_with_no_hardware_it_pings_until_its_loop_is_stuck_and_stops_cleanly(run, home):
    process = run(f'display.i2c_port = 9\nserial.port = "{home / "port"}"')
    for part in ("camera", "display", "buttons", "buzzer", "serial"):
        until(lambda: any(f" {part}: " in line for line in list(process.log)))  # noqa: B023
    assert keeps_pinging(process) and process.notified()[0] == "READY=1"

    process.child.send_signal(signal.SIGUSR1)
    until(lambda: "STATUS=jammed" in process.notified())
    time.sleep(0.5)  # Long enough for several pings, if any other thread sent them.
    process.child.send_signal(signal.SIGUSR2)
    until(lambda: "STATUS=freed" in process.notified())
    heard = process.notified()
    assert heard[heard.index("STATUS=jammed") + 1] == "STATUS=freed"
    assert keeps_pinging(process)
    assert process.stop() == 0
    until(lambda: "STOPPING=1" in process.notified())
    assert "Traceback" not in "".join(process.log)
    assert not list(home.glob("*-wal"))


def test_a_loop_held_up_past_its_tick_does_not_then_wait_for_ever(make_rig):
    daemon = make_rig(camera=False).daemon
    rescue = threading.Timer(PATIENCE_S, daemon.post, [lambda: None])
    rescue.start()
    before = signal.signal(signal.SIGALRM, lambda *_: time.sleep(0.2))
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.02)
        assert not daemon.turn(0.1)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
        rescue.cancel()


def test_a_wrong_setting_is_named_on_the_oled(run):
    assert has_shown(run("camera.mains_hz = 55"), "settings.toml: camera.mains_hz: should be 0, 50 or 60")


def test_a_disk_that_takes_nothing_is_reported_at_start_and_in_play_and_loses_nothing(run, home):
    with closing(Store(Home(home).store)) as store:
        play = Play(store)
        play.start("dungeons-of-infinity", practice=True)
        saved_id = play.prompt_id
    terminal = Terminal(home / "port")
    terminal.plug_in()
    answer = b'{"type":"answer","id":%d,"value":"attack"}\n' % saved_id
    trouble = "disk I/O error. Check the SD card and its free space"

    def heard(kind):
        return [message for message in map(json.loads, terminal.lines()) if message["type"] == kind]

    def allow(size):
        resource.prlimit(process.child.pid, resource.RLIMIT_FSIZE, (size, UNLIMITED))

    process = run(
        f'serial.port = "{terminal.port}"',
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, UNLIMITED)),
    )
    assert has_shown(process, f"Cannot use the saved games: {trouble}") and keeps_pinging(process)
    allow(UNLIMITED)
    until(lambda: saved_id in [prompt["id"] for prompt in heard("prompt")])
    allow(0)
    terminal.write(answer)
    assert until(lambda: heard("refused"))[0]["reason"] == f"Not saved: {trouble}"
    assert has_shown(process, f"Not saved: {trouble}") and not heard("move")
    allow(UNLIMITED)
    terminal.write(answer)
    assert until(lambda: heard("move"))
    assert process.stop() == 0
    terminal.unplug()
