from contextlib import closing

from config import Settings
from device.loop.daemon import Daemon
from device.page.server import LOOPBACK, listen
from device.service import process as service
from device.store.home import Home
from tests.fakes.process import Process
from tests.fakes.waiting import PATIENCE_S, until


def test_a_taken_port_is_a_fault_on_the_appliance_which_plays_on(home):
    settings = Settings(setup_done=True, page={"host": LOOPBACK})
    with listen(LOOPBACK, 0) as taken, closing(Daemon(Home(home), settings)) as daemon:
        daemon.begin()
        assert service._listen(daemon, simulate=False, port=taken.getsockname()[1]) is None
        daemon.turn()
        assert "already in use" in daemon.panel.notice.text and "page" in daemon.appliance.faults


def test_a_taken_port_ends_the_simulator_with_one_line(home):
    with listen(LOOPBACK, 0) as taken:
        process = Process(home, "--simulate", "--port", str(taken.getsockname()[1]))
        with closing(process):
            assert process.child.wait(PATIENCE_S) == 1
            until(lambda: any("already in use. Choose another with --port" in line for line in process.log))
            assert "Traceback" not in "".join(process.log)


def test_the_simulator_listens_on_loopback_and_keeps_its_lens_whatever_the_settings_say(make_rig):
    rig = make_rig(size=(820, 616))
    service._keep_simulated(rig.appliance, rig.table)
    rig.appliance.change_settings({"camera.fov_deg": 100, "camera.north": "left"})
    camera = rig.appliance.watcher.settings
    assert (camera.fov_deg, camera.north, rig.appliance.settings.setup_done) == (
        rig.table.fov_deg,
        "left",
        True,
    )
    with service._listen(rig.daemon, simulate=True, port=0) as listener:
        assert listener.getsockname()[0] == LOOPBACK
