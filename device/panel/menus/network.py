"""The device's address, and its own hotspot for tables away from home."""

from device.panel.widgets import Flow, Item, in_background, menu, message
from device.store.settings import LiveSettings
from drivers.network import Network, new_password


def network_menu(network: Network | None, settings: LiveSettings) -> Flow[None]:
    if network is None:
        yield from message("Network", "The simulator leaves the network alone.")
        return
    while True:
        status = yield from in_background("Network", network.status)
        port, hotspot = settings.now.page.port, settings.now.hotspot
        lines = (
            [f"{host}:{port}" for host in (*status.addresses, status.hostname)]
            if status.addresses
            else ["No network"]
        )
        if status.hotspot:
            lines = [f"Wi-Fi {hotspot.name}", f"Key {hotspot.password}", *lines]
        items = [
            *(Item(False, line) for line in lines),
            Item(True, "Stop hotspot" if status.hotspot else "Start hotspot"),
        ]
        if not (yield from menu("Network", items)):
            return
        if status.hotspot:
            yield from in_background("Stopping hotspot", network.stop_hotspot)
        else:
            yield from _start_hotspot(settings, network)


def _start_hotspot(settings: LiveSettings, network: Network) -> Flow[None]:
    if not settings.now.hotspot.password:
        settings.change({"hotspot.password": new_password()})
    hotspot = settings.now.hotspot
    yield from in_background(
        "Starting hotspot", lambda: network.start_hotspot(hotspot.name, hotspot.password)
    )
