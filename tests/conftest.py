import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.fakes.waiting import PartClocks

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a browser or a thread."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(items):
    """A photo test can take minutes, and one that came last would leave the other cores idle."""
    items.sort(key=lambda item: not item.get_closest_marker("photos"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"skipped, but must run: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("TABLESIDE_SHARED", Path(__file__).parents[2] / "shared"))
    if not (folder / "photos").is_dir():
        pytest.skip(f"the reference photos are not at {folder}; set TABLESIDE_SHARED")
    return folder.resolve()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the owner's real data, and from any real webcam."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("TABLESIDE_HOME", str(folder))
    monkeypatch.setattr("drivers.camera_sources.WEBCAM_NAMES", tmp_path / "v4l/by-id")
    return folder


@pytest.fixture(autouse=True)
def part_clocks(monkeypatch):
    """A part counts as hung only when a test says that its time is up."""
    clocks = PartClocks()
    monkeypatch.setattr("device.parts.supervisor.time", clocks)
    return clocks


@pytest.fixture
def make_rig(home, monkeypatch):
    """Builds the daemon on mock pins, a decoding bus and the simulated table."""
    from tests.journeys.rig import Rig

    rigs = []

    def make(**options):
        rigs.append(Rig(home, monkeypatch, **options))
        return rigs[-1]

    yield make
    for made in rigs:
        made.close()


@pytest.fixture
def rig(make_rig):
    return make_rig()


@pytest.fixture
def serve(home, monkeypatch):
    """Starts the daemon on its threads, with the table page."""
    from tests.device.page.served import Served

    started = []

    def start(**options):
        started.append(Served(home, monkeypatch, **options))
        return started[-1]

    yield start
    for served in started:
        served.close()
