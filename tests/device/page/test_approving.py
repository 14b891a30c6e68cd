"""What destroys data needs an ok on the device if a browser asks, and works at once for a program."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from device.page.approving import WAIT_S
from tests.fakes.waiting import until

DOI = "dungeons-of-infinity"


@pytest.fixture
def served(serve):
    served = serve(pairing=True)
    served.token = served.pair()
    served.post("/page/start", game=DOI)
    return served


def as_a_phone(served, path, **body):
    return served.http.post(path, json=body, headers={"origin": served.url})


def asking(served, send):
    pool = ThreadPoolExecutor(1)
    reply = pool.submit(send)
    pool.shutdown(wait=False)
    until(lambda: served.daemon.panel.approval or reply.done())
    assert not reply.done(), reply.result().text
    return reply


def press(served, *buttons):
    for button in buttons:
        served.do(lambda button=button: served.daemon.pressed(button))


def saved(served):
    return [one.id for one in served.do(lambda: served.play.store.matches.saved())]


def test_only_the_devices_own_buttons_grant_it(served):
    reply = asking(served, lambda: as_a_phone(served, "/page/matches/1/delete"))
    assert served.do(lambda: served.daemon.panel.screen.text) == "Delete game 1?"
    assert [as_a_phone(served, "/page/press", button=one).status_code for one in ("down", "ok")] == [403] * 2
    assert "something else" in as_a_phone(served, "/page/matches/1/delete").text
    served.answer(served.prompt.options[0].id)
    press(served, "down", "ok")
    assert (reply.result().status_code, saved(served)) == (204, [])


@pytest.mark.parametrize("button", ["ok", "back", "undo"])
def test_a_press_that_was_meant_for_the_game_cancels_and_makes_no_move(served, button):
    served.answer(served.prompt.options[0].id)
    before = served.prompt_id
    reply = asking(served, lambda: as_a_phone(served, "/page/matches/1/delete"))
    press(served, button)
    assert (reply.result().status_code, saved(served), served.prompt_id) == (403, [1], before)


def test_every_such_route_asks_and_gives_up_after_a_minute(served):
    archive = served.http.get("/page/backup").content
    upload = {"origin": served.url, "content-type": "application/octet-stream"}
    now = [0.0]
    served.appliance.clock = lambda: now[0]
    for send in (
        lambda: served.http.post("/page/restore", content=archive, headers=upload),
        lambda: as_a_phone(served, "/page/cards/delete", game=DOI, deck="enemies", name="Rat"),
        lambda: as_a_phone(served, "/page/dice/forget", kind="skull"),
    ):
        reply = asking(served, send)
        now[0] += WAIT_S
        assert "Nobody gave an ok" in reply.result().text
        assert served.do(lambda: served.daemon.panel.approval) is None


def test_a_phone_cannot_get_round_it_through_the_oleds_menus(served):
    served.post("/page/oled", home=True)
    for label in ("Saved data", "Free space", None):
        choices = served.do(lambda: served.daemon.published.choices)
        choice = choices.index(label) if label else len(choices) - 1
        assert as_a_phone(served, "/page/reply", turn=served.daemon.panel.turn, choice=choice).is_success
    assert as_a_phone(served, "/page/reply", turn=served.daemon.panel.turn, choice=1).is_error
    assert as_a_phone(served, "/page/press", button="down").status_code == 403
    assert saved(served) == [1]
    press(served, "down", "ok")
    assert saved(served) == []


def test_programs_are_not_kept_waiting_unless_the_owner_says_so(served):
    for _ in range(2):
        served.post("/page/start", game=DOI)
    bearer = {"authorization": f"Bearer {served.token}", "origin": served.url}
    assert served.http.post("/page/matches/1/delete", json={}, headers=bearer).status_code == 204
    assert served.post("/page/matches/2/delete").status_code == 204
    served.do(lambda: served.appliance.change_settings({"page.programs_need_ok": True}))
    reply = asking(served, lambda: served.http.post("/page/matches/3/delete", json={}, headers=bearer))
    press(served, "back")
    assert (reply.result().status_code, saved(served)) == (403, [3])
