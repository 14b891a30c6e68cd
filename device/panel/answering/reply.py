"""What a flow hands back for a prompt."""

from dataclasses import dataclass
from typing import Any

from engine.journal import Sighting, Source


@dataclass(frozen=True)
class Reply:
    value: Any
    source: Source = "buttons"
    """Here "buttons" is whoever worked the OLED. "device" leaves the value to the device's own roll."""
    seen: tuple[Sighting | None, ...] = ()
