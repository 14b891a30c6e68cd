"""What a Pi's firmware has noticed about its power supply and its heat."""

import shutil
from dataclasses import dataclass

from drivers.errors import DriverError
from drivers.system import run

# In `vcgencmd get_throttled`. The same bits, sixteen places up, say that it has happened since the start.
UNDER_VOLTAGE, FREQUENCY_CAPPED, THROTTLED, SOFT_TEMPERATURE_LIMIT = 1, 2, 4, 8


@dataclass(frozen=True)
class Health:
    """Both faults count from when the Pi was switched on."""

    under_voltage: bool
    overheated: bool
    celsius: float


def read_health() -> Health | None:
    """None on a computer that is no Pi."""
    if not shutil.which("vcgencmd"):
        return None
    try:
        flags = int(_ask("get_throttled"), 16)
        celsius = float(_ask("measure_temp").removesuffix("'C"))
    except ValueError as error:
        raise DriverError("vcgencmd gave no reading. Run the installer again.") from error
    flags |= flags >> 16
    under_voltage = bool(flags & UNDER_VOLTAGE)
    # Low voltage slows the processor too.
    slowed = bool(flags & (FREQUENCY_CAPPED | THROTTLED)) and not under_voltage
    return Health(under_voltage, slowed or bool(flags & SOFT_TEMPERATURE_LIMIT), celsius)


def _ask(question: str) -> str:
    return run("vcgencmd", question, timeout_s=30).strip().partition("=")[2]
