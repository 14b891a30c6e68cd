import io

import numpy as np
import pytest
from PIL import Image

from device.camera.observations import BoardSeen, Thrown
from device.page.camera import SET_UP_S
from device.simulator import SimulatedTable
from drivers.camera import Frame
from tests.fakes.waiting import until
from vision.board import learn_board

DIAMOND = [[0.5, 0.1], [0.9, 0.5], [0.5, 0.9], [0.1, 0.5]]


def shows_secrets(response):
    red, green, blue = np.asarray(Image.open(io.BytesIO(response.raise_for_status().content)), int).T
    return bool(((red - green > 150) & (blue - green > 150)).any())


@pytest.fixture
def spied_on(serve, monkeypatch):
    """Magenta stands for the cards that lie round a diamond-shaped tray."""
    served = serve(pairing=True)
    y, x = np.mgrid[:600, :800]
    picture = np.full((600, 800, 3), 90, np.uint8)
    picture[abs(x / 800 - 0.5) + abs(y / 600 - 0.5) > 0.41] = (255, 0, 255)

    def snapshot(take=served.appliance.watcher.snapshot):
        (coming := take()).set_result(Frame.of(picture).full())
        return coming

    monkeypatch.setattr(served.appliance.watcher, "snapshot", snapshot)
    served.appliance.has_camera = True
    served.do(lambda: served.appliance.change_settings({"camera.tray": DIAMOND}))
    served.pair()
    return served, picture


def read(served, picture, sight):
    served.http.get("/api/state")
    served.do(lambda: setattr(served.appliance.watcher, "last_read", (picture, sight)))
    until(lambda: served.http.get("/page/reading.jpg").is_success)
    return served.http.get("/page/reading.jpg")


def test_pictures_stop_at_the_tray(spied_on):
    served, picture = spied_on
    assert not shows_secrets(read(served, picture, Thrown(())))
    assert not shows_secrets(served.http.get("/page/setup/tray.jpg"))


def test_a_picture_of_cubes_stops_at_the_board(serve):
    served, table = serve(), SimulatedTable()
    picture = table.empty_board()
    served.appliance.watcher.use_board(
        learn_board(picture, table.board_corners, table.board_size_mm, table.fov_deg)
    )
    top = int(min(y for _, y in table.board_corners))
    picture = picture.copy()
    picture[: top - 60] = (255, 0, 255)
    assert top > 70 and not shows_secrets(read(served, picture, BoardSeen((), True)))


def test_the_whole_picture_is_for_the_one_who_sets_up_for_a_while_and_the_table_is_told(spied_on):
    served, _ = spied_on

    def whole(token):
        return served.http.get("/page/setup/whole.jpg", headers={"authorization": f"Bearer {token}"})

    other, owner = served.pair(), served.pair()
    assert whole(owner).status_code == 403
    told = []
    served.daemon.panel.announce = told.append
    served.post("/page/setup/begin")
    assert "whole camera picture" in told[0].text
    assert shows_secrets(whole(owner)) and whole(other).status_code == 403
    served.post("/page/setup/end")
    assert whole(owner).status_code == 403
    served.post("/page/setup/begin")
    now = served.appliance.clock()
    served.appliance.clock = lambda: now + SET_UP_S
    assert whole(owner).status_code == 403
