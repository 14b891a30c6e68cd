import pytest

from tests.fakes.pins import mock_pins


@pytest.fixture
def pins():
    with mock_pins() as factory:
        yield factory
