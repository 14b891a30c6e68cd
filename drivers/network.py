"""The device's address and its own Wi-Fi hotspot, through NetworkManager. Calls can take seconds."""

import re
import secrets
import socket
from dataclasses import dataclass
from itertools import chain

from drivers.errors import DriverError
from drivers.system import run

HOTSPOT_CONNECTION = "tableside-hotspot"
HOTSPOT_PROPERTIES = {
    "type": "wifi",
    "con-name": HOTSPOT_CONNECTION,
    "connection.autoconnect": "no",
    "wifi.mode": "ap",
    "wifi.band": "bg",
    "wifi-sec.key-mgmt": "wpa-psk",
    "wifi-sec.proto": "rsn",
    "wifi-sec.pairwise": "ccmp",
    "wifi-sec.group": "ccmp",
    # With protected management frames, the default, some Pis' radios cannot start an access point.
    "wifi-sec.pmf": "disable",
    "ipv4.method": "shared",
    "ipv6.method": "ignore",
}
# Nothing that a small screen lets one take for another letter.
PASSWORD_LETTERS = "abcdefhjkmnprstuvwxy3479"


@dataclass(frozen=True)
class NetworkStatus:
    addresses: tuple[str, ...]
    hostname: str
    """The name that other devices on the network can use, such as tableside.local."""
    hotspot: bool


def new_password() -> str:
    return "".join(secrets.choice(PASSWORD_LETTERS) for _ in range(10))


def _nmcli(*arguments: str) -> str:
    return run("nmcli", "--wait", "25", *arguments, timeout_s=30)


def _hotspot_listed(*only: str) -> bool:
    return HOTSPOT_CONNECTION in _nmcli("--get-values", "NAME", "connection", "show", *only).splitlines()


class Network:
    def status(self) -> NetworkStatus:
        found = re.findall(r"([\d.]+)/\d+", _nmcli("--get-values", "IP4.ADDRESS", "device", "show"))
        return NetworkStatus(
            addresses=tuple(address for address in found if not address.startswith("127.")),
            hostname=socket.gethostname().partition(".")[0] + ".local",
            hotspot=_hotspot_listed("--active"),
        )

    def start_hotspot(self, name: str, password: str) -> None:
        """Leaves any other Wi-Fi network until the hotspot is stopped or the device restarts."""
        # Raspberry Pi OS keeps the radio off until it knows whose rules to obey. That is not ours to undo.
        if _nmcli("radio", "wifi").strip() != "enabled":
            raise DriverError("No hotspot: Wi-Fi is off until its country is set. See Troubleshooting.")
        properties = HOTSPOT_PROPERTIES | {"wifi.ssid": name, "wifi-sec.psk": password}
        try:
            self.stop_hotspot()
            _nmcli("connection", "add", "save", "no", *chain.from_iterable(properties.items()))
            _nmcli("connection", "up", "id", HOTSPOT_CONNECTION)
        except DriverError as error:
            raise DriverError(f"No hotspot. {error}") from error

    def stop_hotspot(self) -> None:
        # Deleting, not just deactivating: a changed name would otherwise leave a second connection.
        if _hotspot_listed():
            _nmcli("connection", "delete", "id", HOTSPOT_CONNECTION)
