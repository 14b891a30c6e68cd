import pytest

from tests.fakes.waiting import PATIENCE_S


@pytest.fixture
def started():
    """Starts a part, and stops it after the test."""
    parts = []

    def start(part):
        parts.append(part)
        part.start()
        return part

    yield start
    for part in parts:
        part.stop(PATIENCE_S)
