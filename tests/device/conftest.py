import pytest

from tests.device.drill import begin, drill


@pytest.fixture
def asking(make_rig, monkeypatch):
    """The daemon at these prompts, with a camera that the test speaks for."""

    def ask(*prompts):
        rig = make_rig(camera=False)
        rig.appliance.has_camera = True
        return begin(rig, monkeypatch, drill(*prompts))

    return ask
