import json
import re
import socket
from pathlib import Path

import pytest

from device import content
from device.page.guards import MAX_BODY_BYTES
from device.page.routes import ROUTERS
from device.page.server import LOOPBACK
from device.store import archive
from device.store.pairing import CODE_LASTS_S, GUESSING_S, WRONG_FROM_ONE

STATIC = Path(__file__).parents[3] / "device/page/static"
ROUTES = [
    (method, re.sub(r"{\w+}", "1", route.path))
    for router in ROUTERS
    for route in router.routes
    for method in route.methods
]


def test_without_pairing_every_route_but_the_pairing_one_refuses(serve):
    served = serve(pairing=True)
    assert len(ROUTES) > 40
    for headers in ({}, {"authorization": "Bearer guess"}, {"cookie": "tableside=guess"}):
        answers = {
            path: served.http.request(method, path, json={}, headers=headers) for method, path in ROUTES
        }
        assert [path for path, answer in answers.items() if answer.status_code != 401] == ["/api/pair"]
    assert served.http.get("/").status_code == 200


def test_a_refusal_hangs_up_only_on_a_large_body(serve):
    served = serve(pairing=True)
    for length, hangs_up in ((2, False), (10**9, True)):
        with socket.create_connection((LOOPBACK, served.port), 60) as line:
            line.sendall(
                f"POST /api/undo HTTP/1.1\r\nHost: {LOOPBACK}\r\nContent-Length: {length}\r\n\r\n".encode()
            )
            answer = line.recv(4096)
        assert answer.startswith(b"HTTP/1.1 401")
        assert (b"connection: close" in answer) == hangs_up


def test_a_token_works_as_a_cookie_or_a_bearer_outlives_a_restart_and_is_stored_hashed(serve):
    served = serve(pairing=True)
    code = served.appliance.pairing.invite()
    paired = served.post("/api/pair", code=f" {code[:3]} {code[3:]}")
    token = paired.json()["token"]
    assert {"httponly", "samesite=strict"} <= set(paired.headers["set-cookie"].lower().split("; "))
    assert served.http.get("/api/state").status_code == 200
    served.close()
    served.start()
    assert served.http.get("/api/state", headers={"authorization": f"Bearer {token}"}).status_code == 200
    assert token not in served.home.pairings.read_text()
    assert json.loads(served.home.pairings.read_text())["format"] == 1


def test_wrong_codes_are_limited_and_a_code_expires(serve):
    served = serve(pairing=True)
    assert served.post("/api/pair", code="").status_code == 403, "no code has been shown"
    code = served.appliance.pairing.invite()
    wrong = [served.post("/api/pair", code="é").status_code for _ in range(WRONG_FROM_ONE)]
    assert wrong == [403] * (WRONG_FROM_ONE - 1) + [429]
    assert served.post("/api/pair", code=code).status_code == 429
    served.skipped_s += GUESSING_S
    assert served.post("/api/pair", code=code).status_code == 200
    served.skipped_s += CODE_LASTS_S
    assert served.post("/api/pair", code=code).status_code == 403


@pytest.mark.parametrize("path", ["/api/events", "/page/live"])
def test_unpairing_ends_open_streams(serve, path):
    served = serve(pairing=True)
    served.pair()
    with served.stream(path) as messages:
        next(messages)
        served.do(served.appliance.pairing.unpair_everyone)
        served.do(lambda: served.play.start("dungeons-of-infinity", practice=True))
        assert "Thief" not in str(list(messages))
    assert served.http.get("/api/state").status_code == 401


@pytest.mark.parametrize("pairing", [True, False])
def test_other_sites_cannot_use_a_players_browser(serve, pairing):
    served = serve(pairing=pairing)
    if pairing:
        served.pair()

    def press(**headers):
        headers = {"content-type": "application/json"} | {k.replace("_", "-"): v for k, v in headers.items()}
        return served.http.post("/page/press", content='{"button": "down"}', headers=headers).status_code

    assert press(origin=served.url, sec_fetch_site="same-origin") == press(host="localhost:1") == 204
    for origin in ("http://other.example", "null", f"http://{LOOPBACK}:1", f"{served.url}.other.example"):
        assert press(origin=origin) == 403
    assert press(sec_fetch_site="cross-site") == press(sec_fetch_site="same-site") == 403
    for host in ("other.example", "localhost.other.example", "[", ""):
        assert press(host=host, origin=f"http://{host}") == 403
    for host in ("tableside.local:8080", "192.0.2.7", "tableside"):
        assert press(host=host) == (204 if pairing else 403)
    assert press(content_type="text/plain") == press(content_type="application/x-www-form-urlencoded") == 415
    headers = served.http.get("/").headers
    assert "script-src 'self';" in headers["content-security-policy"]
    assert "frame-ancestors 'none'" in headers["content-security-policy"]
    assert headers["cross-origin-resource-policy"] == "same-origin"


def test_an_oversized_upload_is_refused_before_a_byte_of_it_is_sent(serve):
    served = serve()
    for path, length, status in (
        ("/api/answer", f"Content-Length: {MAX_BODY_BYTES + 1}", b"413"),
        ("/page/cards/import", f"Content-Length: {content.MAX_BYTES + 1}", b"413"),
        ("/page/restore", f"Content-Length: {archive.MAX_BYTES + 1}", b"413"),
        ("/page/restore", "Transfer-Encoding: chunked", b"411"),
    ):
        with socket.create_connection((LOOPBACK, served.port), 60) as line:
            head = f"POST {path} HTTP/1.1\r\nHost: {LOOPBACK}\r\nContent-Type: application/json\r\n{length}"
            line.sendall(f"{head}\r\n\r\n".encode())
            assert line.recv(100).split()[1] == status


def test_a_bad_request_to_any_route_is_explained_and_never_a_fault(serve):
    served = serve()
    for method, path in ROUTES:
        for body in (b"{", b"[]", b'{"id": "1", "game": 4}', b"\xff") if method == "POST" else ():
            answer = served.http.post(path, content=body, headers={"content-type": "application/json"})
            assert answer.status_code < 500, path
            assert answer.is_success or answer.json()["error"]


def test_the_page_writes_no_markup_and_loads_nothing_from_elsewhere():
    for file in STATIC.rglob("*.*"):
        text = file.read_text().replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|eval\(|https?://", text), file
