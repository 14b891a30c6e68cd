"""What the players are told about the camera's tilt."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vision.dice import Mount

KNOCKED = "The camera has moved. It asks about dice until it has learnt its tilt again."


def tilt_in_words(mount: "Mount") -> str:
    said = f"The camera is tilted by {mount.tilt_deg:.0f} degrees."
    return f"{said} Move it further over the tray: 45 is the most." if mount.too_steep else said
