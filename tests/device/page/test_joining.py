from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from device.store.pairing import WRONG_FROM_ALL, Pairing, TooManyGuessesError, WrongCodeError
from drivers.network import NetworkStatus


def scanned(pixels):
    seen = np.pad(np.asarray(pixels.convert("L")), 16).repeat(6, 0).repeat(6, 1)
    return cv2.QRCodeDetector().detectAndDecode(seen)[0]


@pytest.fixture
def device(make_rig):
    rig = make_rig(camera=False)
    rig.appliance.page_port = 8080
    rig.appliance.pairing = Pairing(rig.home.pairings, lambda: rig.now)
    status = NetworkStatus(("198.51.100.200",), "tableside.local", False)
    rig.appliance.network = SimpleNamespace(status=lambda: status)
    return rig


def test_the_oleds_pixels_scan_as_the_address_with_the_code_that_it_shows(device):
    device.pick("Join by phone")
    address, code = scanned(device.pixels()).split("#")
    assert address == "http://198.51.100.200:8080/" and f"{code[:3]} {code[3:]}" in device.screen.text
    for _ in range(10):
        device.wait(100)
    assert device.appliance.pairing.admits(device.appliance.pairing.pair(code, "a phone"))


def test_the_owner_unpairs_everyone_from_within_a_game(device):
    pairing = device.appliance.pairing
    token = pairing.pair(code := pairing.invite(), "a phone")
    device.pick("New game", "Dungeons", "Practice")
    device.read_on()
    device.press("back")
    device.pick("Join by phone")
    device.press("ok")
    device.pick("Unpair everyone", "Unpair")
    assert not pairing.admits(token) and not Pairing(device.home.pairings, float).admits(token)
    with pytest.raises(WrongCodeError):
        pairing.pair(code, "a phone")


def test_guessing_from_many_addresses_is_limited_too(tmp_path):
    pairing = Pairing(tmp_path / "pairings.json", float)
    for address in range(WRONG_FROM_ALL):
        with pytest.raises(WrongCodeError):
            pairing.pair("no", str(address))
    with pytest.raises(TooManyGuessesError):
        pairing.pair(pairing.invite(), "another")


@pytest.mark.parametrize("stored", ['{"format": 2, "sha256": []}', '{"form', "[]"])
def test_pairings_that_cannot_be_read_admit_nobody_and_are_kept(tmp_path, stored):
    (path := tmp_path / "pairings.json").write_text(stored)
    pairing = Pairing(path, float)
    assert not len(pairing) and pairing.admits(pairing.pair(pairing.invite(), "a phone"))
    assert path.with_suffix(".unreadable").read_text() == stored
