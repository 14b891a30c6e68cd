import pytest

from vision.board import BoardReader, learn_board
from vision.board.render import Table


@pytest.fixture(scope="session")
def table():
    return Table(picture_size=(1230, 924), camera_height_mm=310)


@pytest.fixture(scope="session")
def board(table):
    return learn_board(table.picture(), table.corners(), table.size_mm, table.fov_deg)


@pytest.fixture
def reader(board):
    return BoardReader(board)
