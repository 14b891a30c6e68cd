"""Switches the computer off, through logind and the installed polkit rule."""

from drivers.errors import DriverError
from drivers.system import run


def power_off() -> None:
    try:
        run("systemctl", "--no-ask-password", "poweroff", timeout_s=10)
    except DriverError as error:
        raise DriverError(f"Cannot shut down, but the game is saved: pull the plug. {error}") from error
