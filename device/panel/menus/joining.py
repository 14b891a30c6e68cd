"""Joining the table page: its QR code and short code, and unpairing everyone."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageOps

from device.panel.canvas import HEIGHT
from device.panel.panel import Announce
from device.panel.screens import PictureScreen, Screen
from device.panel.widgets import Done, Flow, Item, Widget, confirm, in_background, menu, message
from device.store.pairing import Pairing
from drivers.errors import DriverError
from drivers.network import Network
from engine.prompts import Notice


@lru_cache(1)
def _qr_code(url: str) -> Image.Image:
    """Dark on a lit ground, which every phone reads."""
    import segno

    rows = segno.make_qr(url, error="L").matrix
    modules = Image.frombytes("L", (len(rows), len(rows)), b"".join(rows)).point(
        lambda dark: 255 * (not dark)
    )
    side = len(rows) * ((HEIGHT - 4) // len(rows))
    code = modules.resize((side, side), Image.Resampling.NEAREST)
    return ImageOps.expand(code, (HEIGHT - side) // 2, 255).convert("1")


@dataclass
class Invitation(Widget):
    """The code keeps working for as long as this is shown."""

    pairing: Pairing
    host: str
    port: int

    def screen(self) -> Screen:
        code = self.pairing.invite()
        parts = self.host.split(".")
        host = f"{'.'.join(parts[:2])}.\n{'.'.join(parts[2:])}" if len(parts) == 4 else self.host
        return PictureScreen(
            _qr_code(f"http://{self.host}:{self.port}/#{code}"),
            f"{host}\n:{self.port}\nCode\n{code[:3]} {code[3:]}\nok: more",
        )

    def press(self, button: str) -> Done | None:
        return Done(None if button == "back" else button)


def join_by_phone(
    listening: str,
    port: int | None,
    fault: str | None,
    pairing: Pairing | None,
    network: Network | None,
    announce: Announce,
) -> Flow[None]:
    if port is None:
        yield from message("No table page", fault or "It is off: see page.enabled.")
        return
    if pairing is None:
        yield from message("Table page", f"The simulator is for this computer alone: 127.0.0.1:{port}")
        return
    if not (hosts := (yield from _hosts(listening, network))):
        yield from message("No network", "Start the hotspot from Network, in the home menu.")
        return
    host = hosts[0]
    while (yield Invitation(pairing, host, port)):
        items = [Item(other, f"Use {other}") for other in hosts if other != host]
        chosen = yield from menu(f"{len(pairing)} paired", [*items, Item("", "Unpair everyone")])
        host = chosen or host
        if chosen == "" and (
            yield from confirm("Unpair everyone", "All must join again.", "Unpair", destroys=True)
        ):
            pairing.unpair_everyone()
            announce(Notice(text="Everyone is unpaired"))
            return


def _hosts(listening: str, network: Network | None) -> Flow[list[str]]:
    if listening not in ("0.0.0.0", "::") or network is None:
        return [listening]
    try:
        status = yield from in_background("Join by phone", network.status)
    except DriverError:
        # A computer without NetworkManager still has a name.
        from socket import gethostname

        return [f"{gethostname().partition('.')[0]}.local"]
    return [*status.addresses, status.hostname] if status.addresses else []
