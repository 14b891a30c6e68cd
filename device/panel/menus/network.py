"""The device's address, and its own hotspot for tables away from home."""

from device.loop.appliance import Appliance
from device.panel.widgets import Flow, Item, in_background, menu, message
from drivers.network import Network, new_password


def network_menu(appliance: Appliance) -> Flow[None]:
    network = appliance.network
    if network is None:
        yield from message("Network", "The simulator leaves the network alone.")
        return
    while True:
        status = yield from in_background("Network", network.status)
        port, hotspot = appliance.settings.page.port, appliance.settings.hotspot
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
            yield from _start_hotspot(appliance, network)


def _start_hotspot(appliance: Appliance, network: Network) -> Flow[None]:
    if not appliance.settings.hotspot.password:
        appliance.change_settings({"hotspot.password": new_password()})
    hotspot = appliance.settings.hotspot
    yield from in_background(
        "Starting hotspot", lambda: network.start_hotspot(hotspot.name, hotspot.password)
    )
